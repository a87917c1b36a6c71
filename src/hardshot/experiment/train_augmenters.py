"""The `train-augmenters` stage: the source-trained models of a method's augmenters, if any."""

from pathlib import Path
from typing import Any

from hardshot.augment.variant import TrainedAugmenter
from hardshot.episodes.episode import EpisodeSet
from hardshot.experiment import layout
from hardshot.experiment.checkpoints import provide
from hardshot.experiment.imports import code_hashes
from hardshot.experiment.stage import Job
from hardshot.seeding import digest, folder_digest
from hardshot.settings import Precision, Settings, import_class


class _Recipe(Settings):
    model: str
    masked_lm: str
    train: dict[str, Any]
    precision: Precision
    seed: int


class TrainAugmentersJob(Job):
    fold: str
    method: str
    sides: dict[str, _Recipe]


def train_augmenters(job: TrainAugmentersJob) -> None:
    source = layout.EPISODES / job.fold / "source"

    def key(recipe: _Recipe) -> str:
        # The job's own hashes cover both sides, and so would keep methods from sharing one.
        code = code_hashes(__name__, recipe.model.partition(":")[0])
        runtime = import_class(recipe.model, TrainedAugmenter).runtime_key(recipe.precision)
        revision = job.fingerprint["models"][recipe.masked_lm]
        settings = recipe.model_dump(exclude={"precision"})
        return digest(settings, code, runtime, revision, folder_digest(source))

    def train(side: str, folder: Path, state_file: Path) -> None:
        recipe = job.sides[side]
        kind = import_class(recipe.model, TrainedAugmenter)
        kind.train(
            recipe.masked_lm,
            kind.Training(**recipe.train),
            EpisodeSet.read(source),
            folder,
            precision=recipe.precision,
            seed=recipe.seed,
            state_file=state_file,
        )

    keys = {side: key(recipe) for side, recipe in job.sides.items()}
    provide(layout.augmenters(job.fold, job.method), keys, train)
