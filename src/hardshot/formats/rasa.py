"""Rasa's NLU YAML: examples with inline markup, under each intent."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ruamel.yaml import YAML

from hardshot.errors import HardshotError
from hardshot.formats.reading import Reading
from hardshot.formats.records import add_markup
from hardshot.settings import parse_yaml

_ENTITY = re.compile(r"\[([^\[\]]*)\](?:\(([^():]*):[^()]*\)|(\{[^{}]*\})|(\[\{[^\[\]]*\]))")


def read_rasa(reading: Reading, text: str) -> None:
    document = parse_yaml(text, reading.name, YAML())
    if not isinstance(document, dict) or not isinstance(document.get("nlu"), list):
        raise HardshotError(f"{reading.name}:1: expected Rasa's list `nlu`. Check --format.")
    # An alias repeats a block, and adds no example.
    for block in {id(each): each for each in document["nlu"]}.values():
        if isinstance(block, dict) and "intent" in block and block.get("examples"):
            for line, example in _examples(block):
                with reading.at(line):
                    if not isinstance(example, str):
                        raise HardshotError("an example is no text. Write `examples: |` above it.")
                    add_markup(reading, _ENTITY.sub(_plain_markup, example.strip()))


def _examples(block: Any) -> Iterator[tuple[int, Any]]:
    first, examples = block.lc.key("examples")[0] + 2, block["examples"]
    if isinstance(examples, list):
        for index, item in enumerate(examples):
            yield (
                block["examples"].lc.item(index)[0] + 1,
                (item.get("text") if isinstance(item, dict) else item),
            )
    else:
        lines = examples.split("\n") if isinstance(examples, str) else [examples]
        for number, line in enumerate(lines, start=first):
            if not isinstance(line, str):
                yield number, line
            elif line.strip() and not line.lstrip().startswith("#"):
                yield number, line.strip().removeprefix("-")


def _plain_markup(match: re.Match[str]) -> str:
    """Keep the types, and drop synonyms, roles and groups."""
    words, label, one, several = match.groups()
    try:
        labels = [label] if label else [e["entity"] for e in json.loads(several or f"[{one}]")]
    except (ValueError, KeyError, TypeError):
        raise HardshotError(
            f'broken markup: {match[0]:.60}. Write [words]{{"entity": "type"}}.'
        ) from None
    for each in labels:
        words = f"[{words}]({each})"
    return str(words)
