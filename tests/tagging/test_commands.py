import json

import pytest
from seqeval.metrics import f1_score, precision_score, recall_score

from cli import hardshot, records, refusal
from hardshot import Entity, Tagger, read
from hardshot.corpus.sentence import Span
from hardshot.corpus.tags import tags_from_spans
from hardshot.report.terminal import print_highlighted
from hardshot.tagging import bulk
from hardshot.tagging.evaluation import threshold_for
from hardshot.tagging.material import text_key
from hardshot.tagging.validation import cross_validate
from tiny import markup, toy_sentences


@pytest.fixture(autouse=True)
def _work_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def labels(row):
    return [entity["label"] for entity in row["entities"]]


def test_fit_counts_each_type_and_warns_of_a_rare_one(examples, tiny_model, few_steps):
    given = "\n".join([*examples, "a [crow](bird)"])
    options = "--encoder", tiny_model, "--describe", "bird=it flies"
    result = hardshot("fit", "-", "-o", "out", *options, stdin=given)
    counts = dict(line.split() for line in result.stdout.splitlines() if len(line.split()) == 2)
    assert (counts["bird"], counts["city"]) == ("1", str(given.count("(city)")))
    assert "too few examples of bird." in result.stderr
    assert Tagger.load("out").labels == ["bird", "city", "day"]
    assert "input: found no entities" in refusal("fit", "-", "-o", "new", stdin="to O\nthe O")


def test_predict_answers_every_line(folder):
    rows = records(hardshot("predict", folder, "-", stdin=b"to oslo\r\n\r\nlook\xe2\x80\xa8monday"))
    assert [(row["text"], labels(row)) for row in rows] == [
        ("to oslo", ["city"]),
        ("", []),
        ("look\u2028monday", ["day"]),
    ]
    (row,) = records(hardshot("predict", folder, "-", "--format", "document", stdin=b"to\r\noslo"))
    assert (row["entities"][0]["start"], row["entities"][0]["end"]) == (4, 8)


def test_predict_keeps_a_records_other_fields(folder, tmp_path):
    (tmp_path / "f.csv").write_text('Export\n\nID;Body;text\n007;"to\noslo";x\n;;\n')
    (row,) = records(hardshot("predict", folder, "f.csv", "--column", "body"))
    assert row | {"entities": labels(row)} == {
        **{"ID": "007", "Body": "to\noslo", "input_text": "x"},
        **{"text": "to\noslo", "entities": ["city"]},
    }
    (tmp_path / "f.jsonl").write_text('{"id": 7, "text": "", "entities": [1]}')
    assert records(hardshot("predict", folder, "f.jsonl")) == [
        {"id": 7, "input_entities": [1], "text": "", "entities": []}
    ]
    assert "no column 'words'" in refusal("predict", folder, "f.csv", "--column", "words")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("f.txt", b"oslo\nlook\nMalm\xf6\nmonday"),
        ("f.jsonl", b'{"text": "oslo"}\n{"text": "look"}\n{"text": 3}\n{"text": "monday"}'),
        ("f.csv", b'text,id\noslo,1\n"a"b,2\nlook,3\nmonday,4'),
    ],
)
def test_a_bad_row_stops_the_run_or_is_set_aside(folder, tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert refusal("predict", folder, name).startswith(f"{name}:3: ")
    result = hardshot("predict", folder, name, "--rejects", "bad")
    assert [row["text"] for row in records(result)] == ["oslo", "look", "monday"]
    assert json.loads((tmp_path / "bad").read_text())["line"] == 3
    assert "set 1 bad row(s) aside" in result.stderr


def test_predict_resumes_after_a_cut_and_only_its_own_work(folder, tmp_path, monkeypatch):
    monkeypatch.setattr(bulk, "_RECORDS_AT_ONCE", 1)
    texts = [sentence.text.encode() for sentence in toy_sentences("trip", 9)]
    (tmp_path / "in").write_bytes(b"\n".join([*texts[:5], b"\xff", *texts[5:]]))
    command = "predict", folder, "in", "-o", "out"
    refusal(*command)
    with (tmp_path / "out").open("a") as file:
        file.write('{"text": "cut sh')
    assert "Pass --resume" in refusal(*command)
    assert "another tagger or threshold" in refusal(*command, "--resume", "--threshold", "0.5")
    assert "after 5 texts" in hardshot(*command, "--resume", "--rejects", "bad").stderr
    whole = hardshot("predict", folder, "in", "--rejects", "bad").stdout
    assert (tmp_path / "out").read_text() == whole
    assert "out:1: it does not answer" in refusal(
        "predict", folder, "-", "-o", "out", "--resume", stdin="other"
    )
    assert "different files" in refusal("predict", folder, "in", "-o", "in")
    assert (tmp_path / "out").read_text() == whole


def test_highlighting_keeps_the_text_and_disarms_it(capsys):
    entities = [Entity(0, 8, "ORG", "Oslo Zoo", 0.5), Entity(0, 4, "LOC", "Oslo", 1)]
    print_highlighted("Oslo Zoo [red]\x1b[2J", entities)
    assert capsys.readouterr().out == "Oslo[LOC 1.00] Zoo[ORG 0.50] [red]\ufffd[2J\n"


def test_evaluate_equals_seqeval_and_warns_of_overlap(tagger, folder, examples, tmp_path):
    gold = [*toy_sentences("trip", 2), *toy_sentences("zoo", 5), *toy_sentences("trip", 9, 3)]
    (tmp_path / "gold").write_text("\n".join(map(markup, gold)))
    (tmp_path / "gold.conll").write_text(hardshot("convert", "gold", "--to", "conll").stdout)
    guesses = tagger.predict([sentence.words for sentence in gold])
    tags = [
        [tags_from_spans(spans, 20) for spans in side]
        for side in (
            [sentence.spans for sentence in gold],
            [[Span(e.start, e.end, e.label) for e in each] for each in guesses],
        )
    ]
    expected = [100 * metric(*tags) for metric in (precision_score, recall_score, f1_score)]
    assert 0 < expected[2] < 100

    # Another tool's output may come in another order, with other spacing.
    texts = "\n".join(sentence.text.replace(" ", "  ") for sentence in reversed(gold))
    (tmp_path / "guess").write_text(hardshot("predict", folder, "-", stdin=texts).stdout)
    for arguments in [("--predictions", "guess", "gold"), (folder, "gold"), (folder, "gold.conll")]:
        result = hardshot("evaluate", *arguments, "--json")
        figures = json.loads(result.stdout)
        assert [figures[k] for k in ("precision", "recall", "f1")] == pytest.approx(
            expected, abs=0.01
        )
    shared = sum(markup(sentence) in examples for sentence in gold)
    assert f"{shared} of 16 gold texts overlap" in result.stderr
    assert "does not know these types: animal, colour" in result.stderr
    assert "lacks the text" in refusal("evaluate", "--predictions", "-", "gold", stdin="[a](b)")


def test_cross_validation_never_fits_on_a_text_that_it_scores(tagger, examples, tmp_path):
    (tmp_path / "f").write_text("\n".join([*examples, *examples[:9]]))
    scored, sizes = [], []

    class Spy:
        def __init__(self, fitted):
            self.seen = {text_key(example.text) for example in fitted}
            sizes.append(len(self.seen))

        def predict(self, texts, threshold):
            assert self.seen.isdisjoint(map(text_key, texts))
            scored.extend(texts)
            return tagger.predict(texts)

    result = cross_validate(given := read("f"), Spy, 3, 90, seed=0)
    assert sorted(scored) == sorted(3 * [example.text for example in given])
    assert sizes[0] < sizes[3] < sizes[6]
    assert sum(sizes[6:]) == 2 * len(set(examples))
    assert result["curve"][-1]["texts"] == round(sum(sizes[6:]) / 3)


def test_cross_validation_prints_types_a_curve_and_a_threshold(examples, tiny_model):
    options = "--method", "simbert", "--encoder", tiny_model, "--folds", "2", "--precision", "50"
    output = hardshot("evaluate", "--cv", "-", *options, stdin="\n".join(examples)).stdout
    assert all(part in output for part in ("city", "95% interval", "fitted on", "--threshold "))
    assert "Label more" in refusal("evaluate", "--cv", "-", stdin="[a](b)")


def test_the_threshold_is_the_lowest_that_reaches_the_precision():
    spans = [Span(n, n + 1, "x") for n in range(6)]
    pairs = [([spans[n] for n in (0, 2, 3, 5)], dict(zip(spans, (9, 8, 7, 6, 5), strict=False)))]
    assert threshold_for(pairs, 75) == {"threshold": 6, "precision": 75, "recall": 75, "f1": 75}
    assert threshold_for(pairs, 76)["threshold"] == 9
    assert threshold_for([([], {spans[0]: 1})], 50) is None


@pytest.mark.parametrize("augmenter", ["swap", "slc", "melm"])
def test_augment_writes_new_sentences_with_the_same_types(augmenter, examples, tiny_model):
    given = "\n".join(examples[:8])
    options = "--augmenter", augmenter, "--masked-lm", tiny_model, "--variants", "3"
    rows = records(hardshot("augment", "-", *options, stdin=given))
    originals = records(hardshot("convert", "-", stdin=given))
    assert 0 < len(rows) <= 24
    assert {row["text"] for row in rows}.isdisjoint(row["text"] for row in originals)
    assert all(labels(row) in map(labels, originals) for row in rows)
