"""The tables that the report also gives as CSV and LaTeX."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from hardshot.corpus.parquet import Row
from hardshot.episodes.settings import shots_name
from hardshot.report.sheet import Sheet
from hardshot.report.tables import Group, f1_text
from hardshot.scoring.summary import DEPTHS, FIGURES, RATIOS

_PLACE = ("target", "shots", "method", "condition")
_ATTACK = ("victim_f1_clean", "victim_f1", "success_rate", "words_changed", "queries", "similarity")


def sheet_of(rows: Iterable[Row], *columns: str) -> Sheet:
    return Sheet(
        columns, [[shots_name(row[c]) if c == "shots" else row[c] for c in columns] for row in rows]
    )


def overview(group: Group) -> Sheet:
    """Give F1 by method and condition."""
    rows = [
        [method, next(iter(cells.values()))["pool"], *map(f1_text, cells.values())]
        for method, cells in group.methods.items()
    ]
    return Sheet(["method", "pool", *group.conditions], rows)


def f1_by_type(group: Group) -> Sheet:
    """Give each method's F1 by type, under the first condition."""
    condition = group.conditions[0]
    columns = [
        {kind["label"]: kind["f1"] for kind in cells[condition]["by_type"]}
        for cells in group.methods.values()
    ]
    labels = sorted({label for column in columns for label in column})
    rows = [[label, *(column.get(label) for column in columns)] for label in labels]
    return Sheet([f"type, {condition}", *group.methods], rows)


def results(cells: Sequence[Row]) -> Sheet:
    rows = (cell | ({} if cell["seeds"] > 1 else {"f1_sd": None}) for cell in cells)
    depths = DEPTHS if any(cell[DEPTHS[0]] is not None for cell in cells) else ()
    return sheet_of(rows, *_PLACE, "pool", "episodes", "seeds", *FIGURES, *depths)


def by_type(cells: Sequence[Row]) -> Sheet:
    rows = (cell | kind for cell in cells for kind in cell["by_type"])
    return sheet_of(rows, *_PLACE, "label", *RATIOS)


def confusions(cells: Sequence[Row]) -> Sheet:
    rows = (cell | pair for cell in cells for pair in cell["confusion"])
    return sheet_of(rows, *_PLACE, "gold", "predicted", "count")


def attacks(targets: Mapping[str, Mapping[str, Any]]) -> Sheet:
    """`targets` gives each one's summaries, by kind of attack."""
    rows = (
        {"target": target, "attack": kind, **summary}
        for target, kinds in targets.items()
        for kind, summary in kinds.items()
    )
    return sheet_of(rows, "target", "attack", *_ATTACK)
