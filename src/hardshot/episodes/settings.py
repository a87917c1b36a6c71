"""The `episodes` section of params.yaml."""

from typing import Literal

from pydantic import Field, PositiveInt

from hardshot.settings import Settings

SamplerName = Literal["minimum-including", "greedy", "k-2k"]


class EpisodeSettings(Settings):
    target: PositiveInt | Literal["all"] = 15
    validation: PositiveInt = 10
    source: PositiveInt = 100
    source_shots: tuple[PositiveInt, ...] = Field((1,), min_length=1)
    published: bool = True
    sampler: SamplerName = "minimum-including"
    ways: PositiveInt | None = None
    queries: PositiveInt = 20
    seed: int = 0
