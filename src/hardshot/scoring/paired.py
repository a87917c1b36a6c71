"""Whether a difference in F1 is more than noise: a paired bootstrap over episodes and seeds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hardshot.scoring.counts import Counts
from hardshot.scoring.settings import EvaluateSettings
from hardshot.seeding import derive_seed

Floats = NDArray[np.float64]

_RESAMPLES_AT_ONCE = 100


@dataclass(frozen=True)
class Sample:
    """A cell's counts for each seed: by episode or, where there is only one, by sentence."""

    episodes_hash: str
    unit: Literal["episodes", "sentences"]
    seeds: Mapping[int, Sequence[Counts]]


class Difference(NamedTuple):
    """`change` is `after` less `before`, with its interval and two-sided p-value."""

    before: float
    after: float
    change: float
    low: float
    high: float
    p: float

    @property
    def verdict(self) -> str:
        return "better" if self.low > 0 else "worse" if self.high < 0 else "within noise"


def paired_test(before: Sample, after: Sample, settings: EvaluateSettings) -> Difference:
    """Resample the units of both sides alike, and their seeds too where those are the same."""
    if before.episodes_hash != after.episodes_hash:
        raise ValueError("a paired test needs the same episodes on both sides")
    sides = [np.array([s.seeds[seed] for seed in sorted(s.seeds)], float) for s in (before, after)]
    rng = np.random.default_rng(derive_seed(settings.seed))
    n_units, changes = sides[0].shape[1], []

    def draw(n: int, times: int) -> Floats:
        return rng.multinomial(n, np.full(n, 1 / n), times) / n

    for done in range(0, settings.resamples, _RESAMPLES_AT_ONCE):
        times = min(_RESAMPLES_AT_ONCE, settings.resamples - done)
        units, seeds = draw(n_units, times), [draw(len(side), times) for side in sides]
        if before.seeds.keys() == after.seeds.keys():
            seeds[1] = seeds[0]
        old, new = (
            (_f1(side, units, before.unit) * shares).sum(1)
            for side, shares in zip(sides, seeds, strict=True)
        )
        changes.append(new - old)

    # Rounding error must not give equal figures a sign.
    drawn, tail = np.concatenate(changes).round(9), (1 - settings.confidence) / 2
    low, high = np.quantile(drawn, [tail, 1 - tail])
    p = 2 * (1 + min((drawn <= 0).sum(), (drawn >= 0).sum())) / (1 + len(drawn))
    evenly = np.full((1, n_units), 1 / n_units)
    first, second = (float(_f1(side, evenly, before.unit).mean()) for side in sides)
    return Difference(first, second, second - first, float(low), float(high), min(float(p), 1))


def _f1(counts: Floats, shares: Floats, unit: str) -> Floats:
    """Give F1 (n_draws, n_seeds), from counts (n_seeds, n_units, 3) and (n_draws, n_units)."""
    if unit == "episodes":
        return shares @ _ratio(counts).T
    return _ratio(shares @ counts).T


def _ratio(counts: Floats) -> Floats:
    correct, predicted, gold = np.moveaxis(counts, -1, 0)
    f1: Floats = 200 * correct / np.where(predicted + gold, predicted + gold, 1)
    return f1
