"""The conditions that methods are scored under."""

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
