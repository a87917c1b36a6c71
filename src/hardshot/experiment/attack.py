"""The `attack` stage: the fixed set of attacked sentences for a fold's target episodes."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from hardshot.attacks.candidates import MaskedLM
from hardshot.attacks.conditions import CONDITIONS, Condition, Kind
from hardshot.attacks.judge import Judge
from hardshot.attacks.records import ATTACKS
from hardshot.attacks.search import SentenceAttack, Substitutes
from hardshot.attacks.settings import AttackSettings
from hardshot.attacks.validity import ValidityFilter
from hardshot.attacks.victim import CrossFittedVictim
from hardshot.corpus.parquet import Row
from hardshot.corpus.sentence import Sentence
from hardshot.episodes.episode import EpisodeSet, ids
from hardshot.experiment import layout
from hardshot.experiment.stage import Job
from hardshot.experiment.units import map_units
from hardshot.nn.device import Runtime
from hardshot.nn.encoder import Encoder
from hardshot.progress import forecast
from hardshot.seeding import digest, seeded
from hardshot.settings import Precision

# For the forecast: an attack encodes about this many words for each of the sentence's own.
_WORDS_PER_WORD = 250
_BYTES_PER_UNIT = 5000


class AttackJob(Job):
    fold: str
    conditions: tuple[Condition, ...]
    precision: Precision = "auto"
    attack: AttackSettings = AttackSettings()


class _Unit(NamedTuple):
    sentence: Sentence
    kinds: list[Kind]


def attack(job: AttackJob) -> None:
    target = EpisodeSet.read(layout.EPISODES / job.fold / "target")
    domain = EpisodeSet.read(layout.EPISODES / job.fold / "domain").sentences
    queries = {key for episode in target.episodes for key in ids(episode.query)}
    runtime = Runtime.detect(job.precision)
    setup = digest(job.fingerprint, job.attack.model_dump(), runtime.key, ids(domain))

    units = {}
    for sentence in target.sentences:
        # A query sentence is attacked in every way that its copy in a support could need.
        found = (CONDITIONS[each][sentence.id in queries] for each in job.conditions)
        if kinds := sorted({kind for kind in found if kind}):
            units[digest(setup, sentence.id, kinds)] = _Unit(sentence, kinds)
    results = map_units(
        "attack", units, lambda pending: _attacker(pending, domain, job.attack, runtime, setup)
    )
    rows = (row for rows in results.values() for row in rows)
    ATTACKS.write(
        layout.attacks(job.fold), (r | {"in_query": r["origin"] in queries} for r in rows)
    )


def _attacker(
    pending: Sequence[_Unit],
    domain: Sequence[Sentence],
    settings: AttackSettings,
    runtime: Runtime,
    setup: str,
) -> Callable[[_Unit], list[Row]]:
    masked_lm = MaskedLM(settings.masked_lm, runtime, settings.candidates)
    judge = Judge(Encoder.load(settings.judge, runtime).freeze())
    encoder = Encoder.load(settings.victim, runtime).freeze()
    n_words = _WORDS_PER_WORD * sum(len(unit.sentence.words) for unit in pending)
    forecast(
        f"Attacking {len(pending)} sentences",
        (n_words + 2 * sum(len(s.words) for s in domain)) * encoder.seconds_per_word(),
        _BYTES_PER_UNIT * len(pending),
    )

    if not (saved := layout.SCRATCH / "victims" / f"{setup}.safetensors").exists():
        parts, most = settings.victim_parts, settings.victim_sentences
        CrossFittedVictim.fit(encoder, domain, parts, most).save(saved)
    victim = CrossFittedVictim.load(saved, encoder, domain)
    substitutes = Substitutes(masked_lm.propose, lambda _, __, words: words, judge.similarities)
    if settings.validity_filter:
        validity = ValidityFilter(domain, judge, settings.min_word_similarity)
        substitutes = replace(substitutes, keep=validity.keep)

    def work(unit: _Unit) -> list[Row]:
        sentence, kinds = unit
        search = SentenceAttack(sentence, victim.blind_to(sentence), substitutes, settings)
        made = {}
        if "context" in kinds:
            made["context"] = search.search(entity_words=False)
        if "attacked" in kinds or "random" in kinds:
            made["attacked"] = search.search(entity_words=True)
        if "random" in kinds:
            n_swaps = len(made["attacked"].swaps)
            made["random"] = search.at_random(n_swaps, seeded(settings.seed, sentence.id))
        return [made[kind].row() for kind in kinds]

    return work
