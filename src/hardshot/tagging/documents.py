"""Tagging texts of any length, a bounded number of words at a time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hardshot.corpus.example import Entity, check_text
from hardshot.corpus.sentence import Words
from hardshot.corpus.words import split_sentences
from hardshot.errors import HardshotError
from hardshot.nn.predictor import Predictor
from hardshot.tagging.material import without_stop

# A sentence that is longer than this is read in windows, with a margin of context on each side.
_WINDOW, _MARGIN = 256, 64
_WORDS_AT_ONCE = 4096


class _Window(NamedTuple):
    """Words of one input. It answers for the entities that start at the positions in `own`."""

    number: int
    words: Words
    places: Sequence[tuple[int, int]]
    own: range


def tag(
    predictor: Predictor, inputs: Sequence[str | Sequence[str]], *, nested: bool
) -> list[list[Entity]]:
    """Give each input's entities: by character for a text, and by position for a list of words."""
    found: list[list[Entity]] = [[] for _ in inputs]
    for batch in _batches(inputs):
        for window, spans in zip(batch, predictor.predict([w.words for w in batch]), strict=True):
            given, entities = inputs[window.number], found[window.number]
            for (first, last, label), score in sorted(spans):
                start, end = window.places[first][0], window.places[last - 1][1]
                # Two windows may read their common words differently.
                clash = not nested and entities and entities[-1].end > start
                if first in window.own and not clash:
                    text = (
                        given[start:end] if isinstance(given, str) else " ".join(given[start:end])
                    )
                    entities.append(Entity(start, end, label, text, round(min(score, 1), 4)))
    return found


def _batches(inputs: Sequence[str | Sequence[str]]) -> Iterator[list[_Window]]:
    batch, n_words = [], 0
    for number, given in enumerate(inputs):
        for words, places in _sentences(given):
            words = without_stop(words)
            step = _WINDOW if len(words) <= _WINDOW else _WINDOW - 2 * _MARGIN
            for start in range(0, len(words), step):
                seen = slice(max(start - _MARGIN, 0), start + step + _MARGIN)
                own = range(start - seen.start, start - seen.start + step)
                batch.append(_Window(number, words[seen], places[seen], own))
                if (n_words := n_words + len(batch[-1].words)) >= _WORDS_AT_ONCE:
                    yield batch
                    batch, n_words = [], 0
    if batch:
        yield batch


def _sentences(given: object) -> Iterator[tuple[Words, list[tuple[int, int]]]]:
    if isinstance(given, str):
        check_text(given)
        for places in split_sentences(given):
            yield tuple(given[start:end] for start, end in places), places
    elif isinstance(given, Sequence) and all(isinstance(word, str) for word in given):
        check_text("".join(given))
        yield tuple(given), [(position, position + 1) for position in range(len(given))]
    else:
        raise HardshotError(f"Expected a text or a list of words, not {given!r:.60}.")
