"""The interface that every method has, and the source training that most of them share."""

import itertools
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any, ClassVar

import torch
from torch import Tensor, nn

from hardshot.augment.variant import Variant
from hardshot.corpus.sentence import EntityType, Sentence
from hardshot.nn.encoder import Encoder
from hardshot.nn.optimiser import Optimiser
from hardshot.nn.predictor import Predictor
from hardshot.nn.training import CurvePoint, Trainer, TrainingSchedule
from hardshot.scoring.counts import match, total
from hardshot.seeding import derive_seed, seeded
from hardshot.settings import Settings


@dataclass(frozen=True)
class Task:
    """A source or validation episode, with its types and a way to get its support's variants."""

    support: Sequence[Sentence]
    query: Sequence[Sentence]
    types: Sequence[EntityType]
    variants: Callable[[], Sequence[Variant]] = tuple


class Method(ABC):
    """A few-shot tagger. Its `network`, `encoder` and `training` settings are the checkpoint.

    `Training` declares a checkpoint's `train` settings in params.yaml, and `Adaptation` a
    method's `adapt` settings.
    """

    Training: ClassVar[type[Settings]] = Settings
    Adaptation: ClassVar[type[Settings]] = Settings

    def __init__(self, encoder: Encoder, training: Any, adaptation: Any, *, seed: int = 0) -> None:
        self.encoder, self.training, self.adaptation = encoder, training, adaptation
        self.device = encoder.runtime.device
        torch.manual_seed(derive_seed(seed, "heads"))
        self.network: Any = self.build().to(self.device).eval()

    def build(self) -> nn.Module:
        """Give the module that holds the encoder, as `encoder`, and any heads."""
        return nn.ModuleDict({"encoder": self.encoder})

    def train(
        self,
        source: Sequence[Task],
        validation: Sequence[Task],
        *,
        seed: int,
        state_file: Path | None = None,
    ) -> list[CurvePoint]:
        """Make this the checkpoint, and give its learning curve. `state_file` allows a resume."""
        return []

    @abstractmethod
    def adapt(
        self,
        support: Sequence[Sentence],
        types: Sequence[EntityType],
        variants: Sequence[Variant] = (),
        source: Sequence[Sentence] | None = None,
        *,
        seed: int = 0,
    ) -> Predictor:
        """Give a predictor for `types`, and leave the checkpoint as it was."""

    def training_cost(self, typical: Task, validation: Sequence[Task]) -> float:
        """Estimate `train`, in words encoded, from a typical source episode."""
        return 0

    def adaptation_cost(self, task: Task) -> float:
        """Estimate `adapt`, in words encoded."""
        return count_words(task.support)


class TrainedMethod(Method):
    """A method that takes gradient steps on the source, and keeps its best validated weights."""

    Training: ClassVar[type[TrainingSchedule]] = TrainingSchedule

    @abstractmethod
    def objective(
        self, source: Sequence[Task], seed: int
    ) -> tuple[nn.Module, Callable[[int], Tensor]]:
        """Prepare every step's batch. Give the module to train, and the loss at a step."""

    def validation_predictor(self, task: Task) -> Predictor:
        """Adapt in a way that no `adapt` setting changes, since methods share checkpoints."""
        return self.adapt(task.support, task.types, task.variants())

    def train(
        self,
        source: Sequence[Task],
        validation: Sequence[Task],
        *,
        seed: int,
        state_file: Path | None = None,
    ) -> list[CurvePoint]:
        torch.manual_seed(derive_seed(seed, "objective"))
        module, loss_at = self.objective(source, seed)
        optimiser = Optimiser(module, self.encoder, self.training, seed)
        trainer = Trainer(optimiser, self.training.validate_every, state_file)
        return trainer.run(loss_at, lambda: 100 * fmean(map(self._validation_f1, validation)))

    def training_cost(self, typical: Task, validation: Sequence[Task]) -> float:
        checks = self.training.steps / self.training.validate_every
        checked = sum(count_words([*task.support, *task.query]) for task in validation)
        return float(
            STEP_COST * self.training.steps * self.words_per_step(typical) + checks * checked
        )

    def words_per_step(self, task: Task) -> float:
        return count_words([*task.support, *task.query])

    def visits(self, n_items: int, seed: int, *, per_step: int = 1) -> list[int]:
        """Give the item of each visit: shuffled passes over all the items."""
        rng = seeded(seed, "order")
        passes = (rng.sample(range(n_items), n_items) for _ in itertools.count())
        visits = itertools.chain.from_iterable(passes)
        return list(itertools.islice(visits, self.training.steps * per_step))

    def _validation_f1(self, task: Task) -> float:
        found = self.validation_predictor(task).predict([s.words for s in task.query])
        pairs = zip(task.query, found, strict=True)
        return total(match(gold.spans, (e.span for e in entities)) for gold, entities in pairs).f1


# A word in a training step costs about as much as this many words that are only encoded.
STEP_COST = 3.5


def count_words(sentences: Sequence[Sentence]) -> int:
    return sum(len(sentence.offsets) for sentence in sentences)


def sorted_labels(types: Sequence[EntityType]) -> list[str]:
    """Order the labels, so that the order in which a user lists types changes nothing."""
    return sorted(kind.label for kind in types)
