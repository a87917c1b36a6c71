"""The rows of CSV and TSV, under a header that may have a title above it."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from hardshot.corpus.example import MOST_CHARACTERS
from hardshot.errors import HardshotError

Rows = Iterator[tuple[int, list[str]]]

# A header is looked for in this many lines.
HEAD = 50
_SEPARATORS = "\t;,|"
_LONE_QUOTE = re.compile(r'(^|\t)"\t')


def column_name(cell: Any) -> str:
    """Give what a header's spellings share: `NER Tags` and `ner_tags` are one."""
    return "_".join(re.findall(r"[^\W_]+", str(cell).casefold()))


def find_separator(head: Sequence[str], is_header: Callable[[list[str]], bool]) -> str | None:
    """Give the separator that makes a header of the earliest line, with the most columns."""
    for line in head:
        splits = {
            each: next(csv.reader([line[:10_000].strip("\r\n")], delimiter=each), [])
            for each in _SEPARATORS
        }
        found = [each for each, cells in splits.items() if is_header(cells)]
        if found:
            # A header of one column shows no separator, and a comma is then the likeliest.
            return max(found, key=lambda each: (len(splits[each]), each == ","))
    return None


def delimited_rows(
    name: object,
    lines: Iterable[str],
    separator: str,
    on_fault: Callable[[int, str, str], None] | None = None,
) -> Rows:
    """Yield each row with the line that it starts on. `lines` keep their line ends.

    A row that is not CSV stops the reading, unless `on_fault` takes its line, its text and why.
    """
    csv.field_size_limit(max(csv.field_size_limit(), 4 * MOST_CHARACTERS))
    rest = iter(lines)
    head = list(islice(rest, 2000))
    # A spreadsheet quotes a quote. A program that writes tabs often leaves it as a word.
    plain = separator == "\t" and any(map(_LONE_QUOTE.search, head))
    taken: list[str] = []

    def source() -> Iterator[str]:
        for text in chain(head, rest):
            taken.append(text)
            yield text

    reader = csv.reader(
        source(),
        delimiter=separator,
        quoting=csv.QUOTE_NONE if plain else csv.QUOTE_MINIMAL,
        strict=True,
    )
    while True:
        line = reader.line_num + 1
        taken.clear()
        try:
            yield line, next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            fault = f"not valid CSV ({error}). Quote a cell that holds a quote, and double its own."
            if not on_fault:
                raise HardshotError(f"{name}:{line}: {fault}") from None
            on_fault(line, "".join(taken).rstrip("\r\n"), fault)


def take_header(rows: Iterator[tuple[int, Any]], is_header: Callable[[Any], bool]) -> Any:
    """Read on to the header, and give its cells, or None."""
    return next((cells for _, cells in islice(rows, HEAD) if is_header(cells)), None)
