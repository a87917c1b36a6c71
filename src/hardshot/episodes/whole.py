"""The whole-test-set protocol: supports from one domain, each scored on the same test set."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal

from hardshot.corpus.sentence import Sentence
from hardshot.episodes.episode import Episode, distinct
from hardshot.episodes.samplers import Sampler
from hardshot.episodes.settings import ALL_SHOTS, EpisodeSettings
from hardshot.errors import HardshotError
from hardshot.seeding import seeded

# What "all" support sets are, where they are sampled. SLC-DA's figures are means of five.
_ALL_SAMPLED = 5


def supports(
    domain: str,
    sentences: Sequence[Sentence],
    published: Iterable[Episode],
    shots: int,
    settings: EpisodeSettings,
) -> list[tuple[Sentence, ...]]:
    """Give the published K-shot sets, singly or pooled, or else sampled ones."""
    if shots == ALL_SHOTS:
        return [tuple(distinct(sentences))]
    count = None if settings.target == "all" else settings.target
    if sets := [e.support for e in published if settings.published and e.shots == shots]:
        return [tuple(s for each in sets for s in each)] if settings.pooled else sets[:count]
    every_type = settings.model_copy(update={"sampler": settings.support_sampler, "ways": None})
    sampler = Sampler(domain, sentences, shots, every_type)
    return [sampler.episode(number).support for number in range(count or _ALL_SAMPLED)]


def with_test_set(episode: Episode, test: Sequence[Sentence], settings: EpisodeSettings) -> Episode:
    """Make the test set, or its fixed sample, the query: all but the support's own sentences."""
    seen = {sentence.wording for sentence in episode.support}
    chosen = sample(test, settings.test_sentences, settings.seed)
    if not (query := tuple(sentence for sentence in chosen if sentence.wording not in seen)):
        raise HardshotError(
            f"The support holds every test sentence of {episode.domain}. "
            "Lower the shots, or draw the support from another domain."
        )
    return replace(episode, query=query)


def sample(sentences: Sequence[Sentence], size: int | Literal["all"], seed: int) -> list[Sentence]:
    """Draw a seeded sample, in the corpus's order. A larger one holds every smaller one."""
    order = seeded(seed, "sample").sample(range(len(sentences)), len(sentences))
    return [sentences[index] for index in sorted(order[: None if size == "all" else size])]
