"""CoNLL columns: a word a row, the word first (or after its number) and its tag last."""

from itertools import groupby, zip_longest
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
    return _read(path, layered=False)


def read_layers(path: Path) -> list[Sentence]:
    """Read nested entities: every column after the word is one layer of tags."""
    return _read(path, layered=True)


def _read(path: Path, *, layered: bool) -> list[Sentence]:
    rows = [_Row(n, _cells(line)) for n, line in enumerate(read_text(path).split("\n"), start=1)]
    prefixes = any(row.is_prefixed for row in rows)
    blocks = []
    for is_break, group in groupby(rows, lambda row: row.cells[:1] in ([], ["-DOCSTART-"])):
        if not is_break and (block := [row for row in group if _is_word(path, row, prefixes)]):
            blocks.append(block)
    numbered = all(len(cells) > 2 and cells[0].isdigit() for block in blocks for _, cells in block)
    word = 1 if numbered else 0
    sentences = []
    for block in blocks:
        layers = _layers(path, block, word + 1) if layered else [[r.cells[-1] for r in block]]
        spans = [span for tags in layers for span in spans_from_tags(tags)]
        sentences.append(Sentence.from_words([row.cells[word] for row in block], spans))
    return sentences


def _layers(path: Path, block: list[_Row], first: int) -> list[list[str]]:
    for line, cells in block:
        for tag in filter(None, cells[first:]):
            if split_tag(tag)[1] == tag:
                raise HardshotError(
                    f"{path}:{line}: {tag!r} is no tag. In the format `layers`, every column "
                    "after the word holds O or a tag such as B-PER."
                )
    columns = zip_longest(*(row.cells[first:] for row in block))
    return [[tag or "O" for tag in column] for column in columns]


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
