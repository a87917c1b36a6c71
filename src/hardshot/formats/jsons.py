"""JSON and JSON Lines: each record, with the line that it starts on."""

import json
import re
from collections.abc import Iterator
from typing import Any

from hardshot.errors import HardshotError
from hardshot.formats.reading import Reading
from hardshot.formats.records import add_record, is_pair

_DECODER = json.JSONDecoder()
_SPACE, _BETWEEN_ITEMS = re.compile(r"\s*"), re.compile(r"[\s,]*")


def is_json(text: str) -> bool:
    return bool(re.match(r'\s*(\[\s*)?(\{\s*["}]|\[\s*")|\s*\[\s*(\]\s*$|"[^\]]*",)', text))


def read_json(reading: Reading, text: str) -> None:
    line, counted = 1, 0
    for start, record in _records(reading, text):
        line, counted = line + text.count("\n", counted, start), start
        with reading.at(line):
            add_record(reading, record)


def _records(reading: Reading, text: str) -> Iterator[tuple[int, Any]]:
    """Yield the values that follow one another, and the items of those that are plain lists."""
    end = 0
    while (start := _skip(_SPACE, text, end)) < len(text):
        value, end = _decode(reading, text, start)
        if not isinstance(value, list) or is_pair(value):
            yield start, value
            continue
        place = start + 1
        for item in value:
            yield (place := _skip(_BETWEEN_ITEMS, text, place)), item
            _, place = _DECODER.raw_decode(text, place)


def _skip(pattern: re.Pattern[str], text: str, start: int) -> int:
    return match.end() if (match := pattern.match(text, start)) else start


def _decode(reading: Reading, text: str, start: int) -> tuple[Any, int]:
    try:
        return _DECODER.raw_decode(text, start)
    except json.JSONDecodeError as error:
        # A record that is cut short is noticed only where the next one starts.
        place, cause = len(text[: error.pos].rstrip()) if error.colno == 1 else error.pos, error.msg
        place = max(place, start)
    except (RecursionError, ValueError):
        place, cause = start, "it nests too deeply, or a number is too long"
    line = text.count("\n", 0, place) + 1
    raise HardshotError(f"{reading.name}:{line}: not valid JSON ({cause}). Mend or remove it.")
