import shutil
from pathlib import Path

import pytest

from hardshot.corpus.catalogue import read_catalogue
from hardshot.errors import HardshotError
from hardshot.experiment import layout
from hardshot.experiment.checks import check_method
from hardshot.experiment.imports import code_hashes
from hardshot.experiment.params import read_params
from hardshot.experiment.presets import apply_preset
from workspace import PROJECT, Workspace

PRESETS = sorted(path.stem for path in (PROJECT / layout.PRESETS).glob("*.yaml"))


@pytest.fixture
def here(tmp_path, monkeypatch):
    shutil.copy(PROJECT / "params.yaml", tmp_path)
    shutil.copytree(PROJECT / "pipeline", tmp_path / "pipeline")
    monkeypatch.chdir(tmp_path)
    apply_preset("starter")
    return Workspace(tmp_path)


def test_a_rate_with_no_point_is_a_float(here):
    here.edit("params.yaml", "head_lr: 1.0e-3", "head_lr: 3e-5")
    assert read_params(layout.PARAMS).checkpoints["aal"].train["head_lr"] == 0.00003


def test_like_inherits_all_but_what_it_changes(here):
    checkpoints = read_params(layout.PARAMS).checkpoints
    ablation = checkpoints["aal-no-base-prototypes"]
    assert ablation.train == checkpoints["aal"].train | {"base_prototypes": False}
    assert ablation.augmenter == checkpoints["aal"].augmenter
    assert checkpoints["aal-no-prompts"].augmenter is None


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"attack.max_querys": 5}, "attack: unknown key 'max_querys'. Did you mean 'max_queries'"),
        ({"atack": {}}, "Did you mean 'attack'"),
        ({"attack.max_changed": 40}, "attack.max_changed: Input should be less .* but it is 40"),
        ({"run.methods": ["AAL"]}, "run.methods: unknown method 'AAL'. Did you mean 'aal'"),
        ({"run.seeds": [1, 1]}, "run.seeds: list at least one value, and none twice"),
        ({"run.folds": ["a; rm"]}, "run.folds.0: String should match"),
        ({"methods.aal.like": "aal-domain"}, "goes in a circle"),
        ({"folds.travel.validation": "starter/travel"}, "is the target"),
        ({"run.shots": ["all"]}, "`all` needs a support domain, and folds.travel has none"),
        ({"folds.travel.support": "starter/jobs"}, "is the support"),
        ({"augmenters.prompts.masked_lm": "x"}, "Prompts is not trained"),
        ({"methods.aal.augmenter": "slc", "augmenters.slc.masked_lm": None}, "needs a masked_lm"),
        ({"methods.aal.augmenter": "melm", "augmenters.slc.train.stpes": 1}, "mean 'steps'"),
        ({"checkpoints.aal.train.lr": -1}, "checkpoints.aal.train.lr: Input should be greater"),
        ({"augmenters.prompts.options.pol": 1}, "Did you mean 'pool'"),
        ({"methods.aal.model": "hardshot.methods.simbert:SimBERT"}, "cannot use a checkpoint"),
        ({"checkpoints.aal.model": "hardshot.methods.aal:Aal"}, "Did you mean 'AAL'"),
    ],
)
def test_bad_settings_name_their_place_and_mend(here, changes, message):
    here.set(changes)
    with pytest.raises(HardshotError, match=message):
        check_method(read_params(layout.PARAMS), "aal")


def test_broken_yaml_names_its_line(here):
    layout.PARAMS.write_text("run:\n  seeds: [1]\n  seeds: [2]\n")
    with pytest.raises(HardshotError, match=r"params\.yaml:3: not valid YAML"):
        read_params(layout.PARAMS)


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_is_valid_and_leaves_no_trace_in_the_next(here, preset):
    here.edit("params.yaml", "methods:\n", "methods:\n  mine: {like: aal}  # Kept.\n")
    before = read_params(layout.PARAMS)
    apply_preset(preset)
    params, catalogue = read_params(layout.PARAMS), read_catalogue(PROJECT / layout.CATALOGUE)
    assert params.preset == preset
    for method in params.methods:
        check_method(params, method)
    known = {f"{name}/{file.domain}" for name, entry in catalogue.items() for file in entry.files}
    assert all(known >= set(params.folds[fold].domains) for fold in params.run.folds)

    apply_preset("starter")
    assert read_params(layout.PARAMS) == before
    assert "# Kept." in layout.PARAMS.read_text()


def test_a_misspelt_preset_is_mended(here):
    with pytest.raises(HardshotError, match="Did you mean 'snips-quick'"):
        apply_preset("snips-quik")


def test_the_fingerprint_follows_every_kind_of_import(here, monkeypatch):
    Path("plug").mkdir()
    for name, text in {
        "plug/__init__.py": "",
        "plug/main.py": "from . import near\ndef lazy():\n    import beside, numpy, json",
        "plug/near.py": "from hardshot.errors import HardshotError",
        "plug/unused.py": "",
        "beside.py": "",
    }.items():
        Path(name).write_text(text)
    monkeypatch.syspath_prepend(here.root)
    assert set(code_hashes("plug.main")) == {
        *("plug", "plug.main", "plug.near", "beside", "hardshot", "hardshot.errors", "numpy")
    }
