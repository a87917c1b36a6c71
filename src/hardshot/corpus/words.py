"""Splitting raw text into words."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise

from nltk.tokenize import NLTKWordTokenizer
from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

from hardshot.corpus.sentence import Sentence, Span

# Punkt's trained model is a download, and untrained it ends a sentence at every abbreviation.
_PARAMETERS = PunktParameters()
_PARAMETERS.abbrev_types = {"dr", "mr", "mrs", "ms", "prof", "st", "vs", "e.g", "i.e", "u.s"}
_SENTENCES = PunktSentenceTokenizer(_PARAMETERS)
_WORDS = NLTKWordTokenizer()
# The tokenizer rewrites straight and back quotes, and then cannot always find them again.
_QUOTES = str.maketrans('"`', "\N{LEFT DOUBLE QUOTATION MARK}" * 2)


def split_words(text: str) -> list[tuple[int, int]]:
    """Give each word's offsets. Only white space lies between words."""
    plain = text.translate(_QUOTES).replace("''", "\N{LEFT DOUBLE QUOTATION MARK}" * 2)
    return [
        (first + start, first + end)
        for first, last in _SENTENCES.span_tokenize(plain)
        for start, end in _WORDS.span_tokenize(plain[first:last])
    ]


def sentence_from_characters(text: str, marks: Sequence[tuple[int, int, str]]) -> Sentence:
    """Build a sentence from character spans. A span that ends inside a word splits the word."""
    edges = sorted({edge for start, end, _ in marks for edge in (start, end)})
    offsets = [
        part
        for start, end in split_words(text)
        for part in pairwise(
            [start, *edges[bisect_right(edges, start) : bisect_left(edges, end)], end]
        )
    ]
    starts = [start for start, _ in offsets]
    spans = (Span(bisect_left(starts, a), bisect_left(starts, b), label) for a, b, label in marks)
    return Sentence(text, tuple(offsets), tuple(spans))
