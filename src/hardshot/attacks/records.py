"""What an attack did to a sentence, and the Parquet file of those records."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, NamedTuple

import pyarrow as pa

from hardshot.attacks.conditions import CONDITIONS, Condition, Kind
from hardshot.corpus.parquet import (
    SENTENCE,
    SPANS,
    Artifact,
    Row,
    sentence_from_row,
    sentence_row,
    span_rows,
    spans_from_rows,
)
from hardshot.corpus.sentence import Sentence, Span
from hardshot.episodes.episode import Episode

Outcome = Literal["success", "partial", "failure", "no-entity", "already-wrong", "no-candidate"]

ATTACKS = Artifact(
    "attacks",
    1,
    {
        "origin": pa.string(),
        "kind": pa.string(),
        "in_query": pa.bool_(),
        **SENTENCE,
        "swaps": pa.list_(pa.struct({"position": pa.int32(), "old": "string", "new": "string"})),
        "outcome": pa.string(),
        "queries": pa.int32(),
        "similarity": pa.float32(),
        "victim_before": SPANS,
        "victim_after": SPANS,
    },
)


class Swap(NamedTuple):
    position: int
    old: str
    new: str


@dataclass(frozen=True)
class Attack:
    """`sentence` is the attacked form of the sentence whose id is `origin`."""

    origin: str
    kind: Kind
    sentence: Sentence
    swaps: tuple[Swap, ...]
    outcome: Outcome
    queries: int
    similarity: float
    victim_before: tuple[Span, ...]
    victim_after: tuple[Span, ...]
    in_query: bool = True

    def row(self) -> Row:
        return {
            "origin": self.origin,
            "kind": self.kind,
            "in_query": self.in_query,
            **sentence_row(self.sentence),
            "swaps": [swap._asdict() for swap in self.swaps],
            "outcome": self.outcome,
            "queries": self.queries,
            "similarity": self.similarity,
            "victim_before": span_rows(self.victim_before),
            "victim_after": span_rows(self.victim_after),
        }


def read_attacks(path: Path) -> list[Attack]:
    return [
        Attack(
            row["origin"],
            row["kind"],
            sentence_from_row(row),
            tuple(Swap(**swap) for swap in row["swaps"]),
            row["outcome"],
            row["queries"],
            row["similarity"],
            spans_from_rows(row["victim_before"]),
            spans_from_rows(row["victim_after"]),
            row["in_query"],
        )
        for row in ATTACKS.read(path)
    ]


class FixedSet:
    """The attacked sentences that every method meets."""

    def __init__(self, attacks: Iterable[Attack]) -> None:
        self._forms: Mapping[tuple[str, Kind], Sentence] = {
            (attack.origin, attack.kind): attack.sentence for attack in attacks
        }

    def under(self, condition: Condition, episode: Episode) -> Episode:
        on_support, on_query = CONDITIONS[condition]
        return replace(
            episode,
            support=self._attacked(episode.support, on_support),
            query=self._attacked(episode.query, on_query),
        )

    def _attacked(self, sentences: tuple[Sentence, ...], kind: Kind | None) -> tuple[Sentence, ...]:
        return tuple(self._forms[each.id, kind] for each in sentences) if kind else sentences
