"""Reading labelled text, in whatever format its file's name and content show."""

import io
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import takewhile
from pathlib import Path
from typing import Any

from hardshot.choices import Format, OffsetUnit
from hardshot.corpus.example import Example
from hardshot.corpus.options import ReadOptions
from hardshot.errors import HardshotError
from hardshot.formats import conll, tables
from hardshot.formats.binary import read_parquet, read_xlsx
from hardshot.formats.brat import read_brat
from hardshot.formats.delimited import HEAD, delimited_rows, find_separator, take_header
from hardshot.formats.jsons import is_json, read_json
from hardshot.formats.rasa import read_rasa
from hardshot.formats.reading import Mark, Reading, no_header
from hardshot.formats.records import add_markup, add_record
from hardshot.formats.source import decoded, load_bytes, name_of
from hardshot.settings import validated

# These tools' records tell themselves apart, so one reader takes them all.
_JSON = ("json", "jsonl", "doccano", "label-studio", "prodigy", "spacy")
_BY_SUFFIX = {
    **dict.fromkeys([".json", ".jsonl", ".jsonlines", ".ndjson"], "json"),
    **{".yml": "rasa", ".yaml": "rasa", ".xlsx": "xlsx", ".parquet": "parquet", ".ann": "brat"},
}
_BY_OPENING = {b"PAR1": "parquet", b"PK\x03\x04": "xlsx"}


def read(
    path: str | os.PathLike[str],
    *,
    format: Format | None = None,
    encoding: str = "utf-8",
    offsets: OffsetUnit | None = None,
    labels: Sequence[str] = (),
) -> list[Example]:
    """Read a file of labelled text, or a folder of brat's. `-` is standard input.

    `offsets="utf-16"` reads offsets that a browser counted, and `labels` names numbered tags in
    order. What is left out is counted on standard error. A fault raises `HardshotError`.
    """
    given = {"format": format, "encoding": encoding, "offsets": offsets, "labels": labels}
    return read_file(Path(path), validated(ReadOptions, given, "read"))


def read_file(path: Path, options: ReadOptions) -> list[Example]:
    reading = Reading(name_of(path), options)
    suffix = path.suffix.lower()
    kind = options.format or _BY_SUFFIX.get(suffix)
    beside_standoff = suffix == ".txt" and path.with_suffix(".ann").exists()
    if kind == "brat" or (not kind and (path.is_dir() or beside_standoff)):
        read_brat(reading, path)
        return reading.finish()

    content = load_bytes(path)
    kind = kind or _BY_OPENING.get(content[:4])
    if kind in ("xlsx", "parquet"):
        (read_xlsx if kind == "xlsx" else read_parquet)(reading, content)
    elif (text := decoded(content, options.encoding, reading.name)).strip():
        _read_text(reading, text, kind, suffix)
    return reading.finish()


def as_examples(items: Iterable[Any]) -> list[Example]:
    """Check what a program passes: examples, inline markup, or records as a file would hold."""
    if isinstance(items, str | bytes | os.PathLike):
        raise HardshotError("Pass a list of examples. To read a file, pass read(path).")
    reading = Reading("examples", ReadOptions(offsets="code-points"))
    items = list(items)
    for number, item in enumerate(items, start=1):
        with reading.at(number):
            if isinstance(item, Example):
                marks = [
                    Mark(each.start, each.end, each.label, each.text) for each in item.entities
                ]
                reading.add_text(item.text, marks, words=item.words)
            else:
                add_record(reading, item)
    # `read` has warned of its own examples already, by file and line.
    return reading.finish(warn=not all(isinstance(item, Example) for item in items))


def _read_text(reading: Reading, text: str, kind: str | None, suffix: str) -> None:
    if kind in _JSON or (not kind and is_json(text)):
        return read_json(reading, text)
    if kind == "rasa" or (not kind and re.search(r"(?m)^nlu:\s*$", text)):
        return read_rasa(reading, text)

    lines = list(io.StringIO(text, newline=""))
    head = lines[: 4 * HEAD]
    if kind != "inline" and _read_table(reading, lines, tables.has_words):
        return None
    is_sheet = kind in ("csv", "tsv") or (not kind and suffix in (".csv", ".tsv"))
    in_columns = (
        conll.is_conll(head) or conll.is_barred(head) or suffix in (".conll", ".iob", ".bio")
    )
    if kind in ("conll", "layers") or (kind != "inline" and in_columns):
        return conll.read_conll(reading, lines)
    if is_sheet or (not kind and "](" not in text):
        if _read_table(reading, lines, tables.is_header) or _read_headless(reading, lines):
            return None
        if is_sheet and "](" not in text:
            raise no_header(reading.name)
    if not kind and "](" not in text:
        raise HardshotError(
            f"{reading.name}:1: found no entities in any known format. Mark them, as in "
            "`fly to [Oslo](city)`, or pass --format."
        )
    for number, line in enumerate(lines, start=1):
        if line.strip():
            with reading.at(number):
                add_markup(reading, line.rstrip("\r\n"))
    return None


def _read_table(reading: Reading, lines: list[str], is_header: Callable[[Any], bool]) -> bool:
    """Read the table under the first header, if there is one."""
    # A header stands above the first tagged word.
    head = list(takewhile(lambda line: not conll.is_conll([line]), lines[:HEAD]))
    rows: Iterator[tuple[int, list[str]]]
    if separator := find_separator(head, is_header):
        rows = delimited_rows(reading.name, lines, separator)
    elif conll.is_conll(lines[: 4 * HEAD]) and any(tables.has_words(h.split()) for h in head):
        rows = enumerate(map(str.split, lines), start=1)
    else:
        return False
    if header := take_header(rows, is_header):
        tables.read_table(reading, header, rows)
    return bool(header)


def _read_headless(reading: Reading, lines: list[str]) -> bool:
    """Read CoNLL columns that a spreadsheet has saved with commas or semicolons."""
    for separator in ",;":
        if conll.is_conll([line.replace(separator, "\t") for line in lines[: 4 * HEAD]]):
            rows = delimited_rows(reading.name, lines, separator)
            conll.read_columns(reading, [(n, cells if any(cells) else []) for n, cells in rows])
            return True
    return False
