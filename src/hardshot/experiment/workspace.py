"""Making a new workspace from the files that the package carries."""

import json
import shutil
import subprocess
from collections.abc import Sequence
from contextlib import chdir
from pathlib import Path

from hardshot.corpus.example import Example, example_from_words
from hardshot.corpus.segments import segments
from hardshot.episodes.samplers import Sampler
from hardshot.errors import HardshotError
from hardshot.experiment import layout
from hardshot.experiment.params import read_params
from hardshot.experiment.presets import apply_preset
from hardshot.files import read_text, remove, write_text
from hardshot.formats.write import written

# pyproject.toml puts the same files in the wheel.
FILES = (
    *("dvc.yaml", "params.yaml", "stages", "pipeline"),
    *("data/catalogue.yaml", "data/starter", "data/published"),
    *(".dvc/config", ".dvc/.gitignore", ".dvcignore", ".gitignore"),
)
_CORPUS = "data/mine.jsonl"
_README = """# A Hardshot workspace

Activate the environment that holds Hardshot, and work in this folder.

```sh
dvc repro                 # run what params.yaml asks for, and only what has changed
hardshot table            # F1 by method and condition; reports/report.html has the rest
python -m pipeline.ui     # or start runs from a browser
```

Commit after a run. `dvc exp run`, `dvc metrics diff` and `hardshot compare` work from commits.
"""


def create(folder: Path, examples: Sequence[Example] | None) -> None:
    """Make the workspace whole, or leave the folder as it was."""
    existed = folder.exists()
    if existed and (not folder.is_dir() or any(folder.iterdir())):
        raise HardshotError(f"{folder} is not empty. Name a new or empty folder.")
    if not shutil.which("git"):
        raise HardshotError("A workspace needs git. Install it.")
    try:
        _copy_files(folder)
        with chdir(folder):
            apply_preset("starter")
            if examples:
                _make_target(examples)
            write_text(Path("README.md"), _README)
            subprocess.run(["git", "init", "--quiet"], check=True)
    except BaseException:
        for path in list(folder.iterdir()) if existed else [folder]:
            remove(path)
        raise


def _copy_files(folder: Path) -> None:
    package = Path(__file__).parent.parent
    # An editable install has no copy of its own, and lies in the checkout.
    origin = package / "workspace" if (package / "workspace").is_dir() else package.parent.parent
    for name in FILES:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if (origin / name).is_dir():
            shutil.copytree(
                origin / name, folder / name, ignore=shutil.ignore_patterns("__pycache__")
            )
        else:
            shutil.copyfile(origin / name, folder / name)


def _make_target(examples: Sequence[Example]) -> None:
    """Add a fold with the starter corpus as its source, and the user's as its target."""
    sentences = [sentence for example in examples for sentence in segments(example)]
    write_text(Path(_CORPUS), "".join(written(list(map(example_from_words, sentences)), "jsonl")))
    entry = f"\nmine:\n  files:\n    - {{path: {_CORPUS}, domain: all, offsets: code-points}}\n"
    write_text(layout.CATALOGUE, read_text(layout.CATALOGUE) + entry)

    params = read_params(layout.PARAMS)
    starter = params.folds[params.run.folds[0]]
    fold = starter.model_dump(exclude_none=True) | {"benchmark": "mine", "target": "mine/all"}
    queries = min(params.episodes.queries, len({s.wording for s in sentences}) // 3 or 1)
    changes = [f"folds.mine={json.dumps(fold)}", "run.folds=[mine]", f"episodes.queries={queries}"]
    apply_preset(None, changes)
    # What the `episodes` stage would refuse is refused now.
    Sampler("your data", sentences, 1, read_params(layout.PARAMS).episodes).episode(0)
