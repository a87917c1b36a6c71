"""Time a `finetune` stage on one and on two one-thread workers, beside the machine's own limit.

The limit is what two processes of plain matrix products achieve over one. Run it in a workspace
where the stage has run. It works in a temporary folder, and changes nothing there.
"""

import os
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import typer
from distributed import Client, LocalCluster

from hardshot.experiment import layout
from hardshot.files import remove

ONE_THREAD = os.environ | {"OMP_NUM_THREADS": "1", "HARDSHOT_DEVICE": "cpu"}
PRODUCTS = """
import time, torch
from hardshot.nn.device import Runtime
a, count = torch.rand(768, 768, dtype=Runtime.detect().dtype), 0
print(flush=True); input()
end = time.perf_counter() + 5
while time.perf_counter() < end:
    a @ a; count += 1
print(count)
"""


def products(n_processes: int) -> int:
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    command = [sys.executable, "-c", PRODUCTS]
    running = [subprocess.Popen(command, env=ONE_THREAD, **pipes) for _ in range(n_processes)]
    for process in running:
        process.stdout.readline()
    for process in running:
        print(file=process.stdin, flush=True)
    return sum(int(process.communicate()[0]) for process in running)


def stage_seconds(job: Path, folder: Path, address: str) -> float:
    remove(folder / layout.SCRATCH)
    environment = ONE_THREAD | {"HARDSHOT_SCHEDULER": address}
    environment["PYTHONPATH"] = os.pathsep.join([str(Path.cwd()), *sys.path])
    start = time.perf_counter()
    command = [sys.executable, "-m", "stages.finetune", job]
    subprocess.run(command, cwd=folder, env=environment, check=True)
    return time.perf_counter() - start


def main(fold: str = "travel", method: str = "aal", repeats: int = 2) -> None:
    job = (layout.FINGERPRINTS / fold / method / "finetune.json").absolute()
    seconds, addresses = {1: [], 2: []}, {}
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        (folder / "data").mkdir()
        for path in (layout.EPISODES, layout.ATTACKS, layout.VARIANTS, layout.MODELS):
            (folder / path).symlink_to(path.absolute())
        for n in seconds:
            scheduler = LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0")
            address = addresses[n] = stack.enter_context(scheduler).scheduler_address
            command = ["hardshot", "worker", address, "--workers", str(n)]
            workers = subprocess.Popen(command, env=ONE_THREAD, stderr=subprocess.DEVNULL)
            stack.enter_context(workers)
            stack.callback(workers.terminate)
            with Client(address) as client:
                client.wait_for_workers(n, timeout=120)
                # A worker imports its libraries once in its life, and not for each stage.
                client.run(
                    exec, "import hardshot.cluster.worker; from transformers import BertModel"
                )
        for _ in range(repeats):
            for n, times in seconds.items():
                times.append(stage_seconds(job, folder, addresses[n]))

    for n, times in seconds.items():
        speed, spread = median(seconds[1]) / median(times), f"{min(times):.0f} to {max(times):.0f}"
        print(f"{n} worker(s): {median(times):.0f} s ({spread}), {speed:.2f} times as fast")
    limits = [products(2) / products(1) for _ in range(repeats)]
    print(f"Two processes of matrix products: {median(limits):.2f} times as fast as one")


if __name__ == "__main__":
    typer.run(main)
