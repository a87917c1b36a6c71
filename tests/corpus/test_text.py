from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardshot import read
from hardshot.corpus.example import example_of, sentence_of
from hardshot.corpus.inline import parse_inline, strip_markup
from hardshot.corpus.segments import segments
from hardshot.corpus.words import split_words
from workspace import PROJECT


def entities(*sentences):
    return [(s.text[slice(*s.characters(span))], span.label) for s in sentences for span in s.spans]


@pytest.mark.parametrize(
    ("line", "text", "expected"),
    [
        ("fly to [Oslo](city).", "fly to Oslo.", [("Oslo", "city")]),
        ("nothing here [sic] ] [", "nothing here [sic] ] [", []),
        ("[[Oslo](LOC) Zoo](ORG)", "Oslo Zoo", [("Oslo", "LOC"), ("Oslo Zoo", "ORG")]),
        ("an [Oslo](city)-based firm", "an Oslo-based firm", [("Oslo", "city")]),
        ("[ Oslo ]( big city )", " Oslo ", [("Oslo", "big city")]),
        ("明日[京都](LOC)へ", "明日京都へ", [("京都", "LOC")]),
    ],
)
def test_inline_markup(line, text, expected):
    sentence = parse_inline(line)
    assert (sentence.text, entities(sentence)) == (text, expected)


@given(st.text() | st.text("ab .,'\"`()\u2019\n-"))
def test_words_cover_all_but_white_space(text):
    assert "".join(text[start:end] for start, end in split_words(text)) == "".join(text.split())


def test_full_stops_leave_words_but_not_abbreviations():
    words = parse_inline("Ask Dr. Berg today. Then rest.").words
    assert words == ("Ask", "Dr.", "Berg", "today", ".", "Then", "rest", ".")


def test_words_are_fine_enough_for_entities_within_them():
    text = "Oslo-based 2026-12-25 京都へ, 🚲x Malmo\u0308 at 5 p.m."
    assert parse_inline(text).words == (
        *("Oslo", "-", "based", "2026-12-25", "京", "都", "へ", ",", "🚲", "x", "Malmo\u0308"),
        *("at", "5", "p.m."),
    )


def test_a_document_is_cut_at_sentences_but_never_within_an_entity():
    text, marks = strip_markup("Go to [Oslo](x). See [Yahoo! Inc](x) now.\n\n" + "word " * 200)
    parts = segments(example_of(text, marks))
    assert [part.text for part in parts[:2]] == ["Go to Oslo.", "See Yahoo! Inc now."]
    assert entities(*parts) == [("Oslo", "x"), ("Yahoo! Inc", "x")]
    assert [len(part.words) for part in parts[2:]] == [128, 72]


def test_the_starter_corpus_is_large_and_varied():
    domains = [[*map(sentence_of, read(p))] for p in (PROJECT / "data/starter").glob("*.txt")]
    assert len(domains) == 6
    for sentences in domains:
        frames = {
            tuple(w for n, w in enumerate(s.wording) if not any(a <= n < b for a, b, _ in s.spans))
            for s in sentences
        }
        assert len(frames) >= 120
        assert sum(not sentence.spans for sentence in sentences) >= 10
        assert min(Counter(label for _, label in entities(*sentences)).values()) >= 25
