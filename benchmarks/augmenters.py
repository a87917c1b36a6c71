"""Time SLC beside MELM on one support, and measure memory as a sentence's mentions multiply.

Run it in a workspace whose `train-augmenters` stage has run for `slc-da` and `melm`.
"""

import time
import tracemalloc
from statistics import median

import torch
import typer

from hardshot.augment.melm import MELM
from hardshot.augment.slc import SLC
from hardshot.corpus.sentence import Sentence, Span
from hardshot.episodes.episode import EpisodeSet
from hardshot.errors import plain_errors
from hardshot.experiment import layout


def main(fold: str = "WNUT", variants: int = 10, repeats: int = 3) -> None:
    source, target = (EpisodeSet.read(layout.EPISODES / fold / s) for s in ("source", "target"))
    episode = target.episodes[-1]
    support, types = episode.support, target.types_of(episode)
    writers = {}
    for method, kind in (("melm", MELM), ("slc-da", SLC)):
        # Tuning on the support is left out: the benchmark is of generation.
        augmenter = kind(kind.Options(variants=variants, tune={"steps": 0}), list)
        augmenter.load(layout.augmenters(fold, method) / "target", source, "auto")
        writers[kind.__name__] = augmenter, augmenter.tuned(support, types, seed=0)

    seconds, counts = {name: [] for name in writers}, {}
    for _ in range(repeats):
        for name, (augmenter, rewriter) in writers.items():
            start = time.perf_counter()
            counts[name] = len(augmenter.generate(rewriter, support, seed=0))
            seconds[name].append(time.perf_counter() - start)

    print(f"{fold}: {len(support)} support sentences, {torch.get_num_threads()} thread(s)")
    each = {name: median(times) / counts[name] for name, times in seconds.items()}
    for name, times in seconds.items():
        print(
            f"{name:5} {counts[name]} variants in {median(times):.1f} s ({min(times):.1f} to "
            f"{max(times):.1f}): {each[name] / each['MELM']:.2f} times MELM's time a variant"
        )

    augmenter, rewriter = writers["SLC"]
    for n in (5, 10, 20):
        spans = [Span(2 * index + 1, 2 * index + 2, types[0].label) for index in range(n)]
        tracemalloc.start()
        made = augmenter.generate(rewriter, [Sentence.from_words(["and", "Oslo"] * n, spans)], 0)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        print(
            f"{n:2} mentions: {len(made)} variants, {peak / 1e6:.2f} MB of Python objects at most"
        )


if __name__ == "__main__":
    with plain_errors():
        typer.run(main)
