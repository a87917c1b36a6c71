"""The Prefect flow: a task for each stage of dvc.yaml, on DVC's own cache."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from graphlib import TopologicalSorter
from pathlib import Path
from queue import SimpleQueue
from typing import Annotated, Any, cast
from uuid import UUID

from filelock import FileLock, Timeout
from joblib import cpu_count
from prefect import State, flow, get_run_logger, task
from prefect.artifacts import create_progress_artifact, update_progress_artifact
from prefect.cache_policies import NO_CACHE
from prefect.futures import PrefectFuture
from prefect.states import Completed, Failed
from pydantic import Field, WithJsonSchema

from hardshot.errors import HardshotError
from hardshot.experiment import layout
from hardshot.experiment.presets import apply_preset, preset_names
from hardshot.files import read_text, write_text
from hardshot.settings import read_yaml
from pipeline import artifacts
from pipeline.stages import FIRST, Dvc, read_graph, with_dependents

AS_IT_IS = "params.yaml"
_LOCK = Path(".dvc/tmp/flow.lock")


def _one_of(names: list[str]) -> WithJsonSchema:
    return WithJsonSchema({"type": "string", "enum": names})


def _method_names() -> list[str]:
    try:
        return list(read_yaml(layout.PARAMS)["methods"])
    except (HardshotError, KeyError, TypeError):
        return []  # The first stage says what is wrong with the file.


Preset = Annotated[str, _one_of([AS_IT_IS, *preset_names()])]
MethodName = Annotated[str, _one_of(_method_names())]


@flow(name="hardshot")
def run(
    preset: Preset = AS_IT_IS,
    methods: list[MethodName] = [],  # noqa: B006
    shots: list[int] = [],  # noqa: B006
    seeds: list[int] = [],  # noqa: B006
    overrides: list[str] = [],  # noqa: B006
    parallel: Annotated[int, Field(ge=1, le=64)] = 2,
) -> State[Any]:
    """Write the choices to params.yaml, and bring every stage up to date.

    Args:
        preset: A preset to lay over params.yaml first, or the file as it is.
        methods: The methods to run. Leave it empty to keep the present ones.
        shots: The values of K. Leave it empty to keep the present ones.
        seeds: The seeds. Leave it empty to keep the present ones.
        overrides: Any other settings, each like methods.aal.adapt.steps=50.
        parallel: The most stages at once. They share out the cores.
    """
    lists = {"methods": methods, "shots": shots, "seeds": seeds}
    changes = [*(f"run.{k}={json.dumps(v)}" for k, v in lists.items() if v), *overrides]
    dvc = Dvc(threads=cpu_count() // parallel or 1)
    with _workspace():
        try:
            first = _settle(dvc, None if preset == AS_IT_IS else preset, changes)
            ran = _run_stages(dvc, first, parallel)
            artifacts.publish()
        except HardshotError as error:
            return Failed(message=str(error))
        finally:
            dvc.stop()
    return Completed(message=f"{ran} stage(s) ran, and the rest were cached.")


@task(task_run_name="{name}", cache_policy=NO_CACHE)
def stage(name: str, dvc: Dvc, stale: bool) -> State[Any]:
    jobs = _jobs() if name == FIRST else None
    try:
        ran = stale and dvc.repro(name, partial(get_run_logger().info, "%s | %s", name))
    except HardshotError as error:
        return Failed(message=str(error))
    # The first stage always runs, but most often changes nothing.
    if not ran or (name == FIRST and jobs == _jobs()):
        return Completed(name="Cached", message=f"{name} is up to date.")
    return Completed()


def _jobs() -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in layout.FINGERPRINTS.rglob("*.json")}


@contextmanager
def _workspace() -> Iterator[None]:
    """Wait for any other run here, since both would write params.yaml and the outputs."""
    lock = FileLock(_LOCK)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        get_run_logger().info("Waiting for another run in this workspace to end.")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _settle(dvc: Dvc, preset: str | None, changes: list[str]) -> PrefectFuture[Any]:
    """Change params.yaml and run the first stage. Settings that it refuses are taken back."""
    before = read_text(layout.PARAMS)
    if preset or changes:
        apply_preset(preset, changes)
    first: PrefectFuture[Any] = stage.submit(FIRST, dvc, stale=True)
    first.wait()
    if not first.state.is_completed():
        write_text(layout.PARAMS, before)
        raise HardshotError(f"{FIRST}: {first.state.message}")
    return first


def _run_stages(dvc: Dvc, first: PrefectFuture[Any], parallel: int) -> int:
    """Start each stage once those that it needs are done, and count those that had to run."""
    graph = read_graph()
    # Asking DVC once spares each of the others a process.
    stale = with_dependents(dvc.stale(), graph)
    order = TopologicalSorter(graph)
    order.prepare()
    order.done(*order.get_ready())

    futures, ended = {FIRST: first}, SimpleQueue[str]()
    ready: list[str] = []
    running: set[str] = set()
    faults: list[str] = []
    ran = 0
    progress = cast(UUID, create_progress_artifact(0, "progress", "Stages done"))

    def start(name: str) -> None:
        running.add(name)
        needed = [futures[each] for each in graph[name]]
        futures[name] = stage.submit(name, dvc, name in stale, wait_for=needed, return_state=False)
        futures[name].add_done_callback(lambda _: ended.put(name))

    while running or (order.is_active() and not faults):
        ready += order.get_ready()
        while ready and len(running) < parallel and not faults:
            start(ready.pop(0))
        running.remove(name := ended.get())
        futures[name].wait()
        if (state := futures[name].state).is_completed():
            order.done(name)
            ran += state.name != "Cached"
            update_progress_artifact(progress, 100 * (len(futures) - len(running)) / len(graph))
        else:
            faults.append(f"{name}: {state.message}")
    if faults:
        raise HardshotError("\n".join(faults))
    return ran
