"""A resumable map over work units, which take and return plain values."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from hardshot.experiment import layout
from hardshot.files import write_text
from hardshot.progress import say, track

U = TypeVar("U")


def map_units(
    stage: str, units: Mapping[str, U], start: Callable[[Sequence[U]], Callable[[U], Any]]
) -> dict[str, Any]:
    """Do the units in this process. `start` is given the unfinished ones, and sets up the work."""

    def run(pending: Mapping[str, U]) -> Iterator[tuple[str, Any]]:
        work = start(list(pending.values()))
        return ((key, work(unit)) for key, unit in pending.items())

    return finish_units(stage, units, run)


def finish_units(
    stage: str, units: Mapping[str, U], run: Callable[[Mapping[str, U]], Iterator[tuple[str, Any]]]
) -> dict[str, Any]:
    """Give each unit's result, by its key, and keep it in the scratch folder once it is made.

    A key must hash all that the result depends on. `run` is given the unfinished units, if there
    are any, and yields their keys and results in any order.
    """
    paths = {key: layout.SCRATCH / stage / f"{key}.json" for key in units}
    pending = {key: units[key] for key, path in paths.items() if not path.exists()}
    if finished := len(units) - len(pending):
        say(f"Reusing {finished} of {len(units)} finished units.")
    if pending:
        results = run(pending)
        for _, (key, result) in zip(track([*pending], stage, done=finished), results, strict=True):
            write_text(paths[key], json.dumps(result))
    return {key: json.loads(path.read_text(encoding="utf-8")) for key, path in paths.items()}
