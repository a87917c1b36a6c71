"""Variants of a user's examples, for `fit` and for `hardshot augment`."""

from collections.abc import Sequence

from hardshot.augment.prompts import Prompts
from hardshot.augment.variant import Variant, with_variants
from hardshot.corpus.example import Example, example_from_words
from hardshot.corpus.segments import segments
from hardshot.corpus.sentence import EntityType, Sentence
from hardshot.episodes.episode import EpisodeSet
from hardshot.progress import say
from hardshot.tagging.material import types_of
from hardshot.tagging.recipes import MASKED_LM, AugmenterName


def make_variants(
    augmenter: AugmenterName,
    sentences: Sequence[Sentence],
    types: Sequence[EntityType],
    count: int,
    seed: int,
    masked_lm: str | None = None,
) -> list[Variant]:
    """Write up to `count` variants of each sentence."""
    if augmenter in ("swap", "prompts"):
        options = Prompts.Options(rounds=count)
        if augmenter == "swap":
            every_mention = sum(len(sentence.spans) for sentence in sentences) or 1
            options = Prompts.Options(rounds=count, top_n=every_mention, swap_chance=0.7)
        return Prompts(options, list).augment(sentences, types, seed=seed)

    # These import torch, which swapping does not need.
    from hardshot.augment.melm import MELM
    from hardshot.augment.slc import SLC

    kind = SLC if augmenter == "slc" else MELM
    writer = kind(kind.Options(variants=count, tune={"steps": 10, "batch_size": 8}), list)
    writer.take_up(masked_lm or MASKED_LM, kind.Training(), EpisodeSet([], [], {}), "auto")
    return writer.augment(sentences, types, seed=seed)


def new_examples(
    augmenter: AugmenterName,
    examples: Sequence[Example],
    count: int,
    seed: int,
    masked_lm: str | None,
) -> list[Example]:
    """Give the distinct variants that differ from every example, in their sentences' order."""
    sentences = list(dict.fromkeys(each for example in examples for each in segments(example)))
    variants = make_variants(augmenter, sentences, types_of(examples, {}), count, seed, masked_lm)
    places = {sentence.id: place for place, sentence in enumerate(sentences)}
    ordered = sorted(variants, key=lambda variant: places[variant.origin])
    new = with_variants(sentences, ordered)[len(sentences) :]
    say(f"Wrote {len(new)} new variants of {len(sentences)} sentences.")
    if not new and augmenter == "swap":
        say("Swapping needs two different mentions of a type. Try --augmenter slc.")
    return list(map(example_from_words, new))
