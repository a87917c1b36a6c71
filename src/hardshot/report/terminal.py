"""Tables and tagged text, for a terminal."""

import re
import zlib
from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from hardshot.corpus.example import Entity
from hardshot.corpus.parquet import Row
from hardshot.report.sheet import Sheet
from hardshot.report.sheets import overview
from hardshot.report.tables import group_cells

_COLOURS = ("cyan", "yellow", "green", "magenta", "blue", "red")


def print_table(sheet: Sheet) -> None:
    columns = (
        Column(name, justify="right" if numeric else "left", overflow="fold")
        for name, numeric in zip(sheet.columns, sheet.numeric, strict=True)
    )
    table = Table(*columns, box=box.SIMPLE_HEAD)
    for row in sheet.texts():
        table.add_row(*map(_inert, row))
    console = Console(markup=False, emoji=False, highlight=False)
    # In a pipe, a row stays on one line.
    console.width = console.width if console.is_terminal else 1000
    console.print(table)


def print_tables(cells: Iterable[Row]) -> None:
    for group in group_cells(cells):
        print(f"\n{group.title}. {group.protocol}")
        print_table(overview(group))


def print_highlighted(text: str, entities: Iterable[Entity]) -> None:
    """Colour each entity, and put its type and score after it."""
    coloured, line = Text(_inert(text)), Text()
    styled = [(e, _COLOURS[zlib.crc32(e.label.encode()) % len(_COLOURS)]) for e in entities]
    for entity, colour in styled:
        coloured.stylize(f"bold {colour}", entity.start, entity.end)
    styled.sort(key=lambda pair: pair[0].end)
    parts = list(coloured.divide([entity.end for entity, _ in styled]))
    for part, (entity, colour) in zip(parts, styled, strict=False):
        line.append(part).append(f"[{_inert(entity.label)} {entity.score:.2f}]", f"dim {colour}")
    Console(soft_wrap=True).print(line.append(parts[-1]))


def _inert(text: str) -> str:
    """Keep control characters in users' text from steering the terminal."""
    return re.sub(
        r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\N{REPLACEMENT CHARACTER}", text.replace("\r", " ")
    )
