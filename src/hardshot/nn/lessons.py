"""Schedules for models that learn from batches of sentences, in steps or in epochs."""

import math
from collections.abc import Sequence
from typing import Generic, Literal, Self, TypeVar

from pydantic import NonNegativeFloat, PositiveFloat, PositiveInt

from hardshot.nn.optimiser import Schedule
from hardshot.seeding import seeded

T = TypeVar("T")


class BatchSchedule(Schedule):
    """`epochs`, where it is set, takes the place of `steps`."""

    batch_size: PositiveInt = 16
    epochs: PositiveFloat | None = None

    def over(self, n_items: int) -> Self:
        """Settle `steps` for so many items in an epoch."""
        steps = math.ceil(self.epochs * n_items / self.batch_size) if self.epochs else self.steps
        return self.model_copy(update={"steps": steps if n_items else 0})


class ReplaySchedule(BatchSchedule):
    """`replay` is the source sentences in an epoch, for each of the target's."""

    replay: NonNegativeFloat | Literal["all"] = 0

    def n_replayed(self, n_own: int, n_source: int) -> int:
        return n_source if self.replay == "all" else min(round(self.replay * n_own), n_source)


class Lessons(Generic[T]):
    """Each step's batch: shuffled epochs of `items`, each with a fresh sample of `source`."""

    def __init__(
        self, items: Sequence[T], schedule: BatchSchedule, seed: int, source: Sequence[T] = ()
    ) -> None:
        replayed = 0
        if isinstance(schedule, ReplaySchedule):
            replayed = schedule.n_replayed(len(items), len(source))
        self.steps_per_epoch = math.ceil((len(items) + replayed) / schedule.batch_size)
        self.schedule = schedule.over(len(items) + replayed)
        rng = seeded(seed, "lessons")
        self.visits: list[T] = []
        while len(self.visits) < self.schedule.steps * schedule.batch_size:
            epoch = [*items, *rng.sample(source, replayed)]
            rng.shuffle(epoch)
            self.visits += epoch

    def at(self, step: int) -> list[T]:
        size = self.schedule.batch_size
        return self.visits[step * size : (step + 1) * size]
