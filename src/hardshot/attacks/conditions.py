"""The conditions that methods are scored under."""

from collections.abc import Collection
from typing import Literal

Condition = Literal["clean", "attacked", "attacked-query", "context", "random"]
Kind = Literal["attacked", "context", "random"]

# Which kind of attack each condition puts on the support, and which on the query.
CONDITIONS: dict[Condition, tuple[Kind | None, Kind | None]] = {
    "clean": (None, None),
    "attacked": ("attacked", "attacked"),
    "attacked-query": (None, "attacked"),
    "context": (None, "context"),
    "random": (None, "random"),
}


def contrasted(conditions: Collection[str]) -> list[Condition]:
    """Choose what to show side by side: `clean` and the strongest attack, where they are there."""
    present = [each for each in CONDITIONS if each in conditions]
    return present[: 2 if "clean" in present else 1]
