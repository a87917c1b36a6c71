"""Between word tags (BIO and its kin) and spans."""

from collections.abc import Iterable, Sequence
from typing import Literal

from hardshot.corpus.sentence import Span, flatten

Mode = Literal["conlleval", "strict"]

_PREFIXES = {"B": "B", "I": "I", "E": "E", "L": "E", "S": "S", "U": "S"}


def split_tag(tag: str) -> tuple[str, str]:
    """Give a tag's prefix (O, B, I, E or S) and label. A bare label is an IO tag."""
    if tag in ("O", "o"):
        return "O", ""
    prefix, _, label = tag.partition("-")
    if label and prefix.upper() in _PREFIXES:
        return _PREFIXES[prefix.upper()], label
    return "I", tag


def spans_from_tags(tags: Sequence[str], mode: Mode = "conlleval") -> list[Span]:
    """Read tags. A stray `I-` opens an entity for `conlleval`, and is no entity for `strict`."""
    spans: list[Span] = []
    open_label = None
    for position, tag in enumerate(tags):
        prefix, label = split_tag(tag)
        if prefix in "IE" and label == open_label:
            spans[-1] = spans[-1]._replace(end=position + 1)
        elif prefix in "BS" or (prefix != "O" and mode == "conlleval"):
            spans.append(Span(position, position + 1, label))
        else:
            prefix = "O"
        open_label = label if prefix in "BI" else None
    return spans


def tags_from_spans(spans: Iterable[Span], n_words: int) -> list[str]:
    """Write IOB2 tags for the flat layer of the spans."""
    tags = ["O"] * n_words
    for start, end, label in flatten(spans):
        tags[start:end] = [f"B-{label}"] + [f"I-{label}"] * (end - start - 1)
    return tags
