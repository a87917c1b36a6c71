"""brat's standoff: a text in a .txt file, and its entities in an .ann file beside it."""

import re
from itertools import pairwise
from pathlib import Path

from hardshot.errors import HardshotError
from hardshot.formats.reading import Mark, Reading, bare
from hardshot.formats.records import UNANNOTATED
from hardshot.formats.source import load_text

_ENTITY = re.compile(r"T\S*\s+(\S.*?) (\d{1,9} \d{1,9}(?:;\d{1,9} \d{1,9})*)(?:\t(.*)| ([^\t]*))?")


def read_brat(reading: Reading, path: Path) -> None:
    """Read one document, or all in a folder."""
    files = (
        [p for p in path.rglob("*") if p.suffix in (".txt", ".ann")] if path.is_dir() else [path]
    )
    for standoff in sorted({file.with_suffix(".ann") for file in files}):
        encoding = reading.options.encoding
        text = load_text(standoff.with_suffix(".txt"), encoding)
        lines = load_text(standoff, encoding).splitlines() if standoff.exists() else []
        if any(map(str.strip, lines)):
            _read_document(reading, standoff, lines, text)
        else:
            reading.place = str(standoff)
            reading.note(UNANNOTATED)


def _read_document(reading: Reading, name: Path, lines: list[str], text: str) -> None:
    found = {}
    for number, line in enumerate(lines, start=1):
        if line.startswith("T"):
            with reading.at(number, name):
                if not (match := _ENTITY.fullmatch(line)):
                    raise HardshotError("expected an entity, as in T1<tab>City 7 11<tab>Oslo.")
                parts = [tuple(map(int, part.split())) for part in match[2].split(";")]
                found[number] = match[1], sorted(parts), match[3] or match[4]

    def misses(candidate: str) -> int:
        return sum(
            bare("".join(candidate[a:b] for a, b in parts)) != bare(quote)
            for _, parts, quote in found.values()
            if quote
        )

    # An editor may have changed the line ends since the offsets were counted.
    unix = text.replace("\r\n", "\n")
    text = min([text, unix, unix.replace("\n", "\r\n")], key=misses)
    marks = []
    for number, (label, parts, quote) in found.items():
        with reading.at(number, name):
            if any(text[end:start].strip() for (_, end), (start, _) in pairwise(parts)):
                reading.note("Discontinuous spans, left out")
                continue
            if len(parts) > 1:
                reading.note(
                    "Discontinuous spans with only white space between their parts, joined"
                )
            marks += reading.checked(text, [Mark(parts[0][0], parts[-1][1], label, quote)])
    with reading.at(1, name):
        reading.add_text(text, marks, exact=True)
