"""Episodes, and the folder of Parquet files that holds them with their sentences."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pyarrow as pa

from hardshot.corpus.parquet import SENTENCES, TYPES, Artifact, sentence_from_row, sentence_row
from hardshot.corpus.sentence import EntityType, Sentence
from hardshot.files import staged
from hardshot.seeding import digest

EPISODES = Artifact(
    "episodes",
    1,
    {
        "id": pa.string(),
        "domain": pa.string(),
        "shots": pa.int32(),
        "number": pa.int32(),
        "support": pa.list_(pa.string()),
        "query": pa.list_(pa.string()),
    },
)


@dataclass(frozen=True)
class Episode:
    domain: str
    shots: int
    number: int
    support: tuple[Sentence, ...]
    query: tuple[Sentence, ...]

    @cached_property
    def id(self) -> str:
        return digest(self.shots, self.number, ids(self.support), ids(self.query))


@dataclass(frozen=True)
class EpisodeSet:
    """Episodes, the types that they use, and the sentences of each domain."""

    episodes: Sequence[Episode]
    types: Sequence[EntityType]
    domains: dict[str, list[Sentence]]

    @classmethod
    def of(
        cls,
        episodes: Sequence[Episode],
        types: Iterable[EntityType],
        more: Mapping[str, Sequence[Sentence]] | None = None,
    ) -> "EpisodeSet":
        """Gather episodes with their sentences, any `more` of them, and the types in those."""
        domains = {name: list(sentences) for name, sentences in (more or {}).items()}
        for episode in episodes:
            domains.setdefault(episode.domain, []).extend([*episode.support, *episode.query])
        domains = {name: distinct(sentences) for name, sentences in domains.items()}
        used = {span.label for each in domains.values() for s in each for span in s.spans}
        return cls(episodes, sorted({kind for kind in types if kind.label in used}), domains)

    @cached_property
    def sentences(self) -> list[Sentence]:
        return distinct(sentence for each in self.domains.values() for sentence in each)

    def types_of(self, episode: Episode) -> list[EntityType]:
        """Give the types that the support shows. The query has no say in them."""
        known = {kind.label: kind for kind in self.types}
        labels = {span.label for sentence in episode.support for span in sentence.spans}
        return [known[label] for label in sorted(labels)]

    def write(self, folder: Path) -> None:
        with staged(folder) as partial:
            EPISODES.write(
                partial / "episodes.parquet",
                (
                    {
                        "id": episode.id,
                        "domain": episode.domain,
                        "shots": episode.shots,
                        "number": episode.number,
                        "support": ids(episode.support),
                        "query": ids(episode.query),
                    }
                    for episode in self.episodes
                ),
            )
            SENTENCES.write(
                partial / "sentences.parquet",
                (
                    {"id": sentence.id, "domain": domain, **sentence_row(sentence)}
                    for domain, sentences in self.domains.items()
                    for sentence in sentences
                ),
            )
            TYPES.write(partial / "types.parquet", (kind._asdict() for kind in self.types))

    @classmethod
    def read(cls, folder: Path) -> "EpisodeSet":
        by_id: dict[str, Sentence] = {}
        domains: dict[str, list[Sentence]] = {}
        for row in SENTENCES.read(folder / "sentences.parquet"):
            sentence = by_id.setdefault(row["id"], sentence_from_row(row))
            domains.setdefault(row["domain"], []).append(sentence)
        episodes = [
            Episode(
                row["domain"],
                row["shots"],
                row["number"],
                tuple(by_id[key] for key in row["support"]),
                tuple(by_id[key] for key in row["query"]),
            )
            for row in EPISODES.read(folder / "episodes.parquet")
        ]
        types = [EntityType(**row) for row in TYPES.read(folder / "types.parquet")]
        return cls(episodes, types, domains)


def ids(sentences: Iterable[Sentence]) -> list[str]:
    return [sentence.id for sentence in sentences]


def distinct(sentences: Iterable[Sentence]) -> list[Sentence]:
    return list({sentence.id: sentence for sentence in sentences}.values())
