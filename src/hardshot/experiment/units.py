"""A resumable map over work units, which take and return plain values."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from hardshot.experiment import layout
from hardshot.files import write_text
from hardshot.progress import say, track

U = TypeVar("U")


def map_units(
    stage: str, units: Mapping[str, U], start: Callable[[Sequence[U]], Callable[[U], Any]]
) -> dict[str, Any]:
    """Give each unit's result, by its key, and keep it in the scratch folder once it is made.

    A key must hash all that the result depends on. `start` is given the unfinished units, if
    there are any, and sets up the function that does one.
    """
    paths = {key: layout.SCRATCH / stage / f"{key}.json" for key in units}
    pending = [key for key, path in paths.items() if not path.exists()]
    if finished := len(units) - len(pending):
        say(f"Reusing {finished} of {len(units)} finished units.")
    if pending:
        work = start([units[key] for key in pending])
        for key in track(pending, stage, done=finished):
            write_text(paths[key], json.dumps(work(units[key])))
    return {key: json.loads(path.read_text(encoding="utf-8")) for key, path in paths.items()}
