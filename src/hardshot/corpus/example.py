"""Labelled text as users see it: a text, and entities by character."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from hardshot.corpus.sentence import Sentence
from hardshot.corpus.words import sentence_from_characters, sentence_from_offsets
from hardshot.errors import HardshotError

MOST_CHARACTERS = 5_000_000


@dataclass(frozen=True, order=True)
class Entity:
    """`text` is the input's `[start:end]`. A predicted entity has a `score` from 0 to 1."""

    start: int
    end: int
    label: str
    text: str
    score: float | None = None


@dataclass(frozen=True)
class Example:
    """A text and its entities, which may nest. Offsets count code points.

    `words` holds each word's offsets, where the text came already split into words.
    """

    text: str
    entities: tuple[Entity, ...] = ()
    words: tuple[tuple[int, int], ...] | None = field(default=None, repr=False)


def example_of(
    text: str,
    marks: Iterable[tuple[int, int, str]],
    words: tuple[tuple[int, int], ...] | None = None,
) -> Example:
    entities = (Entity(start, end, label, text[start:end]) for start, end, label in set(marks))
    return Example(text, tuple(sorted(entities)), words)


def example_from_words(sentence: Sentence) -> Example:
    marks = ((*sentence.characters(span), span.label) for span in sentence.spans)
    return example_of(sentence.text, marks, sentence.offsets)


def sentence_of(example: Example) -> Sentence:
    marks = [(entity.start, entity.end, entity.label) for entity in example.entities]
    if example.words is None:
        return sentence_from_characters(example.text, marks)
    return sentence_from_offsets(example.text, example.words, marks)


def check_text(text: str) -> None:
    """Refuse what no tokenizer should be given."""
    if len(text) > MOST_CHARACTERS:
        raise HardshotError(
            f"a text has {len(text):,} characters, and the most is {MOST_CHARACTERS:,}. Split it."
        )
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise HardshotError(
            f"character {error.start + 1} of the text is not valid Unicode. Name the file's "
            "encoding with --encoding, or mend the text."
        ) from None
