"""AAL's two prompts (Huang et al., section 3.1)."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Literal

from pydantic import Field, PositiveInt

from hardshot.augment.variant import Augmenter, MentionSwap, Variant
from hardshot.corpus.sentence import EntityType, Sentence, Span, Words, flatten
from hardshot.seeding import seeded
from hardshot.settings import Settings

Pool = Mapping[str, Sequence[Words]]


class Prompts(Augmenter):
    class Options(Settings):
        pool: Literal["episode", "domain"] = "episode"
        top_n: PositiveInt = 3
        swap_chance: float = Field(0.5, ge=0, le=1)
        context_enhancing: bool = True
        oriented_inducing: bool = True
        rounds: PositiveInt = 50

    options: Options

    def augment(
        self, support: Sequence[Sentence], types: Sequence[EntityType], *, seed: int
    ) -> list[Variant]:
        pool = commonest_mentions(support, self.options.top_n)
        if self.options.pool == "domain":
            pool |= self._domain_pool
        names = {kind.label: kind.name.split() for kind in types}
        rng = seeded(seed)
        return [
            self._variant(sentence, number, pool, names, rng)
            for number in range(self.options.rounds)
            for sentence in support
        ]

    @cached_property
    def _domain_pool(self) -> dict[str, list[Words]]:
        return commonest_mentions(self.domain_supports(), self.options.top_n)

    def _variant(
        self,
        origin: Sentence,
        number: int,
        pool: Pool,
        names: Mapping[str, Sequence[str]],
        rng: random.Random,
    ) -> Variant:
        sentence = origin
        prompt: list[Sentence] = []
        swaps: list[MentionSwap] = []
        if self.options.context_enhancing:
            # From the right, so that a swap moves no span that is still to come.
            for span in reversed(flatten(origin.spans)):
                if rng.random() < self.options.swap_chance and not _is_cut(span, origin.spans):
                    old, new = origin.mention(span), rng.choice(pool[span.label])
                    sentence = sentence.replace(span.start, span.end, new)
                    swaps.insert(0, MentionSwap(span, " ".join(old), " ".join(new)))
                else:
                    words = [*origin.mention(span), "is", *names[span.label]]
                    prompt.insert(0, Sentence.from_words(words))
        if self.options.oriented_inducing:
            for label in dict.fromkeys(span.label for span in origin.spans):
                top = pool[label][0]
                words = [*top, "is", *names[label]]
                prompt.append(Sentence.from_words(words, [Span(0, len(top), label)]))
        return Variant(sentence, origin.id, number, tuple(prompt), tuple(swaps))


def commonest_mentions(sentences: Iterable[Sentence], top_n: int) -> dict[str, list[Words]]:
    """Give each type's `top_n` most frequent mentions; of equals, the first seen."""
    counts: dict[str, Counter[Words]] = {}
    for sentence in sentences:
        for span in sentence.spans:
            counts.setdefault(span.label, Counter())[sentence.mention(span)] += 1
    return {
        label: [mention for mention, _ in mentions.most_common(top_n)]
        for label, mentions in counts.items()
    }


def _is_cut(span: Span, spans: Iterable[Span]) -> bool:
    """Whether another span begins or ends inside this one, so that a swap would lose it."""
    return any(span.start < edge < span.end for other in spans for edge in (other.start, other.end))
