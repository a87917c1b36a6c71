"""The `episodes` stage: a fold's source, validation and target episodes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from hardshot.corpus.sentence import EntityType, Sentence
from hardshot.episodes import whole
from hardshot.episodes.episode import Episode, EpisodeSet, distinct
from hardshot.episodes.samplers import Sampler
from hardshot.episodes.settings import EpisodeSettings, shots_name
from hardshot.errors import HardshotError
from hardshot.experiment import layout
from hardshot.experiment.stage import Job
from hardshot.files import staged
from hardshot.progress import say

# What "all" episodes are, for a domain that has no published ones.
_ALL_SAMPLED = 100


class EpisodesJob(Job):
    fold: str
    source: tuple[str, ...]
    validation: str
    support: str | None = None
    target: str
    shots: tuple[int, ...]
    episodes: EpisodeSettings


class _Domains:
    """The downloaded corpora, looked up by `corpus/domain`."""

    def __init__(self, settings: EpisodeSettings) -> None:
        self.settings = settings
        self._corpus = cache(lambda name: EpisodeSet.read(layout.CORPORA / name))

    def sentences(self, reference: str) -> list[Sentence]:
        corpus, _, domain = reference.partition("/")
        return self._corpus(corpus).domains[domain]

    def published(self, reference: str) -> list[Episode]:
        corpus, _, domain = reference.partition("/")
        return [
            replace(e, domain=reference)
            for e in self._corpus(corpus).episodes
            if e.domain == domain
        ]

    def types(self, *references: str) -> list[EntityType]:
        return [kind for each in references for kind in self._corpus(each.partition("/")[0]).types]

    def draw(
        self,
        reference: str,
        shots: Sequence[int],
        count: int | None,
        among: Sequence[Sentence] = (),
    ) -> list[Episode]:
        """Give the first `count` episodes for each K. Sampled ones come from `among`, if given."""
        published = [episode for episode in self.published(reference) if episode.query]
        drawn: list[Episode] = []
        for k in shots:
            if among or not (published and self.settings.published):
                sampler = Sampler(reference, among or self.sentences(reference), k, self.settings)
                drawn += map(sampler.episode, range(count or _ALL_SAMPLED))
            elif chosen := [episode for episode in published if episode.shots == k]:
                drawn += chosen[:count]
            else:
                raise HardshotError(
                    f"{reference} has no published {k}-shot episodes, only "
                    f"{sorted({episode.shots for episode in published})}. "
                    "Ask for those, or set episodes.published to false to sample your own."
                )
        return drawn


def episodes(job: EpisodesJob) -> None:
    settings, domains = job.episodes, _Domains(job.episodes)
    if job.support:
        every = scored = _whole_test_set(job, job.support, domains)
    else:
        every = domains.draw(job.target, job.shots, None)
        count = None if settings.target == "all" else settings.target
        scored = domains.draw(job.target, job.shots, count)
    # The attack's victim and filter learn from the whole target domain, and AAL's `domain`
    # pool from all of its supports, however few episodes are scored.
    own = list(filter(None, [job.target, job.support]))
    supports = [replace(episode, query=()) for episode in every]
    domain = EpisodeSet(supports, [], {name: domains.sentences(name) for name in own})
    validation = domains.draw(job.validation, settings.source_shots, settings.validation)
    splits = {
        "source": _source(job, domains),
        "validation": EpisodeSet.of(validation, domains.types(job.validation)),
        "target": EpisodeSet.of(scored, domains.types(*own)),
    }
    with staged(layout.EPISODES / job.fold) as partial:
        domain.write(partial / "domain")
        for name, split in splits.items():
            split.write(partial / name)
            say(f"{name}: {len(split.episodes)} episodes, {len(split.sentences)} sentences")


def _source(job: EpisodesJob, domains: _Domains) -> EpisodeSet:
    settings, samples = job.episodes, {}
    if size := settings.source_sentences:
        for name in job.source:
            samples[name] = whole.sample(distinct(domains.sentences(name)), size, settings.seed)
    drawn = [
        episode
        for name in job.source
        for episode in domains.draw(
            name, settings.source_shots, settings.source, samples.get(name, ())
        )
    ]
    return EpisodeSet.of(drawn, domains.types(*job.source), samples)


def _whole_test_set(job: EpisodesJob, origin: str, domains: _Domains) -> list[Episode]:
    found, test = [], domains.sentences(job.target)
    n_chosen = len(whole.sample(test, job.episodes.test_sentences, job.episodes.seed))
    for shots in job.shots:
        sentences, published = domains.sentences(origin), domains.published(origin)
        sets = whole.supports(origin, sentences, published, shots, job.episodes)
        for number, support in enumerate(sets):
            bare = Episode(job.target, shots, number, support, ())
            found.append(episode := whole.with_test_set(bare, test, job.episodes))
            mentions = Counter(span.label for sentence in support for span in sentence.spans)
            removed = n_chosen - len(episode.query)
            say(
                f"{shots_name(shots)}-shot support {number}: {len(support)} sentences with "
                f"{mentions.total()} mentions; {removed} removed from the test set"
            )
    return found
