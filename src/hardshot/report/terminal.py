"""The table of F1 by method and condition, for a terminal."""

from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Column, Table

from hardshot.corpus.parquet import Row
from hardshot.report.tables import f1_text, group_cells


def print_tables(cells: Iterable[Row]) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    for group in group_cells(cells):
        table = Table(
            *(Column(name, overflow="fold") for name in ("method", "pool")),
            *(Column(name, justify="right", overflow="fold") for name in group.conditions),
            box=box.SIMPLE_HEAD,
        )
        for method, conditions in group.methods.items():
            row = list(conditions.values())
            table.add_row(method, row[0]["pool"], *map(f1_text, row))
        console.print(f"\n{group.title}. {group.protocol}", table)
