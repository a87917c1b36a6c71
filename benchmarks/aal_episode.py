"""Time an AAL episode beside a plain baseline: padded to 128 pieces, unfused AdamW, and fp32.

Both adapt the same weights to the same support for the same steps, and predict the same query.
Run `python benchmarks/aal_episode.py --help` in a workspace that has run its `episodes` stage.
"""

import time
from contextlib import nullcontext
from dataclasses import asdict, replace
from pathlib import Path
from statistics import median
from unittest import mock

import torch
import typer
from torch.nn.functional import pad

from hardshot.augment.prompts import Prompts
from hardshot.episodes.episode import EpisodeSet
from hardshot.errors import plain_errors
from hardshot.methods.aal import AAL
from hardshot.nn.batching import Bucket, Layout
from hardshot.nn.device import Runtime
from hardshot.nn.encoder import Encoder

WIDTH = 128


class FixedPadding(Layout):
    def _pad(self, windows):
        ids, mask, wanted = super()._pad(windows)
        width = ids.shape[1]
        extra = (0, WIDTH - width)
        moved = wanted // width * WIDTH + wanted % width
        return Bucket(pad(ids, extra, value=self.padding), pad(mask, extra), moved)


class UnfusedAdamW(torch.optim.AdamW):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options | {"fused": False})


def build(encoder: str, steps: int, precision: str, *, plain: bool) -> AAL:
    loaded = Encoder.load(encoder, Runtime.detect(precision))
    if plain:
        one_batch = replace(loaded.layout, width=WIDTH, budget=10**9, overhead=10**9)
        loaded.layout = FixedPadding(**asdict(one_batch))
    return AAL(loaded, AAL.Training(), AAL.Adaptation(steps=steps))


def main(
    episodes: Path = Path("data/episodes/travel/target"),
    encoder: str = "google-bert/bert-base-uncased",
    steps: int = 50,
    repeats: int = 3,
) -> None:
    found = EpisodeSet.read(episodes)
    episode = found.episodes[0]
    types, query = found.types_of(episode), [sentence.words for sentence in episode.query]
    variants = Prompts(Prompts.Options(), list).augment(episode.support, types, seed=0)
    methods = {
        "plain": build(encoder, steps, "fp32", plain=True),
        "tuned, fp32": build(encoder, steps, "fp32", plain=False),
        "tuned": build(encoder, steps, "auto", plain=False),
    }

    seconds = {name: [] for name in methods}
    for _ in range(repeats):
        for name, method in methods.items():
            method.encoder.seconds_per_word()  # Warms up, outside the timing.
            unfused = mock.patch("torch.optim.AdamW", UnfusedAdamW)
            with unfused if name == "plain" else nullcontext():
                start = time.perf_counter()
                method.adapt(episode.support, types, variants).predict(query)
                seconds[name].append(time.perf_counter() - start)

    print(f"{encoder}, {steps} steps, {len(episode.support)} support sentences")
    print(f"{methods['tuned'].encoder.runtime.key}, {torch.get_num_threads()} thread(s)")
    for name, times in seconds.items():
        speed = median(seconds["plain"]) / median(times)
        spread = f"{min(times):.1f} to {max(times):.1f}"
        print(f"{name:12} {median(times):7.1f} s ({spread})  {speed:.1f} times as fast")


if __name__ == "__main__":
    with plain_errors():
        typer.run(main)
