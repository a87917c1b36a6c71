"""Writing labelled text for other tools."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from hardshot.choices import Target
from hardshot.corpus.example import Entity, Example
from hardshot.corpus.segments import segments
from hardshot.corpus.sentence import Span, flatten
from hardshot.corpus.tags import tags_from_spans
from hardshot.progress import say


def json_line(record: Any) -> str:
    line = json.dumps(record, ensure_ascii=False)
    # Some readers take these three for line ends.
    return line.translate({code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}) + "\n"


def entity_records(entities: Iterable[Entity]) -> list[dict[str, Any]]:
    return [{k: v for k, v in vars(entity).items() if v is not None} for entity in entities]


def written(examples: Sequence[Example], target: Target) -> Iterator[str]:
    """Yield the output piece by piece."""
    if target == "conll":
        yield from _conll(examples)
    elif target == "label-studio":
        yield "[\n" + ",\n".join(json_line(_task(each))[:-1] for each in examples) + "\n]\n"
    else:
        for each in examples:
            spans = [[entity.start, entity.end, entity.label] for entity in each.entities]
            rest = (
                {"label": spans}
                if target == "doccano"
                else {"entities": entity_records(each.entities)}
            )
            yield json_line({"text": each.text, **rest})


def _conll(examples: Sequence[Example]) -> Iterator[str]:
    """Write IOB2 with tabs. Entities that overlap go in further columns, the outermost first."""
    sentences = [sentence for example in examples for sentence in segments(example)]
    layered = [_layers(sentence.spans) for sentence in sentences]
    depth = max([1, *map(len, layered)])
    if depth > 1:
        say(f"Some entities overlap, so there are {depth} columns of tags.")
    for sentence, layers in zip(sentences, layered, strict=True):
        words = [" ".join(word.split()) or "_" for word in sentence.words]
        columns = [tags_from_spans(s, len(words)) for s in layers + [[]] * (depth - len(layers))]
        yield "".join("\t".join(row) + "\n" for row in zip(words, *columns, strict=True)) + "\n"


def _layers(spans: Iterable[Span]) -> list[list[Span]]:
    layers, left = [], set(spans)
    while left:
        layers.append(flatten(left))
        left -= set(layers[-1])
    return layers


def _task(example: Example) -> dict[str, Any]:
    """Give a task for Label Studio's own template of named entities."""
    regions = [
        {
            "from_name": "label",
            "to_name": "text",
            "type": "labels",
            "value": {"start": e.start, "end": e.end, "text": e.text, "labels": [e.label]},
        }
        for e in example.entities
    ]
    return {"data": {"text": example.text}, "annotations": [{"result": regions}]}
