"""Versioned Parquet artifacts. The same rows give the same bytes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from hardshot.corpus.sentence import EntityType, Sentence, Span
from hardshot.errors import HardshotError
from hardshot.files import staged

Row = dict[str, Any]

_ROWS_PER_GROUP = 20_000


@dataclass(frozen=True)
class Artifact:
    """A kind of Parquet file: its name, format version and columns."""

    name: str
    version: int
    columns: Mapping[str, pa.DataType]

    def write(self, path: Path, rows: Iterable[Row]) -> None:
        metadata = {"hardshot.artifact": self.name, "hardshot.version": str(self.version)}
        schema = pa.schema(self.columns, metadata=metadata)
        remaining = iter(rows)
        with staged(path) as partial, pq.ParquetWriter(partial, schema, compression="zstd") as file:
            while group := list(islice(remaining, _ROWS_PER_GROUP)):
                file.write_table(pa.Table.from_pylist(group, schema))

    def table(self, path: Path) -> pa.Table:
        try:
            with pq.ParquetFile(path) as file:
                metadata = file.schema_arrow.metadata or {}
                if metadata.get(b"hardshot.artifact") != self.name.encode():
                    raise HardshotError(f"{path} is not a Hardshot '{self.name}' file.")
                if (version := int(metadata[b"hardshot.version"])) > self.version:
                    raise HardshotError(
                        f"{path} has format version {version}, and this Hardshot reads up to "
                        f"{self.version}. Upgrade Hardshot."
                    )
                return file.read()
        except (OSError, pa.ArrowInvalid) as error:
            raise HardshotError(f"Cannot read {path} ({error}). Run `dvc repro`.") from None

    def read(self, path: Path) -> list[Row]:
        rows: list[Row] = self.table(path).to_pylist()
        return rows


RANGE = {"start": pa.int32(), "end": pa.int32()}
SPAN = {**RANGE, "label": pa.string()}
SPANS = pa.list_(pa.struct(SPAN))
SENTENCE = {"text": pa.string(), "words": pa.list_(pa.struct(RANGE)), "spans": SPANS}

SENTENCES = Artifact("sentences", 1, {"id": pa.string(), "domain": pa.string(), **SENTENCE})
TYPES = Artifact("types", 1, dict.fromkeys(EntityType._fields, pa.string()))


def span_rows(spans: Iterable[Span]) -> list[Row]:
    return [span._asdict() for span in spans]


def spans_from_rows(rows: Iterable[Row]) -> tuple[Span, ...]:
    return tuple(Span(row["start"], row["end"], row["label"]) for row in rows)


def sentence_row(sentence: Sentence) -> Row:
    words = [{"start": start, "end": end} for start, end in sentence.offsets]
    return {"text": sentence.text, "words": words, "spans": span_rows(sentence.spans)}


def sentence_from_row(row: Row) -> Sentence:
    offsets = tuple((word["start"], word["end"]) for word in row["words"])
    return Sentence(row["text"], offsets, spans_from_rows(row["spans"]))
