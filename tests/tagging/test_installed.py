"""The wheel, installed outside the checkout, and the workspace that `init` makes."""

import json
import os
import subprocess
import sys
import sysconfig
import venv

import pytest

from cli import hardshot, refusal
from workspace import PROJECT, Workspace


@pytest.fixture
def installed(tmp_path):
    """Give a folder to work in, with an environment that borrows only the dependencies."""
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=PROJECT, check=True)
    venv.create(home := tmp_path / "environment")
    pip = [sys.executable, "-m", "pip", "--python", home / "bin/python", "install", "--quiet"]
    subprocess.run([*pip, "--no-deps", "--no-index", *tmp_path.glob("*.whl")], check=True)
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))

    place = Workspace(tmp_path)
    place.env |= {"PYTHONPATH": "", "PATH": f"{home / 'bin'}{os.pathsep}{place.env['PATH']}"}
    assert str(packages) in place.run("python", "-c", "import hardshot; print(hardshot.__file__)")
    return place


def test_the_wheel_fits_predicts_and_compares_methods(installed, examples, tiny_model):
    (installed.root / "mine.txt").write_text("\n".join(examples))
    options = "--method", "simbert", "--encoder", tiny_model
    installed.run("hardshot", "fit", "mine.txt", "-o", "tagger", *options)
    (installed.root / "new.txt").write_text("please bring oslo")
    installed.run("hardshot", "predict", "tagger", "new.txt", "-o", "found.jsonl")
    (entity,) = json.loads((installed.root / "found.jsonl").read_text())["entities"]
    assert (entity["text"], entity["label"]) == ("oslo", "city")

    installed.run("hardshot", "init", "workspace", "--data", "mine.txt")
    installed.root /= "workspace"
    installed.set(
        {"run.methods": ["simbert"], "run.conditions": ["clean"], "run.encoder": tiny_model}
    )
    installed.repro()
    assert installed.metrics()["mine"]["1-shot"]["simbert"]["clean"]["f1"] > 0
    assert (installed.root / "reports/report.html").is_file()
    assert "--preset" in installed.run("python", "-m", "pipeline.cli", "--help")


def test_init_makes_a_whole_workspace_or_nothing(tmp_path):
    assert "add sentences" in refusal("init", tmp_path / "new", "--data", "-", stdin="[a](b)")
    assert not list(tmp_path.iterdir())

    hardshot("init", tmp_path)
    params = (tmp_path / "params.yaml").read_text()
    assert "preset: starter" in params
    assert (tmp_path / ".git").is_dir()
    assert "is not empty" in refusal("init", tmp_path)
    assert (tmp_path / "params.yaml").read_text() == params
