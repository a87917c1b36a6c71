"""Splitting raw text into sentences and words."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

import regex
from nltk.tokenize import NLTKWordTokenizer
from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

from hardshot.corpus.sentence import Sentence, Span

Offsets = list[tuple[int, int]]

# Punkt's trained model is a download, and untrained it ends a sentence at every abbreviation.
_PARAMETERS = PunktParameters()
_PARAMETERS.abbrev_types = {
    *("dr", "mr", "mrs", "ms", "prof", "st", "mt", "jr", "sr", "inc", "ltd", "corp", "co"),
    *("vs", "e.g", "i.e", "u.s", "u.k", "u.n", "a.m", "p.m"),
    *("jan", "feb", "apr", "aug", "sep", "sept", "oct", "nov", "dec"),
}
_SENTENCES = PunktSentenceTokenizer(_PARAMETERS)
_WORDS = NLTKWordTokenizer()
# The tokenizer rewrites straight and back quotes, and then cannot always find them again.
_QUOTES = str.maketrans('"`', "\N{LEFT DOUBLE QUOTATION MARK}" * 2)
# A blank line ends a sentence, and so does the full stop of a script without spaces. NLTK's time
# grows faster than its text, so it is given a few thousand characters at once.
_PASSAGE = regex.compile(
    r"(?s).{1,4000}?(?:\n[^\S\n]*+\n|[。\uff01\uff1f]|\Z)|.{1,4000}\s|.{1,4000}"
)
_INITIALS = regex.compile(r"\p{L}(\.\p{L})+")

_UNSPACED = "".join(
    rf"\p{{scx={script}}}" for script in ("Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer")
)
# What stands alone within NLTK's words: a character of those scripts, an emoji, a long dash, and a
# hyphen or slash between letters.
_ALONE = (
    rf"(?![\p{{M}}\p{{Latin}}])[{_UNSPACED}\p{{Myanmar}}\p{{So}}\uff01-\uff0f\uff1a-\uff20—…]"
    r"|(?<=\p{L})[-\u2013/](?=\p{L})"
)
_PART = regex.compile(rf"(?={_ALONE})\X|(?:(?!{_ALONE})\X)++")


def split_sentences(text: str) -> Iterator[Offsets]:
    """Give the offsets of each sentence's words. Only white space lies between words."""
    plain = text.translate(_QUOTES).replace("''", "\N{LEFT DOUBLE QUOTATION MARK}" * 2)
    for passage in _PASSAGE.finditer(plain):
        for first, last in _SENTENCES.span_tokenize(passage[0]):
            if words := _words(passage[0][first:last]):
                shift = passage.start() + first
                yield [(shift + start, shift + end) for start, end in words]


def split_words(text: str) -> Offsets:
    return [word for sentence in split_sentences(text) for word in sentence]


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
    return sentence_from_offsets(text, offsets, marks)


def sentence_from_offsets(
    text: str, offsets: Sequence[tuple[int, int]], marks: Sequence[tuple[int, int, str]]
) -> Sentence:
    starts = [start for start, _ in offsets]
    spans = (Span(bisect_left(starts, a), bisect_left(starts, b), label) for a, b, label in marks)
    return Sentence(text, tuple(offsets), tuple(spans))


def _words(sentence: str) -> Offsets:
    words = list(_WORDS.span_tokenize(sentence))
    if len(words) > 1 and sentence[slice(*words[-1])] == "." and words[-2][1] == words[-1][0]:
        last = sentence[slice(*words[-2])]
        # The full stop of an abbreviation stays with it, even at the end.
        if last.lower() in _PARAMETERS.abbrev_types or _INITIALS.fullmatch(last):
            words[-2:] = [(words[-2][0], words[-1][1])]
    parts: Offsets = []
    for start, end in words:
        if (word := sentence[start:end]).isascii() and word.isalnum():
            parts.append((start, end))
        else:
            parts += [(start + part.start(), start + part.end()) for part in _PART.finditer(word)]
    return parts
