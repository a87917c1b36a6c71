"""The store of trained models, each known by a hash of all that goes into it.

Stages that need the same one get links to one set of files, so it is trained once.
"""

import json
import os
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path

from filelock import FileLock

from hardshot.experiment import layout
from hardshot.files import read_text, remove, staged, write_text
from hardshot.progress import say

_STORE = layout.SCRATCH / "checkpoints"
_KEYS = "keys.json"


def provide(
    output: Path, keys: Mapping[str, str], train: Callable[[str, Path, Path], None]
) -> None:
    """Fill `output` with a folder for each name in `keys`.

    Where the store lacks one, `train` is given its name, the folder to write, and a file for
    the state to resume from.
    """
    _STORE.mkdir(parents=True, exist_ok=True)
    for name, key in keys.items():
        with FileLock(_STORE / f"{key}.lock"):
            if (_STORE / key).exists() or _adopt(key):
                say(f"{name}: reusing a checkpoint that was trained in the same way.")
            else:
                train(name, _STORE / key, state_file := _STORE / f"{key}.safetensors")
                remove(state_file)

    with staged(output) as folder:
        for name, key in keys.items():
            shutil.copytree(_STORE / key, folder / name, copy_function=_link)
        write_text(folder / _KEYS, json.dumps(keys, indent=1) + "\n")


def _adopt(key: str) -> bool:
    """Take the checkpoint from another stage's output, as after `dvc pull` or a clean-up."""
    for index in layout.MODELS.glob(f"*/*/{_KEYS}"):
        for name, other in json.loads(read_text(index)).items():
            if other == key and (index.parent / name).is_dir():
                with staged(_STORE / key) as copy:
                    shutil.copytree(index.parent / name, copy, copy_function=_link)
                return True
    return False


def _link(source: str, destination: str) -> None:
    try:
        os.link(source, destination)
    except OSError:  # Not every file system has hard links.
        shutil.copyfile(source, destination)
