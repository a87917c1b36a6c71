"""The `evaluate` section of params.yaml."""

from pydantic import Field

from hardshot.settings import Settings


class EvaluateSettings(Settings):
    resamples: int = Field(2000, ge=100, le=1_000_000)
    confidence: float = Field(0.95, gt=0, lt=1)
    seed: int = 0
