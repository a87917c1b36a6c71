"""Scoring word tags, in either of seqeval's modes."""

from collections.abc import Sequence
from typing import NamedTuple

from hardshot.corpus.tags import Mode, spans_from_tags
from hardshot.errors import HardshotError
from hardshot.scoring.counts import Counts, match, total


class TagScore(NamedTuple):
    mode: Mode
    counts: Counts


def score_tags(
    gold: Sequence[Sequence[str]], guess: Sequence[Sequence[str]], mode: Mode = "conlleval"
) -> TagScore:
    """Score IOB2 tags. The modes differ only where an `I-` tag follows no `B-` of its type."""
    if list(map(len, gold)) != list(map(len, guess)):
        raise HardshotError("The gold and the guess need the same number of tags in each sentence.")
    pairs = zip(gold, guess, strict=True)
    return TagScore(
        mode, total(match(spans_from_tags(a, mode), spans_from_tags(b, mode)) for a, b in pairs)
    )
