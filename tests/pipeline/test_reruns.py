"""Exactly what changed reruns."""

import json

import pytest

from tiny import save_tiny_model

RESULTS = {"evaluate", "report"}


def test_nothing_reruns_when_only_bytecode_comments_or_the_environment_change(workspace):
    workspace.run("python", "-c", "import hardshot.methods.aal, stages.train")
    assert list(workspace.root.glob("src/**/*.pyc"))
    workspace.edit("params.yaml", "preset:", "# A remark.\npreset:")
    workspace.env |= {"OMP_NUM_THREADS": "2", "HARDSHOT_MIRROR": "elsewhere"}
    status = json.loads(workspace.run("dvc", "status", "--json"))
    assert status == {"fingerprint": ["always changed"]}
    assert workspace.repro() == set()


def test_an_attack_setting_reruns_no_training_and_switching_back_restores(workspace):
    before = workspace.artifacts()
    workspace.set({"attack.max_changed": 0.2})
    cells = {f"{s}@trip-{m}" for s in ("augment-target", "finetune") for m in ("aal", "simbert")}
    assert workspace.repro() == {"attack@trip", *cells, *RESULTS}
    assert "trip.attack.attacked.words_changed" in workspace.run("dvc", "metrics", "diff")
    assert "attack.max_changed" in workspace.run("dvc", "params", "diff")
    compared = workspace.run("hardshot", "compare", "HEAD", fails=True)
    assert "Refused to compare trip 1-shot aal attacked, " in compared
    assert compared.count("within noise") == 2, "the clean figures can still be compared"

    workspace.set({"attack.max_changed": 0.4})
    # DVC never restores a stage whose outputs git tracks.
    assert workspace.repro() == {"evaluate"}
    assert workspace.artifacts() == before
    assert not workspace.run("dvc", "metrics", "diff").strip()


def test_a_new_metric_reruns_evaluate_and_report(workspace):
    workspace.edit(
        "src/hardshot/experiment/evaluate.py", '"pooled_f1")', '"pooled_f1", "pooled_recall")'
    )
    assert workspace.repro() == RESULTS
    assert "pooled_recall" in workspace.metrics()["trip"]["1-shot"]["aal"]["clean"]


def test_a_methods_entry_reruns_that_method_in_an_experiment(workspace):
    output = workspace.run("dvc", "exp", "run", "-S", "methods.aal.adapt.steps=0")
    ran = {line.split("'")[1] for line in output.splitlines() if "Running stage" in line}
    assert ran == {"fingerprint", "finetune@trip-aal", *RESULTS}
    changed = workspace.run("dvc", "metrics", "diff")
    assert "trip.1-shot.aal.clean.f1" in changed
    assert "simbert" not in changed

    name = workspace.run("dvc", "exp", "list", "--name-only").split()[0]
    rows = [
        line.split() for line in workspace.run("hardshot", "compare", "HEAD", name).splitlines()
    ]
    changes = {row[2]: row[4:7] for row in rows if row[3:4] == ["clean"]}
    f1 = workspace.metrics()["trip"]["1-shot"]["aal"]["clean"]["f1"]
    assert float(changes["aal"][1]) == pytest.approx(f1, abs=0.06)
    assert float(changes["aal"][2]) != 0
    assert float(changes["simbert"][2]) == 0


def test_a_methods_file_reruns_that_method_and_reuses_no_old_unit(workspace):
    workspace.edit("src/hardshot/methods/simbert.py", 'free("BIO"', 'free("IO"')
    assert workspace.repro() - RESULTS == {"train@trip-simbert", "finetune@trip-simbert"}
    assert "eusing" not in workspace.output


def test_a_training_helper_reruns_training_and_later_stages_only(workspace):
    workspace.edit("src/hardshot/nn/optimiser.py", "fused=True", "fused=True, betas=(0.1, 0.2)")
    cells = {f"{s}@trip-{m}" for s in ("train", "finetune") for m in ("aal", "simbert")}
    assert workspace.repro() == cells | RESULTS


def test_a_local_models_files_rerun_what_uses_them(workspace):
    save_tiny_model(workspace.root / "other")
    workspace.set({"checkpoints.simbert.encoder": "other"})
    workspace.repro("train@trip-simbert")
    save_tiny_model(workspace.root / "other", seed=1)
    assert workspace.repro("train@trip-simbert", "train@trip-aal") == {"train@trip-simbert"}


def test_methods_share_a_checkpoint_even_after_a_clean_up(workspace):
    workspace.set({"run.methods": ["aal", "nnshot", "structshot"]})
    assert not any("aal" in stage for stage in workspace.repro())
    assert workspace.output.count("Training ") == 1

    workspace.run("hardshot", "clean", "--yes")
    assert not (workspace.root / ".scratch").exists()
    kept = {path.name for path in (workspace.root / "models/trip").iterdir()}
    assert {name.partition(".")[0] for name in kept} == {"aal", "nnshot", "structshot"}
    assert workspace.repro() <= RESULTS

    workspace.set({"run.methods": ["aal", "aal-domain"]})
    workspace.repro("train@trip-aal-domain")
    assert "reusing a checkpoint" in workspace.output


def test_more_episodes_cost_only_the_new_ones(workspace):
    workspace.set({"episodes.target": 4})
    assert "train@trip-simbert" not in workspace.repro("finetune@trip-simbert")
    assert "Reusing 6 of 8 finished units" in workspace.output
