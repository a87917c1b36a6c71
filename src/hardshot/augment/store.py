"""The Parquet file of variants, read a support at a time."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path

import pyarrow as pa

from hardshot.augment.variant import Variant
from hardshot.corpus.parquet import SENTENCE, Artifact, sentence_from_row, sentence_row
from hardshot.corpus.sentence import Sentence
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
    },
)


def support_id(support: Sequence[Sentence], shots: int) -> str:
    return digest(shots, [sentence.id for sentence in support])


def write_variants(path: Path, supports: Iterable[tuple[str, Sequence[Variant]]]) -> None:
    VARIANTS.write(
        path,
        (
            {
                "support": support,
                "origin": variant.origin,
                "round": variant.round,
                **sentence_row(variant.sentence),
                "prompt": [sentence_row(segment) for segment in variant.prompt],
            }
            for support, variants in supports
            for variant in variants
        ),
    )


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

    def of(self, support: Sequence[Sentence], shots: int) -> list[Variant]:
        rows = self._table.slice(*self._slices.get(support_id(support, shots), (0, 0)))
        return [
            Variant(
                sentence_from_row(row),
                row["origin"],
                row["round"],
                tuple(map(sentence_from_row, row["prompt"])),
            )
            for row in rows.to_pylist()
        ]
