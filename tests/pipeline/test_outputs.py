import csv
import html
import json
import re
from xml.etree import ElementTree

import pyarrow.parquet as pq
import pytest
from seqeval.metrics import f1_score
from seqeval.scheme import IOB2

from hardshot.attacks.conditions import CONDITIONS
from hardshot.corpus.parquet import spans_from_rows
from hardshot.corpus.tags import tags_from_spans
from hardshot.experiment.predictions import PREDICTIONS
from workspace import HOSTILE


@pytest.mark.parametrize("mode", [{}, {"mode": "strict", "scheme": IOB2}])
def test_metrics_equal_seqeval_on_the_predictions(finished, mode):
    rows = PREDICTIONS.read(finished.root / "data/predictions/trip/simbert.parquet")

    def seqeval(chosen):
        gold, guess = (
            [tags_from_spans(spans_from_rows(row[side]), 20) for row in chosen]
            for side in ("gold", "predicted")
        )
        return 100 * f1_score(gold, guess, zero_division=0, **mode)

    for condition in CONDITIONS:
        cell = finished.metrics()["trip"]["1-shot"]["simbert"][condition]
        mine = [row for row in rows if row["condition"] == condition]
        episodes = [seqeval([row for row in mine if row["number"] == n]) for n in range(3)]
        assert cell["pooled_f1"] == pytest.approx(seqeval(mine), abs=0.006)
        assert cell["f1"] == pytest.approx(sum(episodes) / 3, abs=0.006)
    assert finished.metrics()["trip"]["1-shot"]["simbert"]["clean"]["f1"] > 0
    assert finished.metrics()["mode"] == "conlleval"


def test_artifacts_carry_a_version_and_no_machine_path(finished):
    for name in finished.artifacts():
        path = finished.root / name
        assert str(finished.root).encode() not in path.read_bytes()
        if path.suffix == ".parquet":
            assert pq.read_schema(path).metadata[b"hardshot.version"] == b"1"


def test_the_graph_has_every_stage(workspace):
    stages = set(re.findall(r'"([a-z]+)[@"-]', workspace.run("dvc", "dag", "--dot")))
    assert stages == {
        *("fingerprint", "download", "episodes", "attack", "augment"),
        *("train", "finetune", "evaluate", "report"),
    }


def test_the_table_shows_f1_and_names_the_report(workspace):
    output = workspace.run("hardshot", "table")
    row = next(line for line in output.splitlines() if "simbert" in line).split()
    cells = workspace.metrics()["trip"]["1-shot"]["simbert"]
    expected = [cells[condition]["f1"] for condition in CONDITIONS]
    assert list(map(float, row[2:])) == pytest.approx(expected, abs=0.06)
    assert "Report: reports/report.html" in output


def test_recording_twice_keeps_one_row_a_cell(workspace):
    workspace.run("hardshot", "record")
    workspace.run("hardshot", "record")
    with (workspace.root / "reports/results.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert len(rows) == 2 * len(CONDITIONS)
    head = workspace.run("git", "rev-parse", "HEAD")
    for row in rows:
        cell = workspace.metrics()["trip"]["1-shot"][row["method"]][row["condition"]]
        assert float(row["f1"]) == cell["f1"]
        assert head.startswith(row["commit"])
        assert float(row["seconds_per_episode"]) >= 0
    assert len({row["episodes_hash"] for row in rows}) == len(CONDITIONS)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"methods.aal.adapt.stpes": 3}, "methods.aal.adapt: unknown key 'stpes'. Did you mean"),
        ({"checkpoints.aal.train.gamma": 2}, "checkpoints.aal.train.gamma: Input should be less"),
        ({"run.encoder": "nobody/nothing"}, "'nobody/nothing' is not a folder, is not cached"),
        ({"run.shots": [500]}, "Cannot draw 500-shot episodes from toy/trip"),
    ],
)
def test_bad_input_stops_the_run_before_long_work(workspace, changes, message):
    workspace.set(changes)
    output = workspace.run("dvc", "repro", fails=True)
    assert message in output
    assert "expect about" not in output
    assert not list(workspace.root.rglob("*.partial"))


def test_the_page_is_whole_and_offline_and_names_stay_text(finished):
    page = (finished.root / "reports/report.html").read_text()
    assert "<script" not in page
    assert html.escape(HOSTILE) in page
    assert all(
        link.startswith(("data:", "#")) for link in re.findall(r'(?:src|href)="(.*?)"', page)
    )
    for heading in ("Paired tests", "By type", "Attacked sentences", "Learning curves", "Versions"):
        assert f"<h3>{heading}</h3>" in page
    assert re.search(r"<th>finetune<td>2<td>\d", page)

    drawing = ElementTree.parse(finished.root / "reports/figures/trip-aal-mentions.svg")
    assert {HOSTILE, "clean", "attacked"} <= set(drawing.getroot().itertext())
    assert (finished.root / "reports/figures/trip-aal-attention.svg").exists()
    with (finished.root / "reports/tables/by-type.csv").open() as file:
        assert {row["label"] for row in csv.DictReader(file)} == {f"'{HOSTILE}", "day"}
    latex = (finished.root / "reports/tables/by-type.tex").read_text()
    assert r"=\textless{}script\textgreater{}a\textbar{}b\%" in latex


def test_dvc_plots_shows_the_figures_and_f1(workspace):
    plots = json.loads(workspace.run("dvc", "plots", "show", "--json", "--out", "dvc_plots"))
    assert not plots.get("errors")
    assert "reports/figures/trip-1-shot.svg" in plots["data"]
    points = plots["data"]["F1"][0]["content"]["data"]["values"]
    cells = workspace.metrics()["trip"]["1-shot"]
    assert len(points) == 2 * len(CONDITIONS)
    for point in points:
        expected = cells[point["method"]][point["condition"]]["f1"]
        assert float(point["f1"]) == pytest.approx(expected, abs=0.006)


def test_compare_owns_up_to_one_seed_and_names_an_unknown_revision(workspace):
    assert "training noise is not counted" in workspace.run("hardshot", "compare", "HEAD", "HEAD")
    output = workspace.run("hardshot", "compare", "nowhere", fails=True)
    assert "'nowhere' is neither a commit nor an experiment" in output
