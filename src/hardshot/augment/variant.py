"""What an augmenter makes, and the interface that it has."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from hardshot.corpus.sentence import EntityType, Sentence
from hardshot.settings import Settings


@dataclass(frozen=True)
class Variant:
    """A labelled rewriting of a support sentence.

    `origin` is that sentence's id. A `round` is one rewriting of the whole support. The
    `prompt`'s segments follow the sentence in the encoder's input, and are never scored.
    """

    sentence: Sentence
    origin: str
    round: int
    prompt: tuple[Sentence, ...] = ()


class Augmenter(ABC):
    """Makes variants of a support.

    `domain_supports` gives the labelled supports of all the domain's episodes. An augmenter
    that calls it is no longer strictly K-shot, and says so with the setting `pool: domain`.
    """

    Options: ClassVar[type[Settings]] = Settings

    def __init__(self, options: Any, domain_supports: Callable[[], Sequence[Sentence]]) -> None:
        self.options = options
        self.domain_supports = domain_supports

    @abstractmethod
    def augment(
        self, support: Sequence[Sentence], types: Sequence[EntityType], *, seed: int
    ) -> list[Variant]: ...


def with_variants(support: Sequence[Sentence], variants: Sequence[Variant]) -> list[Sentence]:
    """Widen a support with its distinct variants, for a method that has no use for prompts."""
    known = set(support)
    return [*support, *dict.fromkeys(v.sentence for v in variants if v.sentence not in known)]
