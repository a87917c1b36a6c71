"""Tables of any file type: a word a row, or a text a row."""

import ast
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any

from hardshot.errors import HardshotError
from hardshot.formats.conll import is_tag
from hardshot.formats.delimited import column_name
from hardshot.formats.reading import Mark, Reading
from hardshot.formats.records import (
    SPAN_KEYS,
    TAG_KEYS,
    TEXT_KEYS,
    WORD_KEYS,
    add_markup,
    add_record,
)

Rows = Iterable[tuple[int, Sequence[Any]]]

_SENTENCE_NUMBER = re.compile(r"sent(ence)?(_?(id|idx|index|no|nr|num|number))?")
_DOCUMENT_NUMBER = re.compile(r"doc(ument)?(_?(id|idx|index|no|nr|num|number))?")
_NO_TYPE = re.compile(r"id|idx|index|no|row|intent|notes?|comments?|unnamed_\d+|index_level_\d+|")
# NumPy writes a list with no commas.
_ITEM = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|-?\d++"""
_FLAT_LIST = re.compile(rf"\[\s*+((?:{_ITEM})[\s,]*+)*+\]")


def has_words(header: Sequence[Any]) -> bool:
    names = set(map(column_name, header))
    return not (names.isdisjoint((*WORD_KEYS, "text")) or names.isdisjoint(TAG_KEYS))


def is_header(header: Sequence[Any]) -> bool:
    return has_words(header) or not set(map(column_name, header)).isdisjoint(TEXT_KEYS)


def read_table(reading: Reading, header: Sequence[Any], numbered_rows: Rows) -> None:
    names = [column_name(cell) for cell in header]
    rows = list(_filled(reading, names, numbered_rows))
    word, tag, text, spans = (
        next((names.index(key) for key in keys if key in names), None)
        for keys in (WORD_KEYS, TAG_KEYS, TEXT_KEYS, SPAN_KEYS)
    )
    lists = [
        column
        for column in (word, tag, spans)
        if column is not None and _holds_lists(cells[column] for _, cells in rows)
    ]
    if word is None and tag is not None and not lists and _holds_tags(c[tag] for _, c in rows):
        word = text
    if lists:
        for line, cells in rows:
            with reading.at(line):
                if any(cells):
                    parsed = [_list(c) if n in lists else c for n, c in enumerate(cells)]
                    add_record(reading, dict(zip(names, parsed, strict=True)))
    elif word is not None and tag is not None:
        _read_words(reading, names, rows, word, tag)
    elif text is not None:
        types = {n: str(header[n]) for n, name in enumerate(names) if not _NO_TYPE.fullmatch(name)}
        types.pop(text)
        _read_texts(reading, rows, text, types)


def _filled(reading: Reading, names: list[str], rows: Rows) -> Iterator[tuple[int, list[Any]]]:
    """Give every row the header's width, and refuse a cell under no header."""
    for line, cells in rows:
        if any(str(cell).strip() for cell in cells[len(names) :]):
            raise HardshotError(
                f"{reading.name}:{line}: the row has more cells than the header. Put a cell that "
                "holds the separator in quotes."
            )
        yield line, [*cells[: len(names)], *[""] * (len(names) - len(cells))]


def _holds_lists(column: Iterable[Any]) -> bool:
    cells = [cell for cell in column if cell != ""]
    lists = (isinstance(cell, list) or re.fullmatch(r"(?s)\s*\[.*\]\s*", cell) for cell in cells)
    return 2 * sum(map(bool, lists)) > len(cells)


def _holds_tags(column: Iterable[str]) -> bool:
    return any(is_tag(tag) for cell in column for tag in cell.split())


def _list(cell: Any) -> Any:
    """Read a list that is written as JSON or as Python."""
    if not isinstance(cell, str) or not cell.strip():
        return cell or ([] if isinstance(cell, list) else None)
    with suppress(ValueError):
        return json.loads(cell)
    try:
        if _FLAT_LIST.fullmatch(cell.strip()):
            return [ast.literal_eval(item) for item in re.findall(_ITEM, cell)]
        return ast.literal_eval(cell.strip())
    except (ValueError, SyntaxError, TypeError, MemoryError):
        raise HardshotError(f"{cell[:60]!r} is no list. Write it as JSON.") from None


def _read_words(
    reading: Reading, names: list[str], rows: list[tuple[int, list[Any]]], word: int, tag: int
) -> None:
    """A sentence ends where its number changes or, with no such column, at an empty row."""
    numbers = [n for n, name in enumerate(names) if _SENTENCE_NUMBER.fullmatch(name) and n != word]
    documents = [n for n, name in enumerate(names) if _DOCUMENT_NUMBER.fullmatch(name)]
    keyed: list[tuple[tuple[object, ...], int, list[str], list[str]]] = []
    key, breaks = dict.fromkeys([*numbers, *documents], ""), 0
    for line, cells in rows:
        key |= {column: cells[column] for column in key if cells[column].strip()}
        text, tags = cells[word].strip(), cells[tag].strip()
        if (not text and not tags) or text.upper() == "-DOCSTART-":
            breaks += not numbers
        elif not (text and tags):
            with reading.at(line):
                raise HardshotError("the row lacks its word or its tag. Write O for no entity.")
        elif len(tags.split()) > 1 and all(is_tag(t) or t.isdigit() for t in tags.split()):
            # The row is a whole sentence, with its words and tags parted by spaces.
            keyed.append(((line,), line, text.split(), tags.split()))
        else:
            keyed.append(((breaks, *key.values()), line, [text], [tags]))
    for _, group in groupby(keyed, lambda row: row[0]):
        _, lines, words, layer = zip(*group, strict=True)
        with reading.at(lines[0]):
            reading.add_tagged([w for each in words for w in each], [t for e in layer for t in e])


def _read_texts(
    reading: Reading, rows: list[tuple[int, list[Any]]], column: int, types: dict[int, str]
) -> None:
    """Each other column is a type, whose cell quotes its mentions. With none, texts hold markup."""
    for line, cells in rows:
        text = cells[column]
        with reading.at(line):
            if not types and text.strip():
                add_markup(reading, text)
            elif text.strip() or any(cells[n].strip() for n in types):
                marks = [m for n, name in types.items() for m in _mentions(text, cells[n], name)]
                _refuse_ambiguity(text, marks)
                if not marks:
                    reading.note("Rows with every type's cell empty, read as having no entity")
                reading.add_text(text, marks, exact=True)


def _mentions(text: str, cell: str, label: str) -> list[Mark]:
    """Find a cell's whole content in the text, or else each of its parts."""
    missing = cell
    for separators in (r"\Z", r"[;|\n]", r"[;|\n,]"):
        parts = [part.strip() for part in re.split(separators, cell) if part.strip()]
        found = {part: _occurrences(text, part) for part in parts}
        if all(found.values()):
            spans = {span for each in found.values() for span in each}
            outer = (
                s for s in spans if not any(o != s and o[0] <= s[0] and s[1] <= o[1] for o in spans)
            )
            return [Mark(start, end, label) for start, end in sorted(outer)]
        missing = next(part for part, spans_found in found.items() if not spans_found)
    raise HardshotError(
        f"{missing[:60]!r}, in the column {label!r}, is not in the text. Copy it exactly, or "
        "remove the column if it is no type."
    )


def _occurrences(text: str, mention: str) -> list[tuple[int, int]]:
    """Prefer whole words in the same case, then in any case, then any place."""
    inner = r"\s+".join(map(re.escape, mention.split()))
    for pattern in (rf"(?<!\w){inner}(?!\w)", rf"(?i)(?<!\w){inner}(?!\w)", inner):
        if found := [match.span() for match in re.finditer(pattern, text)]:
            return found
    return []


def _refuse_ambiguity(text: str, marks: list[Mark]) -> None:
    places: dict[str, list[Mark]] = {}
    for mark in marks:
        places.setdefault(text[mark.start : mark.end], []).append(mark)
    for mention, own in places.items():
        if len({mark.label for mark in own}) > 1 and len({mark.start for mark in own}) > 1:
            raise HardshotError(
                f"{mention!r} stands more than once in the text, under several types. Write this "
                "text with inline markup, as in [Oslo](city)."
            )
