"""Time `hardshot predict` on ten thousand lines and on a hundred thousand, with its peak memory.

The lines are the starter corpus's sentences, each with a number of its own so that none repeats.
"""

import os
import subprocess
import time
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from hardshot import read


def main(tagger: Path, lines: int = 10_000) -> None:
    texts = [
        each.text for path in sorted(Path("data/starter").glob("*.txt")) for each in read(path)
    ]
    with TemporaryDirectory() as folder:
        file, seconds = Path(folder, "texts.txt"), {}
        for count in (1, lines, 10 * lines):
            numbered = enumerate(islice(cycle(texts), count))
            file.write_text("".join(f"{n} {text}\n" for n, text in numbered), encoding="utf-8")
            start = time.perf_counter()
            process = subprocess.Popen(
                ["hardshot", "predict", tagger, file], stdout=subprocess.DEVNULL
            )
            _, status, usage = os.wait4(process.pid, 0)
            if status:
                raise typer.Exit(1)
            seconds[count] = time.perf_counter() - start
            print(
                f"{count:7} lines: {seconds[count]:6.1f} s, {usage.ru_maxrss / 1024:.0f} MB at most"
            )
    ratio = (seconds[10 * lines] - seconds[1]) / (seconds[lines] - seconds[1])
    print(f"Without the start-up, ten times the lines took {ratio:.1f} times as long.")


if __name__ == "__main__":
    typer.run(main)
