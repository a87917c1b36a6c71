"""The `train` stage: a method's checkpoint for each seed."""

from functools import partial
from pathlib import Path
from typing import Any

from hardshot.augment.store import VariantStore
from hardshot.episodes.episode import EpisodeSet
from hardshot.experiment import layout
from hardshot.experiment.checkpoints import provide
from hardshot.experiment.predictions import CURVES
from hardshot.experiment.stage import Job
from hardshot.files import staged
from hardshot.methods.base import Method, Source, Task
from hardshot.methods.checkpoint import save_checkpoint
from hardshot.nn.device import Runtime
from hardshot.nn.encoder import Encoder
from hardshot.progress import forecast
from hardshot.seeding import digest, file_sha256, folder_digest
from hardshot.settings import Precision, import_class

_CURVE = "curve.parquet"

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
    seeds = {layout.checkpoint(job.fold, job.method, seed).name: seed for seed in job.seeds}
    provide(
        output := layout.MODELS / job.fold / job.method,
        {name: digest(recipe, seed) for name, seed in seeds.items()},
        lambda name, folder, state: _train_seed(job, runtime, seeds[name], folder, state),
    )
    CURVES.write(
        layout.curves(job.fold, job.method),
        (row for name in seeds for row in CURVES.read(output / name / _CURVE)),
    )


def _train_seed(job: TrainJob, runtime: Runtime, seed: int, folder: Path, state_file: Path) -> None:
    variants = VariantStore(layout.variants(job.fold, job.method, "source"))
    found, held_out = (
        EpisodeSet.read(layout.EPISODES / job.fold / s) for s in ("source", "validation")
    )
    source, validation = (
        Source(_tasks(found, variants), found.sentences),
        _tasks(held_out, variants),
    )
    kind, encoder = import_class(job.model, Method), Encoder.load(job.encoder, runtime)
    method: Method = kind(
        encoder, kind.Training(**job.train), kind.Adaptation(), source_types=found.types, seed=seed
    )
    method.note_overlaps("source", found.sentences)

    cost = method.training_cost(source, validation)
    size = sum(weight.nbytes for weight in method.network.parameters())
    seeds_left = len(job.seeds) - job.seeds.index(seed)
    forecast(
        f"Training {job.method}, {seeds_left} seed(s) to go",
        seeds_left * cost * encoder.seconds_per_word(),
        size * (seeds_left + _COPIES_IN_STATES * bool(cost)),
    )

    curve = method.train(source, validation, seed=seed, state_file=state_file)
    with staged(folder) as unfinished:
        save_checkpoint(method, unfinished)
        CURVES.write(unfinished / _CURVE, ({"seed": seed, **point._asdict()} for point in curve))


def _tasks(found: EpisodeSet, variants: VariantStore) -> list[Task]:
    return [
        Task(e.support, e.query, found.types_of(e), partial(variants.of, e)) for e in found.episodes
    ]
