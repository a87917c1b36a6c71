"""`make ui`: a Prefect server on loopback, and a process that serves the flow to it."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from typing import Annotated

import psutil
import requests
import typer

from hardshot.errors import HardshotError, plain_errors
from pipeline.stages import kill_tree

_HOST = "127.0.0.1"
_START_S, _STOP_S = 120, 15


def main(port: Annotated[int, typer.Option(min=1, max=65535)] = 4200) -> None:
    """Serve the flow, on the server that PREFECT_API_URL names or else on a new one."""
    # A shell starts its background jobs deaf to SIGINT.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    with plain_errors(), suppress(KeyboardInterrupt), ExitStack() as processes:
        if not os.environ.get("PREFECT_API_URL"):
            _start_server(port, processes)
        if _start(processes, "pipeline.serve").wait():
            raise HardshotError("The flow is no longer served. The lines above say why.")


def _start_server(port: int, processes: ExitStack) -> None:
    try:
        socket.create_server((_HOST, port)).close()
    except OSError:
        raise HardshotError(f"Port {port} is in use. Choose another: make ui PORT=4201") from None
    origin = f"http://{_HOST}:{port}"
    os.environ |= {
        "PREFECT_API_URL": f"{origin}/api",
        "PREFECT_UI_URL": f"{origin}/v2",
        "PREFECT_SERVER_API_CORS_ALLOWED_ORIGINS": f"{origin},http://localhost:{port}",
    }
    print("Starting Prefect.", file=sys.stderr)
    arguments = "server", "start", "--host", _HOST, "--port", str(port)
    server = _start(processes, "prefect", *arguments, stdout=subprocess.DEVNULL)
    deadline = time.monotonic() + _START_S
    with requests.Session() as session:
        session.trust_env = False  # A proxy cannot reach this machine's loopback.
        while server.poll() is None and time.monotonic() < deadline:
            with suppress(requests.RequestException):
                return session.get(f"{origin}/api/health", timeout=5).raise_for_status()
            time.sleep(0.2)
    raise HardshotError("Prefect's server did not start. The lines above say why.")


def _start(processes: ExitStack, *module: str, stdout: int | None = None) -> psutil.Popen:
    # In a session of its own, Ctrl-C does not reach it, so that the server can be stopped last.
    process = psutil.Popen([sys.executable, "-m", *module], stdout=stdout, start_new_session=True)
    processes.callback(_stop, process)
    return process


def _stop(process: psutil.Popen) -> None:
    """Ask a process and its children to end, and kill those that do not."""
    family: list[psutil.Process] = []
    try:
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
        for each in family:
            with suppress(psutil.NoSuchProcess):
                each.terminate()
        psutil.wait_procs(family, timeout=_STOP_S)
    finally:
        for each in family:
            if each.is_running():
                kill_tree(each.pid)


if __name__ == "__main__":
    typer.run(main)
