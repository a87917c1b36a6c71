"""The Parquet file of variants, read a support at a time."""

from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

import pyarrow as pa

from hardshot.augment.variant import MentionSwap, Variant
from hardshot.corpus.parquet import SENTENCE, SPAN, Artifact, Row, sentence_from_row, sentence_row
from hardshot.corpus.sentence import Span
from hardshot.episodes.episode import Episode, ids
from hardshot.seeding import digest

VARIANTS = Artifact(
    "variants",
    1,
    {
        "support": pa.string(),
        "origin": pa.string(),
        "round": pa.int32(),
        **SENTENCE,
        "prompt": pa.list_(pa.struct(SENTENCE)),
        "swaps": pa.list_(
            pa.struct(
                {
                    "span": pa.struct(SPAN),
                    "old": pa.string(),
                    "new": pa.string(),
                    "lm_loss": pa.float32(),
                    "structure_loss": pa.float32(),
                }
            )
        ),
    },
)


def support_id(episode: Episode) -> str:
    return digest(episode.domain, episode.shots, ids(episode.support))


def variant_row(variant: Variant) -> Row:
    return {
        "origin": variant.origin,
        "round": variant.round,
        **sentence_row(variant.sentence),
        "prompt": [sentence_row(segment) for segment in variant.prompt],
        "swaps": [{**swap._asdict(), "span": swap.span._asdict()} for swap in variant.swaps],
    }


def write_variants(path: Path, supports: Iterable[tuple[str, Iterable[Row]]]) -> None:
    """Write each support's id with the `variant_row` of each of its variants."""
    VARIANTS.write(path, ({"support": key, **row} for key, rows in supports for row in rows))


class VariantStore:
    """Keeps variants in Arrow's compact form until a support's are asked for."""

    def __init__(self, path: Path) -> None:
        self._table = VARIANTS.table(path)
        self._slices: dict[str, tuple[int, int]] = {}
        start = 0
        for support, rows in groupby(self._table["support"].to_pylist()):
            length = sum(1 for _ in rows)
            self._slices[support] = start, length
            start += length

    def of(self, episode: Episode) -> list[Variant]:
        return [
            Variant(
                sentence_from_row(row),
                row["origin"],
                row["round"],
                tuple(map(sentence_from_row, row["prompt"])),
                tuple(MentionSwap(**s | {"span": Span(**s["span"])}) for s in row["swaps"]),
            )
            for row in self._rows(episode)
        ]

    def digest(self, episode: Episode) -> str:
        return digest(self._rows(episode))

    def _rows(self, episode: Episode) -> list[Row]:
        start, length = self._slices.get(support_id(episode), (0, 0))
        rows: list[Row] = self._table.slice(start, length).to_pylist()
        return rows
