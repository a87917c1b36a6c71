"""Unlabelled texts, read one at a time from a file of any size."""

import io
import json
from collections.abc import Iterator
from itertools import chain, islice, repeat
from pathlib import Path
from typing import Any, NamedTuple

from hardshot.choices import TextFormat
from hardshot.corpus.example import MOST_CHARACTERS, check_text
from hardshot.errors import HardshotError
from hardshot.formats.delimited import (
    HEAD,
    column_name,
    delimited_rows,
    find_separator,
    take_header,
)
from hardshot.formats.source import codec, load_text, name_of, opened, wrong_encoding

_BY_SUFFIX: dict[str, TextFormat] = {
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "jsonl",
    ".csv": "csv",
    ".tsv": "csv",
}
# JSON may spend twelve characters on one.
_LONGEST_LINE = 12 * MOST_CHARACTERS


class Record(NamedTuple):
    """A text with its record's other fields or, with a `fault`, the row as it stands."""

    line: int
    text: str
    fields: dict[str, Any]
    fault: str | None = None


def stream(path: Path, kind: TextFormat | None, column: str, encoding: str) -> Iterator[Record]:
    kind = kind or _BY_SUFFIX.get(path.suffix.lower(), "lines")
    if kind == "document":
        yield _checked(Record(1, load_text(path, encoding), {}))
        return
    with opened(path) as file:
        # Bad bytes come through as surrogates, so that only their own row is bad.
        text = io.TextIOWrapper(file, codec(encoding), errors="surrogateescape", newline="")
        lines = _lines(text, name_of(path), encoding)
        if kind == "csv":
            yield from _cells(lines, name_of(path), column)
        for number, line in enumerate(lines, start=1):
            if kind == "lines":
                yield _checked(Record(number, line.rstrip("\r\n"), {}))
            elif line.strip():
                yield _object(number, line.rstrip("\r\n"), column)


def _lines(text: io.TextIOWrapper, name: str, encoding: str) -> Iterator[str]:
    number = 1
    try:
        while line := text.readline(_LONGEST_LINE):
            if len(line) == _LONGEST_LINE:
                raise HardshotError(
                    f"{name}:{number}: a text may have {MOST_CHARACTERS:,} characters. Split it."
                )
            yield line
            number += 1
    except UnicodeError:
        raise wrong_encoding(name, number, encoding) from None


def _object(number: int, line: str, column: str) -> Record:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        return Record(number, line, {}, "not valid JSON. Write one whole object on each line.")
    return _record(number, line, fields if isinstance(fields, dict) else {}, column)


def _cells(lines: Iterator[str], name: str, column: str) -> Iterator[Record]:
    def is_header(cells: list[str]) -> bool:
        return column_name(column) in map(column_name, cells)

    head = list(islice(lines, HEAD))
    separator = find_separator(head, is_header)
    faults: list[Record] = []

    def set_aside(line: int, row: str, fault: str) -> None:
        faults.append(Record(line, row, {}, fault))

    rows = delimited_rows(name, chain(head, lines), separator or ",", set_aside)
    if not (header := take_header(rows, is_header)):
        raise HardshotError(f"{name}:1: found no column '{column}'. Name the texts' with --column.")
    # A column with no name, or with another's, is known by its number.
    names = [c if c and c not in header[:n] else f"column {n + 1}" for n, c in enumerate(header)]
    for line, cells in rows:
        yield from faults
        faults.clear()
        row = (separator or ",").join(cells)
        if any(map(str.strip, cells[len(names) :])):
            fault = "the row has more cells than the header. Quote a cell that holds the separator."
            yield Record(line, row, {}, fault)
        elif any(cells) or len(names) == 1:
            yield _record(
                line, row, dict(zip(names, chain(cells, repeat("")), strict=False)), column
            )
    yield from faults


def _record(line: int, row: str, fields: dict[str, Any], column: str) -> Record:
    alike = (key for key in fields if column_name(key) == column_name(column))
    key = column if column in fields else next(alike, column)
    if not isinstance(text := fields.get(key), str):
        return Record(line, row, {}, f"found no text under '{column}'. Name its key with --column.")
    if fault := _checked(Record(line, text, {})).fault or _fault_in(fields):
        return Record(line, row, {}, fault)
    # What the output would write over is kept under another name.
    own = {
        f"input_{k}" if k in ("text", "entities") else k: v
        for k, v in fields.items()
        if (k, key) != ("text", "text")
    }
    return Record(line, text, own)


def _checked(record: Record) -> Record:
    try:
        check_text(record.text)
    except HardshotError as error:
        return record._replace(fault=str(error))
    return record


def _fault_in(fields: dict[str, Any]) -> str | None:
    try:
        json.dumps(fields, ensure_ascii=False).encode()
    except UnicodeEncodeError:
        return "a field is not valid Unicode. Name the file's encoding with --encoding."
    return None
