"""From each episode's counts to the figures that are reported, from 0 to 100."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import fmean, stdev

import numpy as np
from numpy.typing import NDArray

from hardshot.corpus.sentence import Span, inner_spans
from hardshot.scoring.counts import Counts, match, total
from hardshot.scoring.settings import EvaluateSettings
from hardshot.seeding import derive_seed

RATIOS = ("precision", "recall", "f1")
FIGURES = (*RATIOS, "f1_sd", "f1_low", "f1_high", *(f"pooled_{name}" for name in RATIOS))
DEPTHS = ("inner_recall", "outer_recall")


def count_by_type(pairs: Iterable[tuple[Sequence[Span], Sequence[Span]]]) -> dict[str, Counts]:
    """Add up the (gold, predicted) spans of some sentences."""
    counts: dict[str, Counts] = {}
    for pair in pairs:
        for label in {span.label for spans in pair for span in spans}:
            found = match(*([span for span in spans if span.label == label] for spans in pair))
            counts[label] = total([counts.get(label, Counts()), found])
    return dict(sorted(counts.items()))


def summarise(seeds: Sequence[Sequence[Counts]], settings: EvaluateSettings) -> dict[str, float]:
    """Summarise each seed's counts for the same episodes.

    Plain figures average the episodes, and pooled ones add up their counts; both then average
    the seeds. `f1_sd` is the sample deviation over seeds, and 0 with one seed.
    """
    f1 = 100 * np.array([[counts.f1 for counts in episodes] for episodes in seeds])
    low, high = bootstrap_interval(f1.mean(0).tolist(), settings)
    return {
        **ratios([counts for episodes in seeds for counts in episodes]),
        "f1_sd": stdev(f1.mean(1).tolist()) if len(seeds) > 1 else 0.0,
        "f1_low": low,
        "f1_high": high,
        **{f"pooled_{k}": v for k, v in ratios([total(episodes) for episodes in seeds]).items()},
    }


def summarise_types(seeds: Sequence[Sequence[Mapping[str, Counts]]]) -> dict[str, dict[str, float]]:
    """Give each type's pooled figures, averaged over seeds."""
    labels = sorted({label for episodes in seeds for counts in episodes for label in counts})
    return {
        label: ratios([total(c[label] for c in episodes if label in c) for episodes in seeds])
        for label in labels
    }


def recall_by_depth(
    pairs: Iterable[tuple[Sequence[Span], Sequence[Span]]],
) -> dict[str, float | None]:
    """Give the recall of gold spans that lie within another, and of the rest; None on flat data."""
    inner, outer = [], []
    for gold, predicted in pairs:
        inner.append(match(within := inner_spans(gold), predicted))
        outer.append(match(set(gold) - within, predicted))
    nested = total(inner).gold > 0
    recalls = (100 * total(counts).recall if nested else None for counts in (inner, outer))
    return dict(zip(DEPTHS, recalls, strict=True))


def sentence_interval(
    seeds: Sequence[Sequence[Counts]], settings: EvaluateSettings
) -> tuple[float, float]:
    """Give an interval for one query's F1, by resampling each seed's counts by sentence."""
    counts = np.array(seeds)

    def f1(chosen: NDArray[np.int64]) -> float:
        return 100 * fmean(Counts(*sums).f1 for sums in counts[:, chosen].sum(1))

    return _percentiles(f1, counts.shape[1], settings)


def ratios(counts: Sequence[Counts]) -> dict[str, float]:
    return {name: 100 * fmean(getattr(each, name) for each in counts) for name in RATIOS}


def bootstrap_interval(values: Sequence[float], settings: EvaluateSettings) -> tuple[float, float]:
    """Give a percentile interval for the mean of `values`, by resampling them."""
    sample = np.array(values)
    return _percentiles(lambda chosen: sample[chosen].mean(), len(sample), settings)


def _percentiles(
    figure: Callable[[NDArray[np.int64]], float], n: int, settings: EvaluateSettings
) -> tuple[float, float]:
    rng, tail = np.random.default_rng(derive_seed(settings.seed)), (1 - settings.confidence) / 2
    figures = [figure(rng.choice(n, n)) for _ in range(settings.resamples)]
    low, high = np.quantile(figures, [tail, 1 - tail])
    return float(low), float(high)
