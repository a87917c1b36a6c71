"""What an augmenter makes, and the interface that it has."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from hardshot.corpus.sentence import EntityType, Sentence, Span
from hardshot.episodes.episode import EpisodeSet
from hardshot.settings import Precision, Settings


class MentionSwap(NamedTuple):
    """A mention that was rewritten. `span` is its place in the origin; losses are in nats."""

    span: Span
    old: str
    new: str
    lm_loss: float | None = None
    structure_loss: float | None = None

    @classmethod
    def between(
        cls, origin: Sentence, variant: Sentence, span: Span, *losses: float | None
    ) -> "MentionSwap":
        """Read the swap from two sentences in which the mention has the same place."""
        return cls(span, " ".join(origin.mention(span)), " ".join(variant.mention(span)), *losses)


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
    swaps: tuple[MentionSwap, ...] = ()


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


class TrainedAugmenter(Augmenter):
    """An augmenter whose model is trained on the source once. `Training` declares `train`."""

    Training: ClassVar[type[Settings]] = Settings

    @classmethod
    @abstractmethod
    def runtime_key(cls, precision: Precision) -> str:
        """Name the device and precision, which must match for finished work to be reused."""

    @classmethod
    @abstractmethod
    def train(
        cls,
        model: str,
        training: Any,
        source: EpisodeSet,
        folder: Path,
        *,
        precision: Precision,
        seed: int,
        state_file: Path | None = None,
    ) -> None:
        """Train the pretrained `model`, and write it to `folder`."""

    @abstractmethod
    def load(self, folder: Path, source: EpisodeSet, precision: Precision) -> None:
        """Take up the model that `train` wrote. It must come before `augment`."""

    @abstractmethod
    def seconds(self, support: Sequence[Sentence]) -> float:
        """Estimate how long `augment` takes."""


def with_variants(support: Sequence[Sentence], variants: Sequence[Variant]) -> list[Sentence]:
    """Widen a support with its distinct variants, for a method that has no use for prompts."""
    known = set(support)
    return [*support, *dict.fromkeys(v.sentence for v in variants if v.sentence not in known)]
