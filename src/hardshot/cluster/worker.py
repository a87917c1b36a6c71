"""What runs on a Dask worker: it keeps the files that it is sent, and does one unit at a time."""

import io
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stderr
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from distributed import Worker, get_worker

from hardshot.experiment.imports import code_hashes
from hardshot.experiment.spread import Work
from hardshot.experiment.stage import keep_freed_memory
from hardshot.files import remove
from hardshot.nn.device import Runtime
from hardshot.settings import Precision

# A stage that is killed cannot dismiss its work, so only the latest few are kept.
_MOST_ADMITTED = 4
_MOST_STORED_BYTES = 20 << 30


class Reply(NamedTuple):
    """A worker that has not been admitted to a stage's work says so, and does nothing."""

    address: str
    admitted: bool
    result: Any = None
    notices: Sequence[str] = ()


@dataclass
class _Admitted:
    work: Work[Any]
    places: Mapping[str, Path]

    @cached_property
    def function(self) -> Callable[[Any], Any]:
        keep_freed_memory()
        return self.work.build({name: str(path) for name, path in self.places.items()})


_admitted: dict[str, _Admitted] = {}
# Units seed torch's one global generator, so two must never run side by side.
_busy = threading.Lock()


def do(token: str, unit: Any) -> Reply:
    address = get_worker().address
    if not (admitted := _admitted.get(token)):
        return Reply(address, admitted=False)
    with _busy, redirect_stderr(io.StringIO()) as said:
        result = admitted.function(unit)
    # Progress bars redraw after a carriage return.
    notices = [line for line in said.getvalue().split("\n") if line and "\r" not in line]
    return Reply(address, True, result, notices)


def code(modules: Sequence[str]) -> dict[str, str]:
    return code_hashes(*modules)


def runtime_key(precision: Precision) -> str:
    return Runtime.detect(precision).key


def is_admitted(token: str) -> bool:
    return token in _admitted


def admit(token: str, work: Work[Any], places: Mapping[str, str], dask_worker: Worker) -> None:
    store = _store(dask_worker)
    _admitted[token] = _Admitted(work, {name: store / place for name, place in places.items()})
    for old in list(_admitted)[:-_MOST_ADMITTED]:
        dismiss(old)
    used = {p.relative_to(store).parts[0] for a in _admitted.values() for p in a.places.values()}
    trim(store, used, _MOST_STORED_BYTES)


def dismiss(token: str) -> None:
    _admitted.pop(token, None)


def holds(key: str, dask_worker: Worker) -> bool:
    if held := (folder := _store(dask_worker) / key).exists():
        folder.touch()
    return held


def append(upload: str, name: str, chunk: bytes, dask_worker: Worker) -> None:
    path = _store(dask_worker) / upload / name
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab") as file:
        file.write(chunk)


def seal(upload: str, key: str, dask_worker: Worker) -> None:
    """Give a finished upload its key, unless another stage has sent the same meanwhile."""
    store = _store(dask_worker)
    if not (store / key).exists():
        (store / upload).rename(store / key)
    remove(store / upload)


def trim(store: Path, used: set[str], most_bytes: int) -> None:
    """Remove the folders that were asked for longest ago, beyond `most_bytes`."""
    kept = 0
    for folder in sorted(store.glob("*"), key=lambda path: path.stat().st_mtime, reverse=True):
        kept += sum(file.stat().st_size for file in folder.rglob("*"))
        if kept > most_bytes and folder.name not in used:
            remove(folder)


def _store(dask_worker: Worker) -> Path:
    return Path(dask_worker.local_directory) / "hardshot"
