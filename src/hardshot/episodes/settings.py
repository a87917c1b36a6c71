"""The `episodes` section of params.yaml."""

from typing import Literal

from pydantic import Field, PositiveInt

from hardshot.settings import Settings

SamplerName = Literal["minimum-including", "greedy", "k-2k"]

# Stored in the place of K where the support is the whole of its domain.
ALL_SHOTS = 0


def shots_name(shots: int) -> str:
    return "all" if shots == ALL_SHOTS else str(shots)


class EpisodeSettings(Settings):
    target: PositiveInt | Literal["all"] = 15
    validation: PositiveInt = 10
    source: PositiveInt = 100
    source_shots: tuple[PositiveInt, ...] = Field((1,), min_length=1)
    published: bool = True
    sampler: SamplerName = "minimum-including"
    ways: PositiveInt | None = None
    queries: PositiveInt = 20
    source_sentences: PositiveInt | Literal["all"] | None = None
    test_sentences: PositiveInt | Literal["all"] = 300
    pooled: bool = False
    support_sampler: SamplerName = "greedy"
    seed: int = 0
