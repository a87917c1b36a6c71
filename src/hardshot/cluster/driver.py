"""The stage's side of a cluster: it hands out units, and sends each worker the files it lacks."""

import uuid
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from distributed import Client, Future, KilledWorker, wait
from distributed.comm.core import CommClosedError

from hardshot.cluster import worker
from hardshot.errors import HardshotError
from hardshot.experiment.imports import code_hashes
from hardshot.experiment.spread import Work
from hardshot.hub import locate
from hardshot.progress import say, say_once, size
from hardshot.seeding import digest, file_sha256
from hardshot.settings import Precision

_CHUNK = 32 << 20
# How long a stage waits for a cluster that has no worker.
_PATIENCE_S = 120


@cache
def connect(address: str) -> "Cluster":
    try:
        return Cluster(Client(address, timeout=10))
    except (OSError, ValueError) as error:
        raise HardshotError(
            f"HARDSHOT_SCHEDULER is '{address}', where no Dask scheduler answers ({error}). "
            "Start one, or unset it."
        ) from None


class Cluster:
    def __init__(self, client: Client) -> None:
        self.client = client
        self._runtime_keys: dict[Precision, str] = {}

    def runtime_key(self, precision: Precision) -> str:
        """Give the workers' device type and precision. All must agree, as results depend on it."""
        while precision not in self._runtime_keys:
            for address in self._workers():
                with suppress(OSError):  # That worker has just gone.
                    self._check_runtime(address, precision)
        return self._runtime_keys[precision]

    def run(self, work: Work[Any], units: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
        """Yield each unit's key and result. Workers may come and go meanwhile."""
        token, parcels = uuid.uuid4().hex, {n: _parcel(place) for n, place in work.inputs.items()}
        waiting = deque(units)
        running: dict[Future[Any], str] = {}
        try:
            while waiting or running:
                # One unit in hand and one in reserve keeps each worker busy.
                room = 2 * len(self._workers()) - len(running)
                for key in [waiting.popleft() for _ in range(min(room, len(waiting)))]:
                    running[self.client.submit(worker.do, token, units[key], pure=False)] = key
                for future in _finished(list(running)):
                    key, reply = running.pop(future), _reply(future)
                    if reply.admitted:
                        for notice in reply.notices:
                            say_once(notice)
                        yield key, reply.result
                    else:
                        waiting.appendleft(key)
                        with suppress(OSError):
                            self._admit(reply.address, token, work, parcels)
        except Exception as error:  # What a lost connection raises depends on when it is lost.
            if isinstance(error, CancelledError | CommClosedError) or not self._is_connected():
                raise HardshotError(
                    "Lost the Dask scheduler. Start it again and rerun: finished work is kept."
                ) from None
            raise
        finally:
            if self._is_connected():
                with suppress(OSError):
                    self.client.cancel(list(running))
                    self.client.run(worker.dismiss, token, on_error="ignore")

    def _is_connected(self) -> bool:
        return bool(self.client.status == "running")

    def _workers(self) -> list[str]:
        if not (found := list(self.client.nthreads())):
            say("Waiting for a worker.")
            try:
                self.client.wait_for_workers(1, timeout=_PATIENCE_S)
            except TimeoutError:
                raise HardshotError(
                    f"The cluster has had no worker for {_PATIENCE_S} s. Start one with "
                    "`hardshot worker`, and run again: finished work is kept."
                ) from None
        return found or self._workers()

    def _admit(
        self, address: str, token: str, work: Work[Any], parcels: Mapping[str, "_Parcel"]
    ) -> None:
        """Make a worker ready for this stage's units, unless it would give other results."""
        if self._ask(address, worker.is_admitted, token):
            return
        ours, theirs = code_hashes(*work.modules), self._ask(address, worker.code, work.modules)
        # torch 2.13.0+cpu may drive workers that have the same release for CUDA.
        if differing := [
            n for n in ours if ours[n].split("+")[0] != theirs.get(n, "").split("+")[0]
        ]:
            raise HardshotError(
                f"The worker {address} has another version of {', '.join(differing)}. "
                "Install this checkout and its constraints there, and start the worker again."
            )
        self._check_runtime(address, work.precision)
        places = {name: self._send(address, parcel) for name, parcel in parcels.items()}
        self._ask(address, worker.admit, token, work, places)

    def _check_runtime(self, address: str, precision: Precision) -> None:
        key = self._ask(address, worker.runtime_key, precision)
        if key != (first := self._runtime_keys.setdefault(precision, key)):
            raise HardshotError(
                f"The worker {address} runs in {key}, and another in {first}. Use workers of one "
                "device type, and set run.precision."
            )

    def _send(self, address: str, parcel: "_Parcel") -> str:
        """Give the parcel's place on the worker, after sending it if the worker lacks it."""
        if not self._ask(address, worker.holds, parcel.key):
            say(f"Sending {parcel.name} ({size(parcel.n_bytes)}) to {address}.")
            upload = uuid.uuid4().hex
            for name, path in parcel.files.items():
                with path.open("rb") as file:
                    for _ in range(path.stat().st_size // _CHUNK + 1):
                        self._ask(address, worker.append, upload, name, file.read(_CHUNK))
            self._ask(address, worker.seal, upload, parcel.key)
        return f"{parcel.key}/{parcel.entry}"

    def _ask(self, address: str, function: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return self.client.run(function, *arguments, workers=[address])[address]
        except ImportError as error:
            raise HardshotError(
                f"The worker {address} lacks {error.name}. Install this checkout there."
            ) from None
        except OSError as error:
            if address in self.client.nthreads() and error.errno:
                raise HardshotError(f"The worker {address} failed: {error}") from None
            raise


class _Parcel:
    """A file or a folder, known by a hash of its content."""

    def __init__(self, name: str, path: Path) -> None:
        self.name, self.entry = name, path.name if path.is_file() else ""
        inside = {p.relative_to(path).as_posix(): p for p in path.rglob("*") if p.is_file()}
        self.files = inside or {path.name: path}
        self.key = digest({name: file_sha256(file) for name, file in self.files.items()})
        self.n_bytes = sum(file.stat().st_size for file in self.files.values())


def _parcel(place: str) -> _Parcel:
    return _Parcel(place, Path(place) if Path(place).exists() else locate(place))


def _finished(futures: list[Future[Any]]) -> set[Future[Any]]:
    try:
        return set(wait(futures, timeout=5, return_when="FIRST_COMPLETED").done)
    except TimeoutError:
        return set()


def _reply(future: Future[Any]) -> worker.Reply:
    try:
        reply: worker.Reply = future.result()
    except KilledWorker:
        raise HardshotError(
            "Several workers died on one unit, perhaps for want of memory. Read their logs, and "
            "run again: finished work is kept."
        ) from None
    return reply
