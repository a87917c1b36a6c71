import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardshot.corpus.conll import read_conll, read_layers
from hardshot.corpus.inline import parse_inline, read_inline
from hardshot.corpus.jsonl import read_jsonl
from hardshot.corpus.words import split_words
from hardshot.errors import HardshotError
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


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("#Oslo B-LOC", [("#Oslo", "LOC")]),
        ("Monday\tB-ship-date\nnoon\tB-due time", [("Monday", "ship-date"), ("noon", "due time")]),
        ("Oslo ORG\nZoo ORG\nis O", [("Oslo Zoo", "ORG")]),
        ("Oslo B-LOC\nBergen B-LOC", [("Oslo", "LOC"), ("Bergen", "LOC")]),
        ("Oslo B-ORG\nZoo L-ORG\nRome U-LOC", [("Oslo Zoo", "ORG"), ("Rome", "LOC")]),
        ("\ufeffMalmö I-LOC\r\n \r\nOslo I-LOC", [("Malmö", "LOC"), ("Oslo", "LOC")]),
        ("# text = to Oslo\n1\tto\tO\n2\tOslo\tB-LOC", [("Oslo", "LOC")]),
        ("-DOCSTART- -X- O\n\nOslo NNP B-LOC\t\n", [("Oslo", "LOC")]),
    ],
)
def test_conll(tmp_path, content, expected):
    (tmp_path / "f").write_bytes(content.encode())
    assert entities(*read_conll(tmp_path / "f")) == expected


def span_line(**changes):
    spans = [
        {"start": 0, "end": 1, "type": "LOC"},
        {"start": 0, "end": 2, "label": "ORG"} | changes,
    ]
    return json.dumps({"tokens": ["Oslo", "Zoo"], "entities": spans})


@pytest.mark.parametrize(
    ("reader", "content"),
    [(read_layers, "Oslo\tB-LOC\tB-ORG\t\nZoo\tO\tI-ORG\n"), (read_jsonl, f"\n{span_line()}\r\n")],
)
def test_nested_formats(tmp_path, reader, content):
    (tmp_path / "f").write_bytes(content.encode())
    assert entities(*reader(tmp_path / "f")) == [("Oslo", "LOC"), ("Oslo Zoo", "ORG")]


@pytest.mark.parametrize(
    ("reader", "content", "message"),
    [
        (read_inline, b"fine\n\nto [Oslo](city", "f:3: broken markup"),
        (read_inline, b"to Oslo](city)", "f:1: broken markup"),
        (read_inline, b"to [ ](city)", "f:1: an entity of type 'city' has no words"),
        (read_inline, b"fine\nMalm\xf6", "f:2: not UTF-8"),
        (read_conll, b"word\ttag\nOslo\tB-LOC", "f:1: 'word tag' has no tag"),
        (read_conll, b"to O\nOslo\n", "f:2: 'Oslo' has no tag"),
        (read_layers, b"Oslo NNP B-LOC", "f:1: 'NNP' is no tag"),
        (read_jsonl, b'\n{"tokens": ["a"]}', "f:2: entity_mentions: Field required"),
        (read_jsonl, b'{"tokens": ["a"], "entities": [', "f:1: Invalid JSON"),
        (read_jsonl, span_line(start=1, end=3).encode(), "f:1: the span 1-3 is empty or lies"),
        (read_jsonl, span_line(end=1, text="Oslo Zoo").encode(), "covers 'Oslo', not 'Oslo Zoo'"),
    ],
)
def test_bad_files_name_their_line(tmp_path, reader, content, message):
    (tmp_path / "f").write_bytes(content)
    with pytest.raises(HardshotError, match=message):
        reader(tmp_path / "f")


def test_the_starter_corpus_is_large_and_varied():
    domains = [read_inline(path) for path in (PROJECT / "data/starter").glob("*.txt")]
    assert len(domains) == 6
    for sentences in domains:
        frames = {
            tuple(w for n, w in enumerate(s.wording) if not any(a <= n < b for a, b, _ in s.spans))
            for s in sentences
        }
        assert len(frames) >= 120
        assert sum(not sentence.spans for sentence in sentences) >= 10
        assert min(Counter(label for _, label in entities(*sentences)).values()) >= 25
