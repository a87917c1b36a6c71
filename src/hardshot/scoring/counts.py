"""Matching predicted spans to gold ones. A span is right when its words and type are."""

from collections.abc import Iterable
from typing import NamedTuple

from hardshot.corpus.sentence import Span


class Counts(NamedTuple):
    """Counts, and the ratios that follow from them. A ratio with no denominator is 0."""

    correct: int = 0
    predicted: int = 0
    gold: int = 0

    @property
    def precision(self) -> float:
        return self.correct / max(self.predicted, 1)

    @property
    def recall(self) -> float:
        return self.correct / max(self.gold, 1)

    @property
    def f1(self) -> float:
        return 2 * self.correct / max(self.predicted + self.gold, 1)


def total(counts: Iterable[Counts]) -> Counts:
    return Counts(*map(sum, zip(*counts, strict=True)))


def match(gold: Iterable[Span], predicted: Iterable[Span]) -> Counts:
    wanted, found = set(gold), set(predicted)
    return Counts(len(wanted & found), len(found), len(wanted))
