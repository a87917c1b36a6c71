"""One file's reading: the checks that every format shares, and the count of what is left out."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from hardshot.corpus.example import Example, check_text, example_from_words, example_of
from hardshot.corpus.options import ReadOptions
from hardshot.corpus.sentence import Sentence, Span
from hardshot.corpus.tags import spans_from_tags
from hardshot.errors import HardshotError
from hardshot.progress import say

MOST_NESTED = 100
MOST_BYTES = 500_000_000

_WIDE = re.compile("[\U00010000-\U0010ffff]")


class Mark(NamedTuple):
    """A span as a file gives it, with the text that it quotes, if any."""

    start: int
    end: int
    label: str
    quote: str | None = None


class Reading:
    """Gathers a file's examples."""

    def __init__(self, name: object, options: ReadOptions) -> None:
        self.name, self.options = str(name), options
        self.examples: list[Example] = []
        self.place = self.name
        self._notes: dict[str, list[str]] = {}
        self._spellings: dict[str, str] = {}
        self._by_text: dict[str, Example] = {}

    @contextmanager
    def at(self, line: int, name: object = None) -> Iterator[None]:
        """Name the file and the line in any fault."""
        self.place = f"{name or self.name}:{line}"
        try:
            yield
        except HardshotError as error:
            raise HardshotError(f"{self.place}: {error}") from None
        except RecursionError:
            raise HardshotError(f"{self.place}: it nests too deeply. Flatten it.") from None

    def note(self, what: str) -> None:
        self._notes.setdefault(what, []).append(self.place)

    def finish(self, *, warn: bool = True) -> list[Example]:
        notes = [f"{what}: {len(at)}, first at {at[0]}" for what, at in self._notes.items()]
        if not self.examples:
            raise HardshotError(
                f"{self.name} holds no labelled text{''.join(f' ({note})' for note in notes)}. "
                "Label some, or name another file."
            )
        for note in notes if warn else ():
            say(f"Warning: {note}.")
        return self.examples

    def add_text(
        self,
        text: str,
        marks: Iterable[Mark],
        *,
        exact: bool = False,
        words: tuple[tuple[int, int], ...] | None = None,
    ) -> None:
        """Add a text with spans by character. `exact` spans were counted here, in code points."""
        check_text(text)
        spans = (mark[:3] for mark in self.checked(text, marks, exact=exact))
        self._add(example_of(text, spans, words))

    def checked(self, text: str, marks: Iterable[Mark], *, exact: bool = False) -> list[Mark]:
        """Give the spans in code points, with no white space at their edges."""
        wide = None if exact else _from_utf16(text)
        spans = []
        for mark in marks:
            if wide is not None and self.options.offsets == "utf-16":
                mark = _moved(mark, wide)
            elif wide is not None and not self.options.offsets:
                _refuse_utf16(text, mark, wide)
            spans.append(Mark(*_trimmed(text, mark), self._label(mark.label)))
        return spans

    def add_words(self, words: Sequence[str], marks: Iterable[Mark]) -> None:
        """Add words with spans by word."""
        spans = []
        for start, end, label, quote in marks:
            if not 0 <= start < end <= len(words) or not (words[start] and words[end - 1]):
                cause = f"is empty or lies outside the {len(words)} tokens"
            elif quote and bare(quote) != bare("".join(words[start:end])):
                cause = f"covers {' '.join(words[start:end])!r}, not {quote!r}"
            else:
                spans.append(Span(start, end, self._label(label)))
                continue
            raise HardshotError(
                f"the span {start}-{end} {cause}. Tokens count from 0, and `end` is the first one "
                "after the entity."
            )
        sentence = Sentence.from_words(words, spans)
        check_text(sentence.text)
        self._add(example_from_words(sentence))

    def add_tagged(self, words: Sequence[str], *layers: Sequence[Any]) -> None:
        for tags in layers:
            if len(tags) != len(words):
                raise HardshotError(
                    f"{len(words)} words have {len(tags)} tags. Give each word one."
                )
        spans = [s for tags in layers for s in spans_from_tags([self._tag(tag) for tag in tags])]
        self.add_words(words, (Mark(*span) for span in spans))

    def _add(self, example: Example) -> None:
        if len(example.entities) > MOST_NESTED:
            edges = sorted(edge for e in example.entities for edge in ((e.start, 1), (e.end, -1)))
            if max(accumulate(step for _, step in edges)) > MOST_NESTED:
                raise HardshotError(f"entities nest more than {MOST_NESTED} deep. Remove some.")
        self.examples.append(example)
        if self._by_text.setdefault(example.text, example).entities != example.entities:
            self.note("Texts that come again with other entities, each kept as it is")

    def _tag(self, tag: Any) -> str:
        if not (name := str(tag).strip()) or type(tag) not in (str, int):
            raise HardshotError(f"{tag!r} is no tag. Write O for a word outside every entity.")
        if not re.fullmatch(r"-?\d{1,9}", name):
            return name
        if not (names := self.options.labels):
            raise HardshotError(
                "the tags are numbers. Name them in order, as in --labels O,B-PER,I-PER."
            )
        if not 0 <= int(name) < len(names):
            raise HardshotError(f"--labels names the tags 0 to {len(names) - 1}, but not {name}.")
        return names[int(name)]

    def _label(self, label: str) -> str:
        check_text(label)
        if not (label := " ".join(label.split())):
            raise HardshotError("an entity has no type. Give it one.")
        if (other := self._spellings.setdefault(label.casefold(), label)) != label:
            raise HardshotError(
                f"the types '{other}' and '{label}' differ only in case. Spell them alike, or give "
                "them different names."
            )
        return label


def too_large(name: object) -> HardshotError:
    return HardshotError(f"{name} holds over {MOST_BYTES // 10**6} MB. Split it, or take a sample.")


def no_header(name: object) -> HardshotError:
    return HardshotError(
        f"{name}:1: found no header. Name the columns `word` and `tag`, or `text` and one for each "
        "type."
    )


def bare(text: str) -> str:
    return "".join(text.split())


@lru_cache(1)
def _from_utf16(text: str) -> dict[int, int] | None:
    """Map counts of UTF-16 units to counts of code points, for a text in which they differ."""
    if not _WIDE.search(text):
        return None
    units = accumulate((1 + (character > "\uffff") for character in text), initial=0)
    return {unit: point for point, unit in enumerate(units)}


def _moved(mark: Mark, points: dict[int, int]) -> Mark:
    if mark.start not in points or mark.end not in points:
        raise HardshotError(
            f"in UTF-16 units, the span {mark.start}-{mark.end} cuts a character or lies outside "
            "its text. Check --offsets."
        )
    return mark._replace(start=points[mark.start], end=points[mark.end])


def _refuse_utf16(text: str, mark: Mark, points: dict[int, int]) -> None:
    if _fits(text, mark) or mark.start not in points or mark.end not in points:
        return
    if _fits(text, moved := _moved(mark, points)):
        raise HardshotError(
            f"the span {mark.start}-{mark.end} misses {text[moved.start : moved.end]!r}, which it "
            "would fit if offsets counted UTF-16 units, as browsers do. Pass --offsets utf-16, or "
            "--offsets code-points if the span is right."
        )


def _fits(text: str, mark: Mark) -> bool:
    """Whether a span covers its quote or, with none, whole words."""
    start, end, _, quote = mark
    if not 0 <= start < end <= len(text):
        return False
    if quote:
        return text[start:end] == quote
    cut = any(0 < n < len(text) and text[n - 1 : n + 1].isalnum() for n in (start, end))
    return not cut and text[start:end] == text[start:end].strip()


def _trimmed(text: str, mark: Mark) -> tuple[int, int]:
    start, end, _, quote = mark
    if not 0 <= start < end <= len(text):
        cause = f"is empty or lies outside its text of {len(text)} characters"
    elif not (found := text[start:end]).strip():
        cause = "covers only white space"
    # Label Studio quotes a line end as a backslash and an n.
    elif quote and bare(found) not in (bare(quote), bare(quote.replace(r"\n", ""))):
        cause = f"covers {found[:80]!r}, not {quote[:80]!r}"
    else:
        return end - len(found.lstrip()), start + len(found.rstrip())
    raise HardshotError(
        f"the span {start}-{end} {cause}. Characters count from 0, and `end` is the first one "
        "after the entity."
    )
