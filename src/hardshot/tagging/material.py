"""From a user's examples to what a method learns from: sentences and types."""

from collections import Counter
from collections.abc import Mapping, Sequence

from hardshot.corpus.example import Example
from hardshot.corpus.segments import segments
from hardshot.corpus.sentence import EntityType, Sentence, Words, verbalise
from hardshot.errors import HardshotError
from hardshot.formats.reading import bare
from hardshot.seeding import digest
from hardshot.settings import unknown

_STOPS = (".", "\N{IDEOGRAPHIC FULL STOP}")


def count_types(examples: Sequence[Example], origin: object = "The examples") -> Counter[str]:
    counts = Counter(entity.label for example in examples for entity in example.entities)
    if not counts:
        raise HardshotError(f"{origin}: found no entities. Mark some, as in `fly to [Oslo](city)`.")
    return counts


def types_of(examples: Sequence[Example], descriptions: Mapping[str, str]) -> list[EntityType]:
    labels = sorted(count_types(examples))
    for label in descriptions:
        if label not in labels:
            raise HardshotError(f"The descriptions name an {unknown('type', label, labels)}")
    return [EntityType(label, verbalise(label), descriptions.get(label, "")) for label in labels]


def sentences_of(examples: Sequence[Example]) -> list[Sentence]:
    """Give the distinct sentences, in an order that the examples' own order cannot sway."""
    sentences = {_trimmed(sentence) for example in examples for sentence in segments(example)}
    return sorted(sentences, key=lambda sentence: sentence.id)


def without_stop(words: Words) -> Words:
    """A tagger never sees a final full stop, so that typing one or not changes nothing."""
    return words[:-1] if len(words) > 1 and words[-1] in _STOPS else words


def text_key(text: str) -> str:
    """Hash a text, whatever its case and spacing."""
    return digest(bare(text).casefold())


def _trimmed(sentence: Sentence) -> Sentence:
    kept = max([len(without_stop(sentence.words)), *(span.end for span in sentence.spans)])
    return Sentence.from_words(sentence.words[:kept], sentence.spans)
