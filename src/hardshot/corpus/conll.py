"""CoNLL columns: a word a row, the word first (or after its number) and its tag last."""

from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from hardshot.corpus.sentence import Sentence
from hardshot.corpus.tags import spans_from_tags, split_tag
from hardshot.errors import HardshotError
from hardshot.files import read_text


class _Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def is_prefixed(self) -> bool:
        return len(self.cells) > 1 and split_tag(self.cells[-1])[1] not in ("", self.cells[-1])

    def is_tagged(self, *, prefixes: bool) -> bool:
        """In a file whose tags have prefixes, a bare label is a header or a remark, not a tag."""
        if len(self.cells) < 2:
            return False
        return not prefixes or self.is_prefixed or split_tag(self.cells[-1])[0] == "O"


def read_conll(path: Path) -> list[Sentence]:
    rows = [_Row(n, _cells(line)) for n, line in enumerate(read_text(path).split("\n"), start=1)]
    prefixes = any(row.is_prefixed for row in rows)
    blocks = []
    for is_break, group in groupby(rows, lambda row: row.cells[:1] in ([], ["-DOCSTART-"])):
        if not is_break and (block := [row for row in group if _is_word(path, row, prefixes)]):
            blocks.append([row.cells for row in block])
    numbered = all(len(cells) > 2 and cells[0].isdigit() for block in blocks for cells in block)
    return [
        Sentence.from_words(
            [cells[1 if numbered else 0] for cells in block],
            spans_from_tags([cells[-1] for cells in block]),
        )
        for block in blocks
    ]


def _cells(line: str) -> list[str]:
    # Tabs come first, since a type's name may hold a space.
    return [cell.strip() for cell in line.strip().split("\t" if "\t" in line.strip() else None)]


def _is_word(path: Path, row: _Row, prefixes: bool) -> bool:
    """Tell a word from a comment, and refuse what is neither."""
    if row.is_tagged(prefixes=prefixes):
        return True
    if row.cells[0].startswith("#"):
        return False
    raise HardshotError(
        f"{path}:{row.line}: {' '.join(row.cells)!r} has no tag. Write a word and its tag on each "
        "line, with a tab or a space between them, and begin a title or a header with #."
    )
