"""Units that may run here, or on the Dask cluster that `HARDSHOT_SCHEDULER` names."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Generic, TypeVar

from hardshot.errors import HardshotError
from hardshot.experiment.units import finish_units, map_units
from hardshot.nn.device import Runtime
from hardshot.settings import Precision

U = TypeVar("U")


@dataclass(frozen=True)
class Work(Generic[U]):
    """A way to do units on any machine.

    `inputs` names files, folders and hub models. `build` is given their places on the machine at
    hand, and sets up the function that does a unit. `modules` are the roots of the code that runs.
    """

    build: Callable[[Mapping[str, str]], Callable[[U], Any]]
    inputs: Mapping[str, str]
    modules: Sequence[str]
    precision: Precision


def runtime_key(precision: Precision) -> str:
    """Give the device type and precision that units will run in."""
    cluster = _cluster()
    return str(cluster.runtime_key(precision)) if cluster else Runtime.detect(precision).key


def spread_units(
    stage: str, units: Mapping[str, U], prepare: Callable[[Sequence[U]], Work[U]]
) -> dict[str, Any]:
    """Give each unit's result. `prepare` is given the unfinished ones, and always runs here."""

    def here(pending: Sequence[U]) -> Callable[[U], Any]:
        work = prepare(pending)
        return work.build(work.inputs)

    def there(pending: Mapping[str, U]) -> Iterator[tuple[str, Any]]:
        results: Iterator[tuple[str, Any]] = _cluster().run(prepare([*pending.values()]), pending)
        return results

    if os.environ.get("HARDSHOT_SCHEDULER"):
        return finish_units(stage, units, there)
    return map_units(stage, units, here)


def _cluster() -> Any:
    if not (address := os.environ.get("HARDSHOT_SCHEDULER")):
        return None
    if not find_spec("distributed"):
        raise HardshotError(
            "HARDSHOT_SCHEDULER is set, but Dask is not installed. Unset it, or run "
            "`pip install --constraint constraints.txt --editable '.[cluster]'`."
        )
    # Imported by name, so that a stage's fingerprint is the same with and without Dask.
    return import_module("hardshot.cluster.driver").connect(address)
