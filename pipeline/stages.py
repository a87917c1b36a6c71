"""DVC's side of a flow run: the graph of stages, and running one of them."""

import json
import os
import re
import subprocess
import sys
import threading
from collections.abc import Callable, Collection
from contextlib import suppress
from graphlib import TopologicalSorter
from pathlib import Path

import psutil
from dvc.exceptions import DvcException
from dvc.repo import Repo
from networkx import transitive_reduction

from hardshot.errors import HardshotError

# It runs every time, and writes the jobs that tell which other stages are stale.
FIRST = "fingerprint"

_DVC = (sys.executable, "-m", "dvc", "--wait-for-lock")
_LINES_OF_A_CRASH = 12
# What DVC says after every stage.
_ROUTINE = re.compile(r"To (track|enable) |\t(git add|dvc config)|Use `dvc push`|Updating lock")

Graph = dict[str, list[str]]


def read_graph() -> Graph:
    """Give each stage of dvc.yaml with those that it needs, less edges that others imply."""
    try:
        with Repo() as repo:
            graph = transitive_reduction(repo.index.graph)
            return {s.addressing: [n.addressing for n in graph.successors(s)] for s in graph}
    except DvcException as error:
        raise HardshotError(str(error)) from None


def with_dependents(stages: Collection[str], graph: Graph) -> set[str]:
    found = set(stages)
    for stage in TopologicalSorter(graph).static_order():
        if not found.isdisjoint(graph[stage]):
            found.add(stage)
    return found


class Dvc:
    """Runs DVC's commands, each with `threads` threads, and can end all that it has started."""

    def __init__(self, threads: int) -> None:
        # A stage's command is `python ...`, which must be this environment's.
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        self._environment = {"OMP_NUM_THREADS": str(threads), **os.environ, "PATH": path}
        self._running: set[subprocess.Popen[str]] = set()
        self._lock, self._stopped = threading.Lock(), False

    def repro(self, stage: str, log: Callable[[str], object]) -> bool:
        """Bring one stage up to date, and say whether it had to run."""
        lines = self._run("repro", "--single-item", stage, log=log)
        return any(line.startswith("Running stage") for line in lines)

    def stale(self) -> set[str]:
        lines = self._run("status", "--json", log=lambda _: None)
        return set(json.loads(next(line for line in lines if line.startswith("{")))) - {FIRST}

    def stop(self) -> None:
        """End every process. Stages keep their finished work, and resume from it."""
        with self._lock:
            self._stopped = True
            for process in self._running:
                kill_tree(process.pid)

    def _run(self, *arguments: str, log: Callable[[str], object]) -> list[str]:
        with self._lock:
            if self._stopped:
                raise HardshotError("The run was stopped.")
            process = subprocess.Popen(
                [*_DVC, *arguments],
                env=self._environment | {"PYTHONUNBUFFERED": "1"},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                errors="replace",
            )
            self._running.add(process)
        lines = []
        with process:
            for line in filter(None, map(str.rstrip, process.stdout or ())):
                if not _ROUTINE.match(line):
                    lines.append(line)
                    log(line)
        with self._lock:
            self._running.remove(process)
        if process.returncode:
            own = (line.partition("Error: ")[2] for line in lines if line.startswith("Error: "))
            raise HardshotError(next(own, "\n".join(lines[-_LINES_OF_A_CRASH:])))
        return lines


def kill_tree(pid: int) -> None:
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        # Once paused, it cannot start a child that this would miss.
        process.suspend()
        for child in process.children():
            kill_tree(child.pid)
        process.kill()
