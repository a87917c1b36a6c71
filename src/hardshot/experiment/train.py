"""The `train` stage: a method's checkpoint for each seed.

A checkpoint is known by a hash of all that goes into it. Methods and folds that need the same
one get links to one set of files, so it is trained once.
"""

import json
import os
import shutil
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow as pa
from filelock import FileLock

from hardshot.augment.store import VariantStore
from hardshot.corpus.parquet import Artifact
from hardshot.episodes.episode import EpisodeSet
from hardshot.experiment import layout
from hardshot.experiment.stage import Job
from hardshot.files import read_text, remove, staged, write_text
from hardshot.methods.base import Method, Task, count_words
from hardshot.methods.checkpoint import save_checkpoint
from hardshot.nn.device import Runtime
from hardshot.nn.encoder import Encoder
from hardshot.progress import forecast, say
from hardshot.seeding import digest, file_sha256, folder_digest
from hardshot.settings import Precision, import_class

CURVE = Artifact(
    "curve", 1, {"step": pa.int32(), "loss": pa.float64(), "validation_f1": pa.float64()}
)

_STORE = layout.SCRATCH / "checkpoints"
_KEYS = "keys.json"
# A saved state holds the weights, the best weights and AdamW's two moments. While it is
# replaced there are two of it.
_COPIES_IN_STATES = 8


class TrainJob(Job):
    fold: str
    method: str
    seeds: tuple[int, ...]
    precision: Precision
    model: str
    encoder: str
    train: dict[str, Any]


def train(job: TrainJob) -> None:
    runtime = Runtime.detect(job.precision)
    recipe = [
        job.model_dump(exclude={"fold", "method", "seeds", "precision"}),
        runtime.key,
        [folder_digest(layout.EPISODES / job.fold / split) for split in ("source", "validation")],
        file_sha256(layout.variants(job.fold, job.method, "source")),
    ]
    keys = {seed: digest(recipe, seed) for seed in job.seeds}
    _STORE.mkdir(parents=True, exist_ok=True)
    for number, (seed, key) in enumerate(keys.items()):
        with FileLock(_STORE / f"{key}.lock"):
            if (_STORE / key).exists() or _adopt(key):
                say(f"Seed {seed}: reusing a checkpoint that was trained in the same way.")
            else:
                _train_seed(job, runtime, seed, _STORE / key, len(keys) - number)

    with staged(layout.MODELS / job.fold / job.method) as folder:
        names = {layout.checkpoint(job.fold, job.method, s).name: key for s, key in keys.items()}
        for name, key in names.items():
            shutil.copytree(_STORE / key, folder / name, copy_function=_link)
        write_text(folder / _KEYS, json.dumps(names, indent=1) + "\n")


def _train_seed(job: TrainJob, runtime: Runtime, seed: int, folder: Path, seeds_left: int) -> None:
    kind, encoder = import_class(job.model, Method), Encoder.load(job.encoder, runtime)
    method: Method = kind(encoder, kind.Training(**job.train), kind.Adaptation(), seed=seed)
    variants = VariantStore(layout.variants(job.fold, job.method, "source"))
    source, validation = (_tasks(job.fold, split, variants) for split in ("source", "validation"))

    typical = sorted(source, key=lambda task: count_words(task.support))[len(source) // 2]
    cost = method.training_cost(typical, validation)
    size = sum(weight.nbytes for weight in method.network.parameters())
    forecast(
        f"Training {job.method}, {seeds_left} seed(s) to go",
        seeds_left * cost * encoder.seconds_per_word(),
        size * (seeds_left + _COPIES_IN_STATES * bool(cost)),
    )

    state_file = folder.with_suffix(".safetensors")
    curve = method.train(source, validation, seed=seed, state_file=state_file)
    with staged(folder) as unfinished:
        save_checkpoint(method, unfinished)
        CURVE.write(unfinished / "curve.parquet", (point._asdict() for point in curve))
    remove(state_file)


def _tasks(fold: str, split: str, variants: VariantStore) -> list[Task]:
    found = EpisodeSet.read(layout.EPISODES / fold / split)
    return [
        Task(e.support, e.query, found.types_of(e), partial(variants.of, e)) for e in found.episodes
    ]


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
