"""SLC-DA under the whole-test-set protocol, on a user's own nested files."""

import json
import re

from hardshot.attacks.records import read_attacks
from hardshot.augment.store import VARIANTS
from hardshot.corpus.sentence import Sentence, Span, inner_spans
from tiny import toy_sentences
from workspace import Workspace


def write_nested(path, seed):
    """Write span JSON Lines in which each city lies within a route."""
    lines = []
    for sentence in toy_sentences("trip", 40, seed):
        routes = [Span(a - 1, b, "route") for a, b, label in sentence.spans if label == "city"]
        spans = Sentence.from_words(sentence.words, [*sentence.spans, *routes]).spans
        lines.append(
            json.dumps({"tokens": sentence.words, "entities": [s._asdict() for s in spans]})
        )
    path.write_text("\n".join(lines))


def test_both_taggers_and_both_augmenters_run_attacked_and_share_their_training(
    tmp_path, tiny_model
):
    workspace = Workspace.create(tmp_path / "workspace", tiny_model)
    root = workspace.root
    for seed, name in enumerate(["dev", "test"]):
        write_nested(root / f"data/{name}.jsonl", seed)
    files = [{"path": f"data/{d}.jsonl", "domain": d, "format": "jsonl"} for d in ("dev", "test")]
    workspace.edit(
        "data/catalogue.yaml", '{"toy"', f'{{"mine": {json.dumps({"files": files})}, "toy"'
    )
    workspace.set(
        {
            "run.methods": ["slc-da", "slc-da-mrc", "melm"],
            "run.conditions": ["clean", "attacked"],
            "run.shots": [2, "all"],
            "folds.trip.support": "mine/dev",
            "folds.trip.target": "mine/test",
            "episodes.target": 1,
            "episodes.source_sentences": 30,
            "episodes.test_sentences": 25,
            "methods.slc-da.adapt.overrides": {"day": ["tool"]},
        }
    )
    workspace.repro()
    said = workspace.output
    assert [said.count(f"Training {name}'s") for name in ("SLC", "MELM")] == [1, 1]
    assert said.count("Augmenting 4 support(s)") == 2
    assert (
        len(re.findall(r"CRFTagger is flat, and cannot learn \d+ spans of the target", said)) == 2
    )

    for shots in ("2-shot", "all-shot"):
        cell = workspace.metrics()["trip"][shots]["slc-da"]["clean"]
        assert cell["f1_low"] <= cell["f1"] <= cell["f1_high"]
    assert cell["inner_recall"] < cell["outer_recall"]
    assert cell["f1_low"] < cell["f1_high"]

    attacks = read_attacks(root / "data/attacks/trip.parquet")
    inner = [(a, span) for a in attacks for span in inner_spans(a.sentence.spans)]
    assert any(span in a.victim_before and span not in a.victim_after for a, span in inner)

    page = (root / "reports/report.html").read_text()
    assert "day (override)" in page
    assert "30 in the source" in page
    for method in ("slc-da", "melm"):
        swap = VARIANTS.read(root / f"data/variants/trip/{method}/target.parquet")[0]["swaps"][0]
        assert f"{swap['new']}<br>" in page.partition("<h3>Variants</h3>")[2]
        assert swap["lm_loss"] > 0

    workspace.set({"augmenters.melm.options.variants": 2})
    assert workspace.repro() - {"evaluate", "report"} == {
        "augment-target@trip-melm",
        "finetune@trip-melm",
    }
