"""The `augment` stages: variants of the source's supports, or of the target's."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from typing import Any, Literal, NamedTuple

from pydantic import Field

from hardshot.attacks.records import FixedSet, read_attacks
from hardshot.augment.store import support_id, variant_row, write_variants
from hardshot.augment.variant import Augmenter, TrainedAugmenter
from hardshot.corpus.parquet import Row
from hardshot.corpus.sentence import EntityType, Sentence
from hardshot.episodes.episode import Episode, EpisodeSet
from hardshot.experiment import layout
from hardshot.experiment.stage import Job
from hardshot.experiment.units import map_units
from hardshot.progress import forecast, track
from hardshot.seeding import derive_seed, digest, folder_digest
from hardshot.settings import Precision, import_class

_BYTES_PER_SENTENCE = 20_000


class AugmentJob(Job):
    fold: str
    method: str
    side: Literal["source", "target"]
    model: str | None = None
    options: dict[str, Any] = Field(default_factory=dict)
    precision: Precision = "auto"
    seed: int = 0
    attacked: bool = False


class _Unit(NamedTuple):
    split: str
    episode: Episode
    types: list[EntityType]

    def rows(self, augmenter: Augmenter, seed: int) -> list[Row]:
        own_seed = derive_seed(seed, support_id(self.episode))
        variants = augmenter.augment(self.episode.support, self.types, seed=own_seed)
        return [variant_row(variant) for variant in variants]


def augment(job: AugmentJob) -> None:
    supports: Iterable[tuple[str, list[Row]]] = []
    if job.model:
        kind = import_class(job.model, Augmenter)
        make = _by_model if issubclass(kind, TrainedAugmenter) else _by_rule
        supports = make(job, kind, _units(job))
    write_variants(layout.variants(job.fold, job.method, job.side), supports)


def _units(job: AugmentJob) -> dict[str, _Unit]:
    fixed = FixedSet(read_attacks(layout.attacks(job.fold))) if job.attacked else None
    units: dict[str, _Unit] = {}
    for split in ["target"] if job.side == "target" else ["source", "validation"]:
        found = EpisodeSet.read(layout.EPISODES / job.fold / split)
        for clean in found.episodes:
            for episode in [clean, fixed.under("attacked", clean)] if fixed else [clean]:
                units.setdefault(
                    support_id(episode), _Unit(split, episode, found.types_of(episode))
                )
    return units


def _by_rule(
    job: AugmentJob, kind: Any, units: dict[str, _Unit]
) -> Iterator[tuple[str, list[Row]]]:
    """Stream the variants of an augmenter that is too quick to need resuming."""
    read = cache(lambda split: EpisodeSet.read(layout.EPISODES / job.fold / split))

    def domain_supports(split: str, domain: str, shots: int) -> Sequence[Sentence]:
        episodes = read("domain" if split == "target" else split).episodes
        return [s for e in episodes if (e.domain, e.shots) == (domain, shots) for s in e.support]

    @cache
    def augmenter(split: str, domain: str, shots: int) -> Any:
        return kind(kind.Options(**job.options), partial(domain_supports, split, domain, shots))

    for key, unit in track(list(units.items()), f"{job.side} variants"):
        yield (
            key,
            unit.rows(augmenter(unit.split, unit.episode.domain, unit.episode.shots), job.seed),
        )


def _by_model(
    job: AugmentJob, kind: Any, units: dict[str, _Unit]
) -> Iterator[tuple[str, list[Row]]]:
    folder, source = (
        layout.augmenters(job.fold, job.method) / job.side,
        layout.EPISODES / job.fold / "source",
    )
    settings = job.model_dump(include={"fingerprint", "model", "options", "seed"})
    setup = digest(settings, kind.runtime_key(job.precision), *map(folder_digest, (folder, source)))

    def start(pending: Sequence[_Unit]) -> Callable[[_Unit], list[Row]]:
        augmenter = kind(kind.Options(**job.options), list)
        augmenter.load(folder, EpisodeSet.read(source), job.precision)
        supports = [unit.episode.support for unit in pending]
        some = supports[:: len(supports) // 5 + 1]
        forecast(
            f"Augmenting {len(supports)} support(s) for {job.method}",
            sum(map(augmenter.seconds, some)) * len(supports) / len(some),
            _BYTES_PER_SENTENCE * sum(map(len, supports)),
        )
        return lambda unit: unit.rows(augmenter, job.seed)

    keyed = {digest(setup, key, unit.types): unit for key, unit in units.items()}
    return zip(units, map_units("augment", keyed, start).values(), strict=True)
