"""CoNLL columns: a word a row, the word first and its tag last."""

from itertools import groupby
from pathlib import Path

from hardshot.corpus.sentence import Sentence
from hardshot.corpus.tags import spans_from_tags
from hardshot.errors import HardshotError
from hardshot.files import read_text


def read_conll(path: Path) -> list[Sentence]:
    lines = enumerate(read_text(path).split("\n"), start=1)
    sentences = []
    for is_break, rows in groupby(lines, lambda row: _is_break(row[1])):
        if not is_break:
            words, tags = zip(*(_word_and_tag(path, *row) for row in rows), strict=True)
            sentences.append(Sentence.from_words(words, spans_from_tags(tags)))
    return sentences


def _is_break(line: str) -> bool:
    return not line.strip() or line.startswith("-DOCSTART-")


def _word_and_tag(path: Path, number: int, line: str) -> tuple[str, str]:
    # Tabs come first, since a type's name may hold a space.
    cells = [cell.strip() for cell in line.strip().split("\t" if "\t" in line.strip() else None)]
    if len(cells) < 2:
        raise HardshotError(
            f"{path}:{number}: {line.strip()!r} has no tag. "
            "Write a word and its tag on each line, with a tab or a space between them."
        )
    return cells[0], cells[-1]
