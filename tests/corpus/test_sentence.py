import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardshot.corpus.inline import parse_inline
from hardshot.corpus.parquet import (
    SENTENCES,
    TYPES,
    Artifact,
    sentence_from_row,
    sentence_row,
)
from hardshot.corpus.sentence import Span, flatten, verbalise
from hardshot.errors import HardshotError
from strategies import sentences


def test_a_longer_word_moves_the_span():
    before = parse_inline("big [Oslo](city)")
    after = before.substitute({0: "enormous"})
    assert before.characters(before.spans[0]) == (4, 8)
    assert after.characters(after.spans[0]) == (9, 13)


@given(sentences(), st.data())
def test_replacing_a_word_keeps_every_span_on_its_words(sentence, data):
    at = data.draw(st.integers(0, len(sentence.words) - 1))
    after = sentence.replace(at, at + 1, ["new", "words"])
    marked = ["new words" if n == at else word for n, word in enumerate(sentence.words)]
    assert [(after.text[slice(*after.characters(s))], s.label) for s in after.spans] == [
        (" ".join(marked[start:end]), label) for start, end, label in sentence.spans
    ]


def test_the_id_tells_apart_one_text_with_other_tags():
    forms = ["[Oslo](city)", "[Oslo](team)", "Oslo"]
    assert len({parse_inline(form).id for form in forms * 2}) == 3


def test_flattening_keeps_the_longer_span():
    spans = [Span(0, 1, "a"), Span(0, 3, "b"), Span(2, 4, "c"), Span(4, 5, "d")]
    assert flatten(spans) == [Span(0, 3, "b"), Span(4, 5, "d")]


@pytest.mark.parametrize("label", ["timeRange", "time_range", "TIME-RANGE"])
def test_labels_become_words(label):
    assert verbalise(label) == "time range"


def test_parquet_keeps_a_sentence_whole(tmp_path):
    sentence = parse_inline("😀  [[Oslo](LOC) Zoo](ORG)\r\n")
    SENTENCES.write(tmp_path / "s", [sentence_row(sentence)])
    assert sentence_from_row(SENTENCES.read(tmp_path / "s")[0]) == sentence


def test_a_newer_other_or_damaged_artifact_is_refused(tmp_path):
    Artifact("types", 2, TYPES.columns).write(tmp_path / "newer", [])
    (tmp_path / "damaged").write_text("not Parquet")
    for kind, name, message in [
        (TYPES, "newer", "Upgrade Hardshot"),
        (SENTENCES, "newer", "not a Hardshot 'sentences' file"),
        (TYPES, "damaged", "Cannot read"),
    ]:
        with pytest.raises(HardshotError, match=message):
            kind.read(tmp_path / name)
