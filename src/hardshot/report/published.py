"""The papers' figures, and how their protocols differ from a run's."""

import csv
import io
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from hardshot.corpus.parquet import Row
from hardshot.files import read_text
from hardshot.report.tables import Group
from hardshot.settings import Settings, read_yaml, validated


class Protocol(Settings):
    """`entries` gives the paper's name for entries of params.yaml, and `notes` hold of any run."""

    paper: str
    entries: dict[str, str]
    settings: dict[str, str]
    notes: tuple[str, ...] = ()


class Comparison(NamedTuple):
    """`figures` is by the paper's method, then condition. A difference is (what, here, there)."""

    protocol: Protocol
    figures: dict[str, dict[str, Row]]
    differences: list[tuple[str, str, str]]

    def of(self, entry: str) -> dict[str, Row]:
        return self.figures.get(self.protocol.entries.get(entry, ""), {})


class Published:
    def __init__(self, folder: Path) -> None:
        text = io.StringIO(read_text(folder / "figures.tsv"))
        self.figures = list(csv.DictReader(text, delimiter="\t"))
        path = folder / "protocols.yaml"
        self.protocols = {k: validated(Protocol, v, path, k) for k, v in read_yaml(path).items()}

    def beside(self, group: Group, domain: str, settings: Mapping[str, str]) -> Comparison | None:
        """Find the figures for a group, whose target is `domain`. `settings` are the run's."""
        rows = [r for r in self.figures if (r["domain"], r["shots"]) == (domain, f"{group.shots}")]
        if not rows:
            return None
        figures: dict[str, dict[str, Row]] = {}
        for row in rows:
            numbers = {key: float(row[key]) if row[key] else None for key in ("f1", "sd")}
            figures.setdefault(row["method"], {})[row["condition"]] = row | numbers
        protocol = self.protocols[rows[0]["protocol"]]
        differences = [
            (what, settings[what], there)
            for what, there in protocol.settings.items()
            if settings[what] != there
        ]
        return Comparison(protocol, figures, differences)
