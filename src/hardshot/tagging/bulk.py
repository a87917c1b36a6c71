"""Tagging a stream of records: in batches, with bad rows set aside, and able to resume."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from hardshot.corpus.example import Entity
from hardshot.errors import HardshotError
from hardshot.files import read_text, write_text
from hardshot.formats.stream import Record
from hardshot.formats.write import entity_records, json_line
from hardshot.progress import say

if TYPE_CHECKING:
    from hardshot.tagging.tagger import Tagger

Tagged = list[tuple[Record, list[Entity]]]

_RECORDS_AT_ONCE, _CHARACTERS_AT_ONCE = 1024, 100_000


def good_records(records: Iterable[Record], name: str, rejects: TextIO | None) -> Iterator[Record]:
    """Write each bad row to `rejects` or, with no such file, stop at the first."""
    count = 0
    for record in records:
        if not record.fault:
            yield record
        elif rejects:
            # ASCII, since the row's bytes may be no text at all.
            bad = {"line": record.line, "error": record.fault, "row": record.text}
            print(json.dumps(bad), file=rejects)
            count += 1
        else:
            raise HardshotError(
                f"{name}:{record.line}: {record.fault} To set bad rows aside, pass --rejects FILE."
            )
    if count and rejects:
        say(f"Warning: set {count} bad row(s) aside in {rejects.name}.")


def tagged(
    tagger: "Tagger", records: Iterable[Record], threshold: float, *, singly: bool = False
) -> Iterator[Tagged]:
    for batch in _batches(records, 1 if singly else _RECORDS_AT_ONCE):
        found = tagger.predict([record.text for record in batch], threshold=threshold)
        yield list(zip(batch, found, strict=True))


def output_line(record: Record, entities: list[Entity]) -> str:
    return json_line({**record.fields, "text": record.text, "entities": entity_records(entities)})


@contextmanager
def resumable(
    output: Path, records: Iterator[Record], setup: str, *, resume: bool
) -> Iterator[TextIO]:
    """Open the output. To resume, first pass over the records that it already answers.

    `setup` identifies the tagger and threshold. It stands in a file beside an unfinished output.
    """
    sign = output.with_name(f"{output.name}.unfinished")
    if sign.exists() and output.exists() and output.stat().st_size:
        if not resume:
            raise HardshotError(f"{output} is unfinished. Pass --resume, or delete it.")
        if read_text(sign) != setup:
            raise HardshotError(
                f"{output} was begun with another tagger or threshold. Use those, or delete it."
            )
    if resume and output.exists():
        _pass_over(output, records)
    write_text(sign, setup)
    with output.open("a" if resume else "w", encoding="utf-8", newline="\n") as file:
        yield file
    sign.unlink()


def _pass_over(output: Path, records: Iterator[Record]) -> None:
    count = size = 0
    with output.open("r+b") as file:
        # A last line with no line end was cut short.
        for count, line in enumerate(takewhile(lambda line: line.endswith(b"\n"), file), start=1):
            record = next(records, None)
            # All but the entities must be what would be written now.
            if not record or not line.startswith(output_line(record, [])[: -len("]}\n")].encode()):
                raise HardshotError(
                    f"{output}:{count}: it does not answer this input. Delete it, or name another."
                )
            size += len(line)
        file.truncate(size)
    say(f"Resuming after {count} texts.")


def _batches(records: Iterable[Record], most: int) -> Iterator[list[Record]]:
    batch, size = [], 0
    try:
        for record in records:
            batch.append(record)
            if (size := size + len(record.text)) >= _CHARACTERS_AT_ONCE or len(batch) >= most:
                yield batch
                batch, size = [], 0
    except HardshotError:
        # The rows before a bad one are still answered.
        yield batch
        raise
    yield batch
