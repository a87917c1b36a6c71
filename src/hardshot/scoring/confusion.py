"""Which types are taken for which."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from hardshot.corpus.sentence import Span


def confusion(
    pairs: Iterable[tuple[Sequence[Span], Sequence[Span]]],
) -> Counter[tuple[str | None, str | None]]:
    """Count (gold, predicted) labels of spans with the same words. None stands for no such span."""
    counts: Counter[tuple[str | None, str | None]] = Counter()
    for gold, predicted in pairs:
        right = set(gold) & set(predicted)
        counts.update((span.label, span.label) for span in right)
        wrong: dict[tuple[int, int], tuple[list[str], list[str]]] = {}
        for side, spans in enumerate((gold, predicted)):
            for start, end, label in sorted(set(spans) - right):
                wrong.setdefault((start, end), ([], []))[side].append(label)
        counts.update(pair for labels in wrong.values() for pair in zip_longest(*labels))
    return counts
