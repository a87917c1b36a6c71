"""The one inner form of labelled text."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from hardshot.seeding import digest

Words = tuple[str, ...]


class Span(NamedTuple):
    """Words `start` to `end` (exclusive) of a sentence, with their type's label."""

    start: int
    end: int
    label: str


class ScoredSpan(NamedTuple):
    """A predicted span, with its probability."""

    span: Span
    score: float


class EntityType(NamedTuple):
    """A label as the corpus spells it, its name in plain words, and what it means."""

    label: str
    name: str
    description: str = ""

    @property
    def definition(self) -> Words:
        """Its name and description, as words for an encoder."""
        text = f"{self.name}: {self.description}" if self.description else self.name
        return tuple(text.split())


def verbalise(label: str) -> str:
    """Turn a label into words: `timeRange` and `time_range` both give `time range`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[_/-]", " ", label)
    return " ".join(spaced.lower().split()) or label


@dataclass(frozen=True)
class Sentence:
    """An untouched text, its words' offsets in code points, and typed spans, which may nest."""

    text: str
    offsets: tuple[tuple[int, int], ...]
    spans: tuple[Span, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "spans", tuple(sorted(set(self.spans))))
        for span in self.spans:
            if not 0 <= span.start < span.end <= len(self.offsets):
                raise ValueError(f"{span} lies outside the words of {self.text!r}")

    @classmethod
    def from_words(cls, words: Sequence[str], spans: Iterable[Span] = ()) -> "Sentence":
        offsets, start = [], 0
        for word in words:
            offsets.append((start, start + len(word)))
            start += len(word) + 1
        return cls(" ".join(words), tuple(offsets), tuple(spans))

    @cached_property
    def words(self) -> Words:
        return tuple(self.text[start:end] for start, end in self.offsets)

    @cached_property
    def id(self) -> str:
        return digest(self.text, self.offsets, self.spans)

    @cached_property
    def wording(self) -> Words:
        """What copies of one sentence share, whatever their case and tags."""
        return tuple(word.casefold() for word in self.words)

    def characters(self, span: Span) -> tuple[int, int]:
        return self.offsets[span.start][0], self.offsets[span.end - 1][1]

    def mention(self, span: Span) -> Words:
        return self.words[span.start : span.end]

    def replace(self, start: int, end: int, words: Sequence[str]) -> "Sentence":
        """Put `words` in the place of words `start` to `end`, and move the spans to match."""
        inserted = Sentence.from_words(words)
        left, right = self.offsets[start][0], self.offsets[end - 1][1]
        moved = len(inserted.text) - (right - left)
        grown = len(words) - (end - start)
        if any(start < edge < end for span in self.spans for edge in (span.start, span.end)):
            raise ValueError(f"a span begins or ends inside words {start}-{end} of {self.text!r}")
        return Sentence(
            self.text[:left] + inserted.text + self.text[right:],
            (
                *self.offsets[:start],
                *((a + left, b + left) for a, b in inserted.offsets),
                *((a + moved, b + moved) for a, b in self.offsets[end:]),
            ),
            tuple(
                Span(a + grown * (a >= end), b + grown * (b >= end), label)
                for a, b, label in self.spans
            ),
        )

    def substitute(self, swaps: Mapping[int, str]) -> "Sentence":
        """Replace single words, given by position."""
        sentence = self
        for position, word in swaps.items():
            sentence = sentence.replace(position, position + 1, [word])
        return sentence


def flatten(spans: Iterable[Span]) -> list[Span]:
    """Keep the spans that a flat tagger can learn: of two that overlap, the longer."""
    return _disjoint(sorted(spans, key=lambda span: (span.start - span.end, span)))


def inner_spans(spans: Iterable[Span]) -> set[Span]:
    """Give the spans that lie within a longer one."""
    inner: set[Span] = set()
    reach = (0, 0)
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if span.end > reach[1]:
            reach = span.start, span.end
        elif (span.start, span.end) != reach:
            inner.add(span)
    return inner


def innermost(spans: Iterable[Span]) -> list[Span]:
    """Keep spans that do not overlap: of two that do, the shorter."""
    return _disjoint(sorted(spans, key=lambda span: (span.end - span.start, span)))


def _disjoint(spans: Iterable[Span]) -> list[Span]:
    kept: list[Span] = []
    taken: set[int] = set()
    for span in spans:
        if taken.isdisjoint(words := range(span.start, span.end)):
            taken.update(words)
            kept.append(span)
    return sorted(kept)
