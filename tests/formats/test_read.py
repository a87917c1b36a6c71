import csv
import io
import json

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cli import hardshot, records, refusal
from hardshot import HardshotError, read
from hardshot.corpus.example import MOST_CHARACTERS, example_from_words
from hardshot.formats.read import as_examples
from hardshot.formats.write import written
from strategies import sentences

EXPECTED = [[("Oslo Zoo", "ORG")], [("Rome", "LOC")]]
TOKENS = [(["at", "Oslo", "Zoo"], ["O", "B-ORG", "I-ORG"]), (["Rome", '"'], ["B-LOC", "O"])]
TEXTS = [("at Oslo Zoo", 3, 11, "ORG"), ("Rome", 0, 4, "LOC")]
WORD_ROWS = [[n, w, t] for n, pair in enumerate(TOKENS) for w, t in zip(*pair, strict=True)]
TABLES = {
    "numbered words": [["Sentence #", "Word", "Tag"], *WORD_ROWS],
    "words": [["token", "NER tag"], *(row[1:] for row in [*WORD_ROWS[:3], [], *WORD_ROWS[3:]])],
    "lists": [["tokens", "ner_tags"], *TOKENS],
    "spaced lists": [["words", "labels"], *([" ".join(part) for part in pair] for pair in TOKENS)],
    "spans": [["text", "label"], *([text, json.dumps([span])] for text, *span in TEXTS)],
    "a column a type": [
        ["id", "Text", "ORG", "LOC"], [1, "at Oslo Zoo", "oslo zoo"], [2, "Rome", "", "Rome"]
    ],
    "markup": [["text"], ["at [Oslo Zoo](ORG)"], ["[Rome](LOC)"]],
}  # fmt: skip


def found(path, **options):
    return [[(e.text, e.label) for e in example.entities] for example in read(path, **options)]


def saved(folder, content, name="f"):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / name


def lines(*values):
    return "".join(json.dumps(value) + "\n" for value in values)


def task(text, *annotations):
    return {"data": {"body": text}, "annotations": list(annotations)}


def annotation(start, end, label, **more):
    value = {"start": start, "end": end, "labels": [label]}
    return {"result": [{"type": "labels", "value": value}, {"type": "relation"}], **more}


@pytest.mark.parametrize(
    "content",
    [
        "at O\nOslo B-ORG\nZoo L-ORG\n\nRome U-LOC",
        "# a title\n1\tat\tO\n2\tOslo\tORG\n3\tZoo\tORG\n\n1\tRome\tLOC\n",
        "-DOCSTART- -X- O\n\nat I B-PP o\nOslo N B-NP i-ORG\nZoo N I-NP i-ORG\n\nRome N O b-LOC",
        "word tag\nat O\nOslo B-ORG\nZoo E-ORG\n\nRome S-LOC",
        "at,O\nOslo,B-ORG\nZoo,I-ORG\n,\nRome,B-LOC",
        'word\ttag\n"\tO\nOslo\tB-ORG\nZoo\tI-ORG\n\nRome\tB-LOC',
        "at|IN|O Oslo|NNP|B-ORG Zoo|NNP|I-ORG\nRome|B-LOC",
        "tokens,tags\n['at' 'Oslo' 'Zoo'],['O' 'B-ORG' 'I-ORG']\n['Rome'],['B-LOC']",
        "at [Oslo Zoo](ORG)\n\n[Rome](LOC)",
        'nlu:\n- intent: a\n  examples: |\n    - at [Oslo Zoo]{"entity": "ORG", "role": "to"}\n'
        "    - [Rome](LOC:Roma)\n- synonym: b\n  examples: |\n    - c",
        lines(*({"Tokens": words, "NER_TAGS": tags} for words, tags in TOKENS)),
        lines(*({"text": text, "label": [span]} for text, *span in TEXTS)),
        lines(*([text, {"entities": [span]}] for text, *span in TEXTS)),
        json.dumps({"annotations": [[text, {"entities": [span]}] for text, *span in TEXTS]}),
        json.dumps([task(text, annotation(*span)) for text, *span in TEXTS], indent=2),
        lines(
            {"tokens": TOKENS[0][0], "entities": [{"start": 1, "end": 3, "type": "ORG"}]},
            {
                "text": " Rome ",
                "spans": [{"start": 0, "end": 6, "label": "LOC"}],
                "answer": "accept",
            },
        ),
    ],
)
@pytest.mark.parametrize(("mark", "line_end"), [("", "\n"), ("\ufeff", "\r\n")])
def test_each_format_is_told_from_its_content(tmp_path, content, mark, line_end):
    assert found(saved(tmp_path, mark + content.replace("\n", line_end))) == EXPECTED


@pytest.mark.parametrize("rows", TABLES.values(), ids=TABLES)
@pytest.mark.parametrize("separator", [",", ";", "\t", "xlsx"])
@pytest.mark.parametrize("title", [[], [["Our labels", "March"], []]])
def test_a_table_reads_alike_however_it_was_saved(tmp_path, rows, separator, title):
    rows = [*title, *([c if isinstance(c, int) else str(c) for c in row] for row in rows), []]
    if separator == "xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path := tmp_path / "f.xlsx")
    else:
        csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
        path = saved(tmp_path, text.getvalue(), "F.CSV")
    assert found(path) == EXPECTED


def test_parquet_and_its_names_for_numbered_tags(tmp_path):
    names = ["O", "B-ORG", "I-ORG", "B-LOC"]
    rows = [{"tokens": words, "ner_tags": list(map(names.index, tags))} for words, tags in TOKENS]
    table = pa.Table.from_pylist(rows)
    pq.write_table(table, tmp_path / "bare")
    assert found(tmp_path / "bare", labels=names) == EXPECTED
    features = {"info": {"features": {"ner_tags": {"feature": {"names": names}}}}}
    pq.write_table(
        table.replace_schema_metadata({"huggingface": json.dumps(features)}), tmp_path / "f"
    )
    assert found(tmp_path / "f") == EXPECTED


def test_brat_survives_new_line_ends_and_counts_what_it_cannot_keep(tmp_path, capsys):
    saved(tmp_path, "left and\r\nright arm", "a.txt")
    saved(tmp_path, "T1\tpart 9 18\tright arm\nT2\tpart 0 4;15 18\tleft arm\nA1\tx T1", "a.ann")
    saved(tmp_path, "not yet read", "b.txt")
    assert found(tmp_path) == found(tmp_path / "a.txt") == [[("right arm", "part")]]
    said = capsys.readouterr().err
    assert f"Discontinuous spans, left out: 1, first at {tmp_path / 'a.ann'}:2" in said
    assert "no annotation, left out: 1" in said


def test_tasks_that_nobody_finished_or_agreed_on_are_counted_and_left_out(tmp_path, capsys):
    a, b = annotation(0, 4, "LOC"), annotation(0, 4, "ORG")
    content = lines(
        task("Oslo"),
        {"text": "Oslo"},
        task("Oslo", a | {"was_cancelled": True}),
        {"text": "Oslo", "spans": [], "answer": "ignore"},
        task("Oslo", a, b),
        task("Rome", a | {"ground_truth": True}, b),
        {"text": "Rome", "answer": "accept"},
    )
    assert found(saved(tmp_path, content)) == [[("Rome", "LOC")], []]
    said = capsys.readouterr().err
    for count in (
        "annotation, left out: 2",
        "rejected, left out: 2",
        "truth, left out: 1",
        "is: 1",
    ):
        assert count in said


def test_flags_settle_what_a_file_cannot(tmp_path):
    path = saved(tmp_path, lines({"text": "🚲 to Oslo today", "label": [[6, 10, "LOC"]]}))
    assert found(path, offsets="utf-16") == [[("Oslo", "LOC")]]
    assert found(path, offsets="code-points") == [[("slo", "LOC")]]
    assert found(
        saved(tmp_path, "Malmö 1".encode("utf-16")),
        encoding="utf-16",
        labels=["O", "B-X"],
        format="conll",
    ) == [[("Malmö", "X")]]
    path = saved(tmp_path, "Oslo B-LOC B-LOC\nZoo O B-ORG")
    assert found(path, format="conll") == [[("Oslo", "LOC"), ("Zoo", "ORG")]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (" \n", "f holds no labelled text"),
        ("just some words\nand more", "f:1: found no entities"),
        ("[a](b)\n\nto [Oslo](city", "f:3: broken markup"),
        ("to [ ](city)", "f:1: an entity of type 'city' has no words"),
        ("[a](city)\n[b](City)", "f:2: the types 'city' and 'City' differ only in case"),
        (b"[a](b)\nMalm\xf6", "f:2: not UTF-8. Save the file as UTF-8, or name its encoding"),
        ("to O\nthe O\nOslo\n", "f:3: 'Oslo' has no tag"),
        ("Oslo B-LOC B-LOC", "f:1: two columns tag the same entity"),
        ("word,tag\nto,O\nOslo,", "f:3: the row lacks its word or its tag"),
        ("text,city\nto Oslo,Rome", "f:2: 'Rome', in the column 'city', is not in the text"),
        ("text,from,to\nOslo to Oslo,Oslo,Oslo", "f:2: 'Oslo' stands more than once"),
        ("text,city\nyes, Oslo,Oslo", "f:2: the row has more cells than the header"),
        ('text,city\n"to Oslo,Oslo\n', "f:2: not valid CSV"),
        ('{"text": "a", "label": []}\n{"text": "b"\n{"text": "c"}', "f:2: not valid JSON"),
        ('[\n{"text": "a", "label": []},\n\n{"label": []}]', "f:4: the record has no `text`"),
        (lines({"text": "Oslo", "label": [[0, 5, "X"]]}), "f:1: the span 0-5 is empty or lies out"),
        (lines({"text": "Oslo", "label": ["positive"]}), "f:1: 'positive' is no span"),
        (
            lines(
                {"text": "Oslo Zoo", "spans": [{"start": 0, "end": 4, "text": "Zoo", "label": "X"}]}
            ),
            "f:1: the span 0-4 covers 'Oslo', not 'Zoo'",
        ),
        (lines({"text": "\ud83d", "label": []}), "f:1: character 1 of the text is not valid"),
        (b"PK\x03\x04 cut off", "f is no XLSX workbook"),
        pytest.param('{"a": ' + "[" * 100_000, "f:1: .* nests too deeply", id="deep JSON"),
        pytest.param("[" * 101 + "a" + " b](x)" * 101, "nest more than 100 deep", id="deep spans"),
        pytest.param(
            lines({"text": "a" * (MOST_CHARACTERS + 1), "label": []}), "Split it", id="long"
        ),
    ],
)
def test_a_bad_file_gets_its_line_and_a_mend(tmp_path, content, message):
    with pytest.raises(HardshotError, match=message):
        read(saved(tmp_path, content))


keys = st.sampled_from(
    [
        *(
            "text",
            "tokens",
            "label",
            "entities",
            "spans",
            "ner_tags",
            "data",
            "annotations",
            "result",
        ),
        *("value", "start", "end", "labels", "type", "paragraphs", "sentences", "answer"),
    ]
)
values = st.recursive(
    st.sampled_from([None, True, 0, 2, 1.5, "", "O", "a b", "labels"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=4),
    max_leaves=12,
)


@given(st.lists(st.dictionaries(keys, values, max_size=4), min_size=20, max_size=20))
def test_any_record_is_read_rightly_or_refused_plainly(candidates):
    for record in candidates:
        try:
            examples = as_examples([record])
        except HardshotError:
            continue
        assert all(x.text[e.start : e.end] == e.text != "" for x in examples for e in x.entities)


@given(st.lists(sentences(), min_size=1, max_size=3))
def test_what_is_written_reads_back(tmp_path_factory, drawn):
    examples = list(map(example_from_words, drawn))
    for target in ("jsonl", "doccano", "label-studio", "conll"):
        path = saved(tmp_path_factory.getbasetemp(), "".join(written(examples, target)))
        assert [(e.text, e.entities) for e in read(path)] == [
            (e.text, e.entities) for e in examples
        ]


def test_convert_reads_standard_input_and_writes_no_scores():
    assert records(hardshot("convert", "-", stdin="to [Malmö](city)".encode())) == [
        {"text": "to Malmö", "entities": [{"start": 3, "end": 8, "label": "city", "text": "Malmö"}]}
    ]
    assert refusal("convert", "-", stdin="to Oslo](x)").startswith("standard input:1: broken")


@pytest.mark.parametrize(
    ("name", "content", "line"),
    [
        ("a.conll", "to O\nRome B-LOC\n\nto O\nRome B-ORG\n", 4),
        ("a.txt", "to [Rome](LOC)\nto [Rome](LOC)\nto [Rome](ORG)\n", 3),
        ("a.csv", "word,tag\nRome,B-LOC\n\nRome,B-ORG\n", 4),
        (
            "a.jsonl",
            '{"tokens": ["Rome"], "tags": ["B-LOC"]}\n{"tokens": ["Rome"], "tags": ["O"]}\n',
            2,
        ),
    ],
)
def test_a_text_labelled_two_ways_is_warned_of_once_by_file_and_line(
    tmp_path, capsys, name, content, line
):
    (path := tmp_path / name).write_text(content)
    assert as_examples(examples := read(path)) == examples
    [warning] = capsys.readouterr().err.splitlines()
    assert "come again" in warning
    assert warning.endswith(f": 1, first at {path}:{line}.")


def test_a_list_that_labels_a_text_two_ways_is_warned_of_by_position(capsys):
    assert len(as_examples(iter(["to [Rome](LOC)", "to [Rome](ORG)"]))) == 2
    assert "first at examples:2." in capsys.readouterr().err
