"""counts.json: the counts behind each figure, as text that git keeps for later comparisons."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hardshot.errors import HardshotError
from hardshot.scoring.counts import Counts
from hardshot.scoring.paired import Sample
from hardshot.scoring.settings import EvaluateSettings

FORMAT_VERSION = 1


class Place(NamedTuple):
    target: str
    shots: int
    method: str
    condition: str


class Samples(NamedTuple):
    settings: EvaluateSettings
    cells: Mapping[Place, Sample]

    def text(self) -> str:
        """Write a cell a line, and each unit as correct/predicted/gold."""
        lines = (
            json.dumps(
                place._asdict()
                | {"episodes_hash": sample.episodes_hash, "unit": sample.unit}
                | {"seeds": {seed: _joined(units) for seed, units in sample.seeds.items()}}
            )
            for place, sample in self.cells.items()
        )
        head = json.dumps({"format_version": FORMAT_VERSION, "evaluate": dict(self.settings)})
        return f'{head[:-1]}, "cells": [\n' + ",\n".join(lines) + "\n]}\n"

    @classmethod
    def parse(cls, text: str, origin: object) -> "Samples":
        try:
            stored = json.loads(text)
            if stored["format_version"] > FORMAT_VERSION:
                raise HardshotError(f"{origin} has a newer format. Upgrade Hardshot.")
            cells = {
                Place(*(cell[name] for name in Place._fields)): Sample(
                    cell["episodes_hash"],
                    cell["unit"],
                    {int(seed): _split(units) for seed, units in cell["seeds"].items()},
                )
                for cell in stored["cells"]
            }
            return cls(EvaluateSettings(**stored["evaluate"]), cells)
        except (ValueError, KeyError, TypeError) as error:
            raise HardshotError(f"{origin} is damaged ({error}). Run `dvc repro`.") from None


def _joined(units: Sequence[Counts]) -> str:
    return " ".join("/".join(map(str, counts)) for counts in units)


def _split(text: str) -> list[Counts]:
    return [Counts(*map(int, unit.split("/"))) for unit in text.split()]
