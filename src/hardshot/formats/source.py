"""A user's file or standard input, as bytes or as text."""

import codecs
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from hardshot.errors import HardshotError
from hardshot.formats.reading import MOST_BYTES, too_large

STANDARD_INPUT = Path("-")


def name_of(path: Path) -> str:
    return "standard input" if path == STANDARD_INPUT else str(path)


@contextmanager
def opened(path: Path) -> Iterator[BinaryIO]:
    if path == STANDARD_INPUT:
        yield sys.stdin.buffer
        return
    try:
        file = path.open("rb")
    except OSError as error:
        raise HardshotError(f"Cannot read {path} ({error.strerror}). Check the path.") from None
    with file:
        yield file


def load_bytes(path: Path) -> bytes:
    if path != STANDARD_INPUT and path.is_file() and path.stat().st_size > MOST_BYTES:
        raise too_large(path)
    with opened(path) as file:
        content = b"".join(islice(iter(lambda: file.read(10**6), b""), MOST_BYTES // 10**6 + 1))
    if len(content) > MOST_BYTES:
        raise too_large(name_of(path))
    return content


def load_text(path: Path, encoding: str) -> str:
    return decoded(load_bytes(path), encoding, name_of(path))


def codec(encoding: str) -> str:
    """Give the codec's name. UTF-8's passes over a byte-order mark."""
    try:
        b"".decode(encoding)
        name = codecs.lookup(encoding).name
    except LookupError:
        raise HardshotError(f"'{encoding}' is no encoding. Try utf-8, utf-16 or cp1252.") from None
    return "utf-8-sig" if name == "utf-8" else name


def decoded(content: bytes, encoding: str, name: object) -> str:
    try:
        return content.decode(codec(encoding))
    except UnicodeDecodeError as error:
        raise wrong_encoding(
            name, error.object.count(b"\n", 0, error.start) + 1, encoding
        ) from None


def wrong_encoding(name: object, line: int, encoding: str) -> HardshotError:
    return HardshotError(
        f"{name}:{line}: not {encoding.upper()}. Save the file as UTF-8, or name its encoding, as "
        "in --encoding cp1252 or --encoding utf-16."
    )
