"""Cutting a labelled document into the sentences that a method learns from."""

from bisect import bisect_right
from itertools import accumulate, pairwise

from hardshot.corpus.example import Example, sentence_of
from hardshot.corpus.sentence import Sentence, Span
from hardshot.corpus.words import split_sentences

_MOST_WORDS = 128


def segments(example: Example) -> list[Sentence]:
    """Cut where a sentence ends or has run too long, but never within an entity."""
    whole = sentence_of(example)
    openings = {words[0][0] for words in split_sentences(example.text)} if not example.words else ()
    steps = [0] * (len(whole.offsets) + 1)
    for start, end, _ in whole.spans:
        steps[start + 1] += 1
        steps[end] -= 1
    cuts = [0]
    for index, ((start, _), depth) in enumerate(
        zip(whole.offsets, accumulate(steps), strict=False)
    ):
        if index and not depth and (start in openings or index - cuts[-1] >= _MOST_WORDS):
            cuts.append(index)

    spans: list[list[Span]] = [[] for _ in cuts]
    for start, end, label in whole.spans:
        first = cuts[part := bisect_right(cuts, start) - 1]
        spans[part].append(Span(start - first, end - first, label))
    parts = []
    for (first, last), own in zip(pairwise([*cuts, len(whole.offsets)]), spans, strict=True):
        if offsets := whole.offsets[first:last]:
            left, right = offsets[0][0], offsets[-1][1]
            moved = tuple((start - left, end - left) for start, end in offsets)
            parts.append(Sentence(whole.text[left:right], moved, tuple(own)))
    return parts
