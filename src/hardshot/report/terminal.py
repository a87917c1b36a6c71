"""Tables for a terminal."""

from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Column, Table

from hardshot.corpus.parquet import Row
from hardshot.report.sheet import Sheet
from hardshot.report.sheets import overview
from hardshot.report.tables import group_cells


def print_table(sheet: Sheet) -> None:
    columns = (
        Column(name, justify="right" if numeric else "left", overflow="fold")
        for name, numeric in zip(sheet.columns, sheet.numeric, strict=True)
    )
    table = Table(*columns, box=box.SIMPLE_HEAD)
    for row in sheet.texts():
        table.add_row(*row)
    console = Console(markup=False, emoji=False, highlight=False)
    # In a pipe, a row stays on one line.
    console.width = console.width if console.is_terminal else 1000
    console.print(table)


def print_tables(cells: Iterable[Row]) -> None:
    for group in group_cells(cells):
        print(f"\n{group.title}. {group.protocol}")
        print_table(overview(group))
