"""What SLC and MELM share: a masked language model, tuned on the source and then on a support."""

import json
import random
from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, ClassVar

from pydantic import Field, NonNegativeInt, PositiveInt
from torch import Tensor

from hardshot.augment.variant import TrainedAugmenter, Variant
from hardshot.corpus.sentence import EntityType, Sentence
from hardshot.episodes.episode import EpisodeSet, distinct
from hardshot.files import read_versioned, staged, write_text
from hardshot.nn.device import Runtime
from hardshot.nn.lessons import BatchSchedule, Lessons, ReplaySchedule
from hardshot.nn.masked import MaskedModel
from hardshot.nn.optimiser import STEP_COST, Optimiser, fine_tune, working_copy
from hardshot.nn.spelling import Speller
from hardshot.nn.training import Trainer
from hardshot.progress import forecast, say
from hardshot.seeding import seeded
from hardshot.settings import Precision, Settings, validated

FORMAT_VERSION = 1
_CARD = "augmenter.json"
_STEPS_PER_SAVE = 50


class MaskedTraining(BatchSchedule):
    steps: NonNegativeInt = 100
    head_lr: float = Field(3e-5, ge=0)
    mask_chance: float = Field(0.7, gt=0, le=1)


class Tuning(ReplaySchedule):
    steps: NonNegativeInt = 20
    head_lr: float = Field(3e-5, ge=0)


class MaskedOptions(Settings):
    """`variants` is the most for a sentence, and `tune` the fine-tuning on each support."""

    variants: PositiveInt = 10
    tune: Tuning = Tuning()


class Rewriter:
    """A model and a set of types: a loss to learn from, and a way to write variants."""

    def __init__(self, model: MaskedModel, training: Any, types: Sequence[EntityType]) -> None:
        self.model, self.encoder, self.training = model, model.encoder, training
        self.table, self.device = self.encoder.table, self.encoder.runtime.device

    @abstractmethod
    def loss(self, sentences: Sequence[Sentence], rng: random.Random) -> Tensor:
        """Mask the entities of sentences, each of which has some, and score their recovery."""

    @abstractmethod
    def rewrite(
        self,
        support: Sequence[Sentence],
        options: Any,
        speller: Speller,
        rng: random.Random,
        skipped: Counter[str],
    ) -> list[Variant]:
        """Write the variants, and count in `skipped` what was left out."""

    def objective(self, lessons: Lessons[Sentence], seed: int) -> Callable[[int], Tensor]:
        return lambda step: self.loss(lessons.at(step), seeded(seed, "masks", step))


class MaskedAugmenter(TrainedAugmenter):
    Options: ClassVar[type[MaskedOptions]] = MaskedOptions
    Training: ClassVar[type[MaskedTraining]] = MaskedTraining
    rewriter: ClassVar[type[Rewriter]]

    @classmethod
    def runtime_key(cls, precision: Precision) -> str:
        return Runtime.detect(precision).key

    @classmethod
    def train(
        cls,
        model: str,
        training: Any,
        source: EpisodeSet,
        folder: Path,
        *,
        precision: Precision,
        seed: int,
        state_file: Path | None = None,
    ) -> None:
        network = MaskedModel.load(model, Runtime.detect(precision))
        lessons = Lessons(_with_entities(source.sentences), training, seed)
        size = sum(weight.nbytes for weight in network.parameters())
        seconds = _tuning_cost(lessons) * network.encoder.seconds_per_word()
        forecast(f"Training {cls.__name__}'s language model", seconds, 7 * size)

        optimiser = Optimiser(network, network.encoder, lessons.schedule, seed)
        loss_at = cls.rewriter(network, training, source.types).objective(lessons, seed)
        Trainer(optimiser, _STEPS_PER_SAVE, state_file).run(loss_at)
        card = {"format_version": FORMAT_VERSION, "train": training.model_dump(mode="json")}
        with staged(folder) as partial:
            network.save(partial)
            write_text(partial / _CARD, json.dumps(card, indent=2) + "\n")

    def load(self, folder: Path, source: EpisodeSet, precision: Precision) -> None:
        card = read_versioned(folder / _CARD, FORMAT_VERSION)
        training = validated(self.Training, card.get("train"), folder / _CARD, "train")
        self.take_up(str(folder), training, source, precision)

    def take_up(self, model: str, training: Any, source: EpisodeSet, precision: Precision) -> None:
        """Work from any masked language model, trained on a source or not."""
        self.training, self.source = training, source
        self.model = MaskedModel.load(model, Runtime.detect(precision))
        self.speller = Speller(self.model.encoder.table)

    def augment(
        self, support: Sequence[Sentence], types: Sequence[EntityType], *, seed: int
    ) -> list[Variant]:
        return self.generate(self.tuned(support, types, seed), support, seed)

    def tuned(
        self, support: Sequence[Sentence], types: Sequence[EntityType], seed: int
    ) -> Rewriter:
        """Fine-tune a copy of the model on the support, so that no other support feels it."""
        lessons = self._lessons(support, seed)
        model = working_copy(self.model) if lessons.schedule.steps else self.model
        rewriter = self.rewriter(model, self.training, [*self.source.types, *types])
        fine_tune(model, model.encoder, rewriter.objective(lessons, seed), lessons.schedule, seed)
        return rewriter

    def generate(self, rewriter: Rewriter, support: Sequence[Sentence], seed: int) -> list[Variant]:
        skipped: Counter[str] = Counter()
        sentences, rng = distinct(_with_entities(support)), seeded(seed, "variants")
        variants = rewriter.rewrite(sentences, self.options, self.speller, rng, skipped)
        counts = "; ".join(f"{what}: {count}" for what, count in sorted((+skipped).items()))
        say(f"{len(variants)} variants of {len(support)} sentences. Left out: {counts or 'none'}.")
        return variants

    def seconds(self, support: Sequence[Sentence]) -> float:
        words = sum(len(sentence.words) * self.passes(sentence) for sentence in support)
        cost = words + _tuning_cost(self._lessons(support, 0))
        return cost * self.model.encoder.seconds_per_word()

    @abstractmethod
    def passes(self, sentence: Sentence) -> float:
        """Estimate how often `rewrite` encodes a sentence."""

    def _lessons(self, support: Sequence[Sentence], seed: int) -> Lessons[Sentence]:
        source = _with_entities(self.source.sentences)
        return Lessons(_with_entities(support), self.options.tune, seed, source)


def _with_entities(sentences: Sequence[Sentence]) -> list[Sentence]:
    return [sentence for sentence in sentences if sentence.spans]


def _tuning_cost(lessons: Lessons[Sentence]) -> float:
    """Count words encoded. One more pass pays for SLC's unmasked sentence, or MELM's markers."""
    visits = lessons.visits[: lessons.schedule.steps * lessons.schedule.batch_size]
    return (STEP_COST + 1) * sum(len(sentence.words) for sentence in visits)
