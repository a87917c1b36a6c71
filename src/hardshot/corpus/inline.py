"""Inline markup: `fly to [Oslo](city)`. Entities may nest, and other brackets are text."""

import re
from pathlib import Path

from hardshot.corpus.sentence import Sentence
from hardshot.corpus.words import sentence_from_characters
from hardshot.errors import HardshotError
from hardshot.files import read_text

_MARKUP = re.compile(r"(?P<open>\[)|\]\((?P<label>[^()\[\]]*)(?P<closed>\))?|\]")


def parse_inline(line: str) -> Sentence:
    opened: list[int] = []
    entities: list[tuple[int, re.Match[str]]] = []
    for match in _MARKUP.finditer(line):
        if match["open"]:
            opened.append(match.start())
        elif match["label"] is None:
            del opened[-1:]
        elif not (opened and match["closed"] and match["label"].strip()):
            raise HardshotError(
                f"broken markup at column {match.start() + 1}. Write entities as [words](type)."
            )
        else:
            entities.append((opened.pop(), match))

    cuts = sorted(cut for start, end in entities for cut in ((start, start + 1), end.span()))
    parts, place, read, length = [], {}, 0, 0
    for start, end in cuts:
        parts.append(line[read:start])
        place[start] = length = length + start - read
        read = end
    text = "".join(parts) + line[read:]

    marks = [(place[start], place[end.start()], end["label"].strip()) for start, end in entities]
    for start, end, label in marks:
        if not text[start:end].strip():
            raise HardshotError(f"an entity of type '{label}' has no words. Fill or remove it.")
    return sentence_from_characters(text, marks)


def read_inline(path: Path) -> list[Sentence]:
    """Read a sentence a line."""
    sentences = []
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        try:
            if line.strip():
                sentences.append(parse_inline(line))
        except HardshotError as error:
            raise HardshotError(f"{path}:{number}: {error}") from None
    return sentences
