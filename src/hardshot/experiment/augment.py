"""The `augment` stages: variants of the source's supports, or of the target's."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import Any, Literal

from pydantic import Field

from hardshot.attacks.records import FixedSet, read_attacks
from hardshot.augment.store import support_id, write_variants
from hardshot.augment.variant import Augmenter, Variant
from hardshot.corpus.sentence import Sentence
from hardshot.episodes.episode import EpisodeSet
from hardshot.experiment import layout
from hardshot.experiment.stage import Job
from hardshot.progress import track
from hardshot.seeding import derive_seed
from hardshot.settings import import_class


class AugmentJob(Job):
    fold: str
    method: str
    side: Literal["source", "target"]
    model: str | None = None
    options: dict[str, Any] = Field(default_factory=dict)
    seed: int = 0
    attacked: bool = False


def augment(job: AugmentJob) -> None:
    supports = _augmented_supports(job, job.model) if job.model else iter([])
    write_variants(layout.variants(job.fold, job.method, job.side), supports)


def _augmented_supports(job: AugmentJob, model: str) -> Iterator[tuple[str, list[Variant]]]:
    kind = import_class(model, Augmenter)
    read = cache(lambda split: EpisodeSet.read(layout.EPISODES / job.fold / split))
    fixed = FixedSet(read_attacks(layout.attacks(job.fold))) if job.attacked else None

    def domain_supports(split: str, domain: str, shots: int) -> Sequence[Sentence]:
        episodes = read("domain" if split == "target" else split).episodes
        return [s for e in episodes if (e.domain, e.shots) == (domain, shots) for s in e.support]

    @cache
    def augmenter(split: str, domain: str, shots: int) -> Any:
        return kind(kind.Options(**job.options), partial(domain_supports, split, domain, shots))

    done = set()
    for split in ["target"] if job.side == "target" else ["source", "validation"]:
        for clean in track(read(split).episodes, f"{split} variants"):
            for episode in [clean, fixed.under("attacked", clean)] if fixed else [clean]:
                if (key := support_id(episode)) not in done:
                    done.add(key)
                    types, seed = read(split).types_of(episode), derive_seed(job.seed, key)
                    maker = augmenter(split, episode.domain, episode.shots)
                    yield key, maker.augment(episode.support, types, seed=seed)
