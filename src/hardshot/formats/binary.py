"""Tables in XLSX and Parquet."""

import io
import json
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from hardshot.corpus.example import example_from_words
from hardshot.corpus.parquet import sentence_from_row
from hardshot.errors import HardshotError
from hardshot.formats.delimited import column_name, take_header
from hardshot.formats.reading import MOST_BYTES, Reading, no_header, too_large
from hardshot.formats.records import TAG_KEYS, add_record
from hardshot.formats.tables import is_header, read_table


def read_xlsx(reading: Reading, content: bytes) -> None:
    name, found = reading.name, False
    sheets = _sheets(reading, content)
    for title, rows in sheets.items():
        reading.name = reading.place = f"{name}[{title}]" if len(sheets) > 1 else name
        numbered: Iterator[tuple[int, list[str]]] = enumerate(rows, start=1)
        if header := take_header(numbered, is_header):
            read_table(reading, header, numbered)
            found = True
        elif any(map(any, rows)):
            reading.note("Sheets with no known header, left out")
    reading.name = name
    if not found:
        raise no_header(name)


def _sheets(reading: Reading, content: bytes) -> dict[str, list[list[str]]]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MOST_BYTES:
                raise too_large(reading.name)
        # openpyxl warns of styles and extensions, which do not touch the cells' values.
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            for sheet in book:
                sheet.reset_dimensions()
            return {s.title: [list(map(_text, row)) for row in s.values] for s in book}
    except HardshotError:
        raise
    except Exception as error:  # A damaged workbook fails in zip, XML or openpyxl's own ways.
        raise HardshotError(
            f"{reading.name} is no XLSX workbook ({error}). Save it again."
        ) from None


def read_parquet(reading: Reading, content: bytes) -> None:
    try:
        file = pq.ParquetFile(pa.BufferReader(content))
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        if sum(group.total_byte_size for group in groups) > MOST_BYTES:
            raise too_large(reading.name)
        table = file.read()
    except (pa.ArrowException, OSError) as error:
        raise HardshotError(
            f"{reading.name} is no Parquet file ({error}). Save it again."
        ) from None
    metadata, rows = table.schema.metadata or {}, enumerate(table.to_pylist(), start=1)
    if not reading.options.labels:
        reading.options = reading.options.model_copy(update={"labels": _tag_names(metadata)})
    if b"hardshot.artifact" in metadata and {"text", "words", "spans"} <= set(table.column_names):
        reading.examples += (example_from_words(sentence_from_row(row)) for _, row in rows)
    elif any(pa.types.is_nested(field.type) for field in table.schema):
        for number, row in rows:
            with reading.at(number):
                add_record(reading, row)
    elif is_header(table.column_names):
        read_table(reading, table.column_names, ((n, [*map(_text, r.values())]) for n, r in rows))
    else:
        raise no_header(reading.name)


def _tag_names(metadata: dict[bytes, bytes]) -> tuple[str, ...]:
    """Give the names that Hugging Face Datasets stores for numbered tags."""
    try:
        features = json.loads(metadata[b"huggingface"])["info"]["features"]
        by_name = {column_name(name): feature for name, feature in features.items()}
        tags = next(by_name[key] for key in TAG_KEYS if key in by_name)
        return tuple(map(str, tags.get("feature", tags)["names"]))
    except (LookupError, ValueError, TypeError, AttributeError, StopIteration):
        return ()


def _text(value: Any) -> str:
    """Write a cell as a spreadsheet shows it."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value).removesuffix(" 00:00:00")
