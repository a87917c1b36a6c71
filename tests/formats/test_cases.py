"""Files that have tripped other tools, and real exports of the labelling tools."""

import json
from collections import Counter
from pathlib import Path

import pytest

from cli import hardshot, records, refusal
from hardshot import read
from hardshot.tagging import recipes

CASES = Path(__file__).parent / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))
SAMPLES = {
    "brat/edsnlp-doc-1.ann": (1, 12),
    "brat/esp.train-doc-423.txt": (1, 43),
    "conll/allennlp_iob1_docstart.txt": (2, 6),
    "conll/flair_fashion.train": (6, 23),
    "conll/germeval_two_layers.tsv": (2, 5),
    "csv/kaggle_gmb_truncated.csv": (8301, 19341),
    "csv/tner_list_cells.csv": (100, 196),
    "doccano/example.jsonl": "example.jsonl:3: the record has no `text`",
    "doccano/example_overlapping.jsonl": (1, 1),
    "doccano/export_example.jsonl": (3, 4),
    "doccano/labeling.invalid.conll": "invalid.conll:1: 'SOCCERO SOCCERO SOCCERO' has no tag",
    "doccano/labeling.trailing.conll": (1, 2),
    "doccano/relation_example.jsonl": (1, 4),
    "jsonl/entlm_conll_5shot.json": (11, 20),
    "label_studio/task_with_annotations.json": (1, 1),
    "label_studio/tasks_with_predictions.json": "Tasks with no annotation, left out: 1",
    "prodigy/tweets_test_annotated.jsonl": (519, 242),
    "rasa/financial_demo_nlu.yml": (578, 258),
    "spacy/ner-sent-per-line.iob": (2, 7),
    "spacy/ner-token-per-line-conll2003.iob": (2, 7),
    "spacy/ner-token-per-line.iob": (1, 7),
    "spacy/ner-token-per-line.json": (3, 7),
    "spacy/ner_demo_train.json": (8, 8),
}


def entities(result):
    return Counter((e["text"], e["label"]) for row in records(result) for e in row["entities"])


@pytest.mark.parametrize("name", EXPECTED)
def test_a_case(name, tmp_path, tiny_model, monkeypatch):
    if mention := EXPECTED[name].get("error_mentions"):
        assert mention in refusal("convert", CASES / name).replace(str(CASES), "")
        return
    expected = Counter(map(tuple, EXPECTED[name]["entities"]))
    converted = hardshot("convert", CASES / name)
    assert entities(converted) == expected
    columns = hardshot("convert", CASES / name, "--to", "conll").stdout_bytes
    back = entities(hardshot("convert", "-", stdin=columns))
    assert {(text.replace(" ", ""), label) for text, label in back} == {
        (text.replace(" ", ""), label) for text, label in expected
    }

    monkeypatch.setattr(recipes, "n_steps", lambda n: 25)
    hardshot("fit", CASES / name, "-o", tmp_path, "--encoder", tiny_model)
    tagged = hardshot("predict", tmp_path, "-", "--format", "jsonl", stdin=converted.stdout_bytes)
    assert [row["text"] for row in records(tagged)] == [row["text"] for row in records(converted)]
    for row in records(tagged):
        assert all(row["text"][e["start"] : e["end"]] == e["text"] for e in row["entities"])


@pytest.mark.parametrize(("name", "expected"), SAMPLES.items())
def test_a_real_export(mirror, name, expected):
    if isinstance(expected, str):
        assert expected in refusal("convert", mirror / "formats" / name)
    else:
        examples = read(mirror / "formats" / name)
        assert (len(examples), sum(len(example.entities) for example in examples)) == expected
