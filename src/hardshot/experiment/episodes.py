"""The `episodes` stage: a fold's source, validation and target episodes."""

from dataclasses import replace
from functools import cache

from hardshot.corpus.sentence import EntityType, flatten
from hardshot.episodes.episode import Episode, EpisodeSet
from hardshot.episodes.samplers import Sampler
from hardshot.episodes.settings import EpisodeSettings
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
    target: str
    shots: tuple[int, ...]
    episodes: EpisodeSettings


def episodes(job: EpisodesJob) -> None:
    settings = job.episodes
    corpus_of = cache(lambda corpus: EpisodeSet.read(layout.CORPORA / corpus))

    def draw(domains: tuple[str, ...], shots: tuple[int, ...], count: int | None) -> EpisodeSet:
        drawn: list[Episode] = []
        types: list[EntityType] = []
        for reference in domains:
            corpus = corpus_of(reference.partition("/")[0])
            drawn += [e for k in shots for e in _episodes(corpus, reference, k, count, settings)]
            types += corpus.types
        return EpisodeSet.of(drawn, types)

    count = None if settings.target == "all" else settings.target
    corpus, _, domain = job.target.partition("/")
    # The attack's victim and filter learn from the whole target domain, and AAL's `domain`
    # pool from all of its supports, however few episodes are scored.
    supports = [replace(e, query=()) for e in draw((job.target,), job.shots, None).episodes]
    whole = EpisodeSet(supports, [], {job.target: corpus_of(corpus).domains[domain]})
    splits = {
        "source": draw(job.source, settings.source_shots, settings.source),
        "validation": draw((job.validation,), settings.source_shots, settings.validation),
        "target": draw((job.target,), job.shots, count),
    }
    with staged(layout.EPISODES / job.fold) as partial:
        whole.write(partial / "domain")
        for name, split in splits.items():
            split.write(partial / name)
            say(f"{name}: {len(split.episodes)} episodes, {len(split.sentences)} sentences")
            if nested := sum(len(s.spans) - len(flatten(s.spans)) for s in split.sentences):
                say(f"{name}: flat methods cannot learn {nested} overlapped spans; all are scored")


def _episodes(
    corpus: EpisodeSet, reference: str, shots: int, count: int | None, settings: EpisodeSettings
) -> list[Episode]:
    domain = reference.partition("/")[2]
    published = [episode for episode in corpus.episodes if episode.domain == domain]
    if not (published and settings.published):
        sampler = Sampler(reference, corpus.domains[domain], shots, settings)
        return [sampler.episode(number) for number in range(count or _ALL_SAMPLED)]
    if not (chosen := [episode for episode in published if episode.shots == shots]):
        raise HardshotError(
            f"{reference} has no published {shots}-shot episodes, only "
            f"{sorted({episode.shots for episode in published})}. "
            "Ask for those, or set episodes.published to false to sample your own."
        )
    return [replace(episode, domain=reference) for episode in chosen[:count]]
