"""SLC-DA's recipe (Zhang et al.) for either tagger: source, label constraint, then support."""

import random
from abc import abstractmethod
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any, ClassVar

import torch
from pydantic import Field, NonNegativeInt
from torch import Tensor, nn

from hardshot.augment.variant import Variant, with_variants
from hardshot.corpus.sentence import EntityType, Sentence
from hardshot.methods.base import (
    Memory,
    Source,
    Task,
    TrainedMethod,
    count_words,
    f1_on,
    heads_of,
    load_heads,
)
from hardshot.methods.label_constraint import LabelConstraint, constrain_labels, shared_mentions
from hardshot.methods.label_mapping import MappedType, map_types
from hardshot.nn.lessons import BatchSchedule, Lessons, ReplaySchedule
from hardshot.nn.optimiser import STEP_COST, Optimiser, fine_tune, working_copy
from hardshot.nn.predictor import Predictor
from hardshot.nn.training import Trainer, TrainingSchedule
from hardshot.seeding import derive_seed, seeded

# A sentence, with the types that it was labelled for.
Example = tuple[Sentence, Sequence[EntityType]]


class TransferTraining(BatchSchedule, TrainingSchedule):
    pass


class TransferAdaptation(ReplaySchedule):
    """With no steps this is Direct Transfer."""

    steps: NonNegativeInt = 100
    support_copies: NonNegativeInt = 1
    select_on_support: bool = False
    label_constraint: LabelConstraint = LabelConstraint()
    mapping: bool = True
    overrides: dict[str, tuple[str, ...]] = Field(default_factory=dict)


class TransferMethod(TrainedMethod):
    """A tagger of the source's types that goes on to learn the target's."""

    Training: ClassVar[type[TransferTraining]] = TransferTraining
    Adaptation: ClassVar[type[TransferAdaptation]] = TransferAdaptation

    @abstractmethod
    def loss(self, network: Any, examples: Sequence[Example], rng: random.Random) -> Tensor: ...

    @abstractmethod
    def predictor(
        self,
        network: Any,
        types: Sequence[EntityType],
        mapping: Sequence[MappedType],
        *,
        tuned: bool,
    ) -> Predictor:
        """Give a predictor of `types`, with `network` and `mapping` as attributes."""

    def widen(self, network: Any, types: Sequence[EntityType]) -> None:
        """Make room for the target's types."""

    def schedule(self, source: Source) -> TrainingSchedule:
        schedule: TrainingSchedule = self.training.over(len(source.examples))
        return schedule

    def objective(self, source: Source, seed: int) -> tuple[nn.Module, Callable[[int], Tensor]]:
        examples = [(sentence, self.source_types) for sentence in source.examples]
        return self.network, self._loss_at(
            self.network, Lessons(examples, self.training, seed), seed
        )

    def adapt(
        self,
        support: Sequence[Sentence],
        types: Sequence[EntityType],
        variants: Sequence[Variant] = (),
        source: Sequence[Sentence] | None = None,
        *,
        seed: int = 0,
    ) -> Predictor:
        settings, types, source = self.adaptation, sorted(types), source or ()
        lessons = self._lessons(support, types, variants, source, seed)
        tuned = bool(lessons.schedule.steps)
        constrained = bool(settings.label_constraint.over(1).steps)
        network = working_copy(self.network) if tuned or constrained else self.network
        if constrained:
            pairs = shared_mentions(support, types, source, self.source_types)
            constrain_labels(network.encoder, pairs, settings.label_constraint, seed)
        mapping = map_types(
            network.encoder,
            self.source_types,
            types,
            settings.overrides,
            by_description=settings.mapping,
        )

        def predictor() -> Predictor:
            return self.predictor(network, types, mapping, tuned=tuned)

        if tuned:
            torch.manual_seed(derive_seed(seed, "widen"))
            self.widen(network, types)
            loss_at = self._loss_at(network, lessons, seed)
            if settings.select_on_support:
                optimiser = Optimiser(network, network.encoder, lessons.schedule, seed)
                trainer = Trainer(optimiser, lessons.steps_per_epoch, None)
                trainer.run(loss_at, lambda: f1_on(support, predictor()))
            else:
                fine_tune(network, network.encoder, loss_at, lessons.schedule, seed)
        return predictor()

    def remember(self, predictor: Any, support: Sequence[Sentence]) -> Memory:
        facts = {"mapping": [each._asdict() for each in predictor.mapping]}
        return Memory(predictor.encoder, heads_of(predictor.network), facts)

    def recall(self, memory: Memory, types: Sequence[EntityType]) -> Predictor:
        if tuned := bool(self.adaptation.over(1).steps):
            self.widen(self.network, sorted(types))
        load_heads(self.network, memory.tensors)
        mapping = [MappedType(**each) for each in memory.facts["mapping"]]
        return self.predictor(self.network, sorted(types), mapping, tuned=tuned)

    def words_per_step(self, task: Task) -> float:
        return float(self.training.batch_size * fmean(len(s.words) for s in task.support))

    def adaptation_cost(self, task: Task, source: Sequence[Sentence]) -> float:
        lessons = self._lessons(task.support, task.types, task.variants(), source, 0)
        seen = [s for step in range(lessons.schedule.steps) for s, _ in lessons.at(step)]
        return STEP_COST * count_words(seen) + count_words(task.query)

    def _lessons(
        self,
        support: Sequence[Sentence],
        types: Sequence[EntityType],
        variants: Sequence[Variant],
        source: Sequence[Sentence],
        seed: int,
    ) -> Lessons[Example]:
        new = with_variants(support, variants)[len(support) :]
        # A sentence with no variant is learnt as it is, even where the support is not.
        varied = {variant.origin for variant in variants}
        copies = self.adaptation.support_copies
        kept = [s for s in support for _ in range(copies or s.id not in varied)]
        own: list[Example] = [(sentence, types) for sentence in (*kept, *new) if types]
        return Lessons(own, self.adaptation, seed, [(s, self.source_types) for s in source if own])

    def _loss_at(
        self, network: Any, lessons: Lessons[Example], seed: int
    ) -> Callable[[int], Tensor]:
        return lambda step: self.loss(network, lessons.at(step), seeded(seed, "loss", step))
