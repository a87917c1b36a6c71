"""Span JSON Lines: a sentence a line, as its tokens and spans of tokens, which may nest."""

from pathlib import Path
from typing import Self

from pydantic import AliasChoices, BaseModel, Field, ValidationError, model_validator

from hardshot.corpus.sentence import Sentence, Span
from hardshot.errors import HardshotError
from hardshot.files import read_text


class _Mention(BaseModel):
    start: int
    end: int
    label: str = Field(min_length=1, validation_alias=AliasChoices("entity_type", "type", "label"))
    text: str | None = None


class _Line(BaseModel):
    tokens: list[str] = Field(min_length=1)
    mentions: list[_Mention] = Field(validation_alias=AliasChoices("entity_mentions", "entities"))

    @model_validator(mode="after")
    def _check_spans(self) -> Self:
        for mention in self.mentions:
            start, end = mention.start, mention.end
            if not 0 <= start < end <= len(self.tokens):
                cause = f"is empty or lies outside the {len(self.tokens)} tokens"
            elif mention.text and _bare(mention.text) != _bare("".join(self.tokens[start:end])):
                cause = f"covers {' '.join(self.tokens[start:end])!r}, not {mention.text!r}"
            else:
                continue
            raise ValueError(f"the span {start}-{end} {cause}")
        return self


def read_jsonl(path: Path) -> list[Sentence]:
    sentences = []
    for number, text in enumerate(read_text(path).split("\n"), start=1):
        if not text.strip():
            continue
        try:
            line = _Line.model_validate_json(text)
        except ValidationError as failure:
            error = failure.errors()[0]
            parts = [".".join(map(str, error["loc"])), error["msg"].removeprefix("Value error, ")]
            raise HardshotError(
                f"{path}:{number}: {': '.join(filter(None, parts))}. Each line needs `tokens`, and "
                "`entities` with `start`, `end` and `type`. Tokens count from 0, and `end` is "
                "the first one after the entity."
            ) from None
        spans = (Span(mention.start, mention.end, mention.label) for mention in line.mentions)
        sentences.append(Sentence.from_words(line.tokens, spans))
    return sentences


def _bare(text: str) -> str:
    return "".join(text.split())
