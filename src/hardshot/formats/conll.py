"""CoNLL columns: a word a row, the word first (or after its number) and its tag last."""

import re
from collections.abc import Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from hardshot.corpus.tags import spans_from_tags, split_tag
from hardshot.errors import HardshotError
from hardshot.formats.reading import Reading

# The column before the entities' in CoNLL-2003 has tags of the same shape.
_CHUNKS = {"NP", "VP", "PP", "ADJP", "ADVP", "SBAR", "PRT", "CONJP", "INTJ", "LST", "UCP"}
_BARRED = re.compile(r"\S+\|(O|[BIESLU]-[^\s|]+)", re.IGNORECASE)


class _Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def is_prefixed(self) -> bool:
        return len(self.cells) > 1 and split_tag(self.cells[-1])[1] not in ("", self.cells[-1])

    def is_tagged(self, *, prefixes: bool) -> bool:
        """In a file whose tags have prefixes, a bare label is a header or a remark, not a tag."""
        may_be_bare = not prefixes and self.cells[0] != "#"
        return len(self.cells) > 1 and (may_be_bare or is_tag(self.cells[-1]))


def is_tag(cell: str) -> bool:
    """Whether a cell is O or has a prefix."""
    return split_tag(cell)[1] != cell


def is_conll(lines: Sequence[str]) -> bool:
    rows = [cells for line in lines if (cells := cells_of(line)) and cells[0][0] != "#"]
    tagged = sum(len(cells) > 1 and (is_tag(cells[-1]) or cells[-1].isdigit()) for cells in rows)
    # With bare labels for tags, only the Os tell.
    even = len({len(cells) for cells in rows}) == 1 and any(c[1:][-1:] == ["O"] for c in rows)
    return (2 * tagged > len(rows) and any(is_tag(c[-1]) or c[-1] == "0" for c in rows)) or even


def is_barred(lines: Sequence[str]) -> bool:
    words = [word for line in lines for word in line.split()]
    return bool(words) and all(map(_BARRED.fullmatch, words))


def read_conll(reading: Reading, lines: Sequence[str]) -> None:
    if is_barred(lines[:50]):
        _read_barred(reading, lines)
    else:
        read_columns(reading, [(n, cells_of(line)) for n, line in enumerate(lines, start=1)])


def read_columns(reading: Reading, numbered_rows: Sequence[tuple[int, list[str]]]) -> None:
    rows = [_Row(*row) for row in numbered_rows]
    prefixes = any(row.is_prefixed for row in rows)
    blocks = []
    for is_break, group in groupby(rows, _is_break):
        if not is_break and (block := [row for row in group if _is_word(reading, row, prefixes)]):
            blocks.append(block)
    numbered = all(len(cells) > 2 and cells[0].isdigit() for block in blocks for _, cells in block)
    word = 1 if numbered else 0
    kind = reading.options.format
    first = (
        word + 1 if kind == "layers" else None if kind == "conll" else _first_layer(blocks, word)
    )
    for block in blocks:
        layers = _layers(reading, block, first) if first else [[row.cells[-1] for row in block]]
        with reading.at(block[0].line):
            spans = [span for tags in layers for span in spans_from_tags(tags)]
            if kind != "layers" and len(set(spans)) < len(spans):
                raise HardshotError(
                    "two columns tag the same entity, so they may be rival annotations. Pass "
                    "--format conll to read the last, or --format layers to read all."
                )
            reading.add_tagged([row.cells[word] for row in block], *layers)


def cells_of(line: str) -> list[str]:
    # Tabs come first, since a type's name may hold a space.
    return [cell.strip() for cell in line.strip().split("\t" if "\t" in line.strip() else None)]


def _is_break(row: _Row) -> bool:
    return not row.cells or row.cells[0].upper().startswith("-DOCSTART-")


def _first_layer(blocks: list[list[_Row]], word: int) -> int | None:
    """Find where the columns of entity tags begin, if there are several."""
    rows = [row.cells for block in blocks for row in block]
    if len(widths := set(map(len, rows))) != 1:
        return None
    first = width = widths.pop()
    while first > word + 1:
        tags = {cells[first - 1] for cells in rows}
        labels = {split_tag(tag)[1].upper() for tag in tags} - {""}
        if not all(map(is_tag, tags)) or (labels and labels <= _CHUNKS):
            break
        first -= 1
    return first if width - first > 1 else None


def _layers(reading: Reading, block: list[_Row], first: int) -> list[list[str]]:
    for line, cells in block:
        for tag in filter(None, cells[first:]):
            if not is_tag(tag):
                raise HardshotError(
                    f"{reading.name}:{line}: {tag!r} is no tag. In the format `layers`, every "
                    "column after the word holds O or a tag such as B-PER."
                )
    columns = zip_longest(*(row.cells[first:] for row in block))
    return [[tag or "O" for tag in column] for column in columns]


def _is_word(reading: Reading, row: _Row, prefixes: bool) -> bool:
    """Tell a word from a comment, and refuse what is neither."""
    if row.is_tagged(prefixes=prefixes):
        return True
    if row.cells[0].startswith("#"):
        return False
    raise HardshotError(
        f"{reading.name}:{row.line}: {' '.join(row.cells)[:80]!r} has no tag. Write a word and its "
        "tag on each line, with a tab or a space between them, and begin a title with #."
    )


def _read_barred(reading: Reading, lines: Sequence[str]) -> None:
    """Read spaCy's IOB: a sentence a line, each word as `word|POS|tag` or `word|tag`."""
    for number, line in enumerate(lines, start=1):
        if items := line.split():
            with reading.at(number):
                if bad := [item for item in items if not _BARRED.fullmatch(item)]:
                    raise HardshotError(f"{bad[0]!r} has no tag. Write each word as word|tag.")
                fields = min(item.count("|") for item in items)
                cells = [item.rsplit("|", fields) for item in items]
                reading.add_tagged([each[0] for each in cells], [each[-1] for each in cells])
