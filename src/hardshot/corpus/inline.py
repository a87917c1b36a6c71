"""Inline markup: `fly to [Oslo](city)`. Entities may nest, and other brackets are text."""

import re

from hardshot.corpus.sentence import Sentence
from hardshot.corpus.words import sentence_from_characters
from hardshot.errors import HardshotError

_MARKUP = re.compile(r"(?P<open>\[)|\]\((?P<label>[^()\[\]]*)(?P<closed>\))?|\]")


def parse_inline(line: str) -> Sentence:
    return sentence_from_characters(*strip_markup(line))


def strip_markup(line: str) -> tuple[str, list[tuple[int, int, str]]]:
    """Give the plain text, and each entity's characters and label."""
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
    return text, marks
