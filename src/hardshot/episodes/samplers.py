"""Three seeded ways to draw an episode. Each makes a bounded number of passes, so it ends."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence

from hardshot.corpus.sentence import Sentence
from hardshot.episodes.episode import Episode
from hardshot.episodes.settings import EpisodeSettings
from hardshot.errors import HardshotError
from hardshot.seeding import seeded

_ATTEMPTS = 50
_PRUNE_CHANCE = 0.8


class _ShortageError(Exception):
    """One draw ran out of sentences. Another may not."""


class Sampler:
    """Draws K-shot episodes from one domain. Episode `n` is the same however many are drawn."""

    def __init__(
        self, domain: str, sentences: Iterable[Sentence], shots: int, settings: EpisodeSettings
    ) -> None:
        self.domain, self.shots, self.settings = domain, shots, settings
        # One copy of each wording, so that none can be in both the support and the query.
        self.sentences = list({sentence.wording: sentence for sentence in sentences}.values())
        self.mentions = [Counter(span.label for span in s.spans) for s in self.sentences]
        self.labels = self._drawable_labels()

    def episode(self, number: int) -> Episode:
        rng = seeded(self.settings.seed, self.domain, self.shots, number)
        for _ in range(_ATTEMPTS):
            try:
                support, query = self._draw(rng)
            except _ShortageError as error:
                shortage = error
            else:
                return Episode(
                    self.domain,
                    self.shots,
                    number,
                    tuple(self.sentences[index] for index in support),
                    tuple(self.sentences[index] for index in query),
                )
        raise self._refusal(f"{_ATTEMPTS} draws failed; in the last, {shortage}")

    def _drawable_labels(self) -> list[str]:
        """Refuse at once what no draw could give."""
        sampler, ways = self.settings.sampler, self.settings.ways
        counts = Counter({label: 0 for mentions in self.mentions for label in mentions})
        for mentions in self.mentions:
            if sampler == "minimum-including":
                counts.update(mentions.keys())
            elif sampler == "greedy" or max(mentions.values(), default=0) <= 2 * self.shots:
                counts.update(mentions)
        unit = "sentence(s)" if sampler == "minimum-including" else "usable mention(s)"
        needed = 2 * self.shots if sampler == "k-2k" else self.shots

        def listed(labels: Iterable[str]) -> str:
            return ", ".join(f"{label} has {counts[label]} {unit}" for label in sorted(labels))

        if not counts:
            raise self._refusal("it has no entities")
        if ways and ways > len(counts):
            raise self._refusal(f"{ways} ways are asked of {len(counts)} types ({listed(counts)})")
        scarce = {label for label, count in counts.items() if count < needed}
        if len(counts) - len(scarce) < (ways or len(counts)):
            raise self._refusal(f"each type needs {needed}, but {listed(scarce)}")
        return sorted(counts.keys() - scarce)

    def _refusal(self, cause: str) -> HardshotError:
        return HardshotError(
            f"Cannot draw {self.shots}-shot episodes from {self.domain}: {cause}. "
            "Lower the shots, set episodes.ways to fewer types, or add sentences."
        )

    def _draw(self, rng: random.Random) -> tuple[list[int], list[int]]:
        labels = rng.sample(self.labels, self.settings.ways or len(self.labels))
        chosen = set(labels)
        pool = [index for index, found in enumerate(self.mentions) if found.keys() <= chosen]
        rng.shuffle(pool)
        if self.settings.sampler == "k-2k":
            support = self._k_to_2k(pool, labels)
            return support, self._k_to_2k(_without(pool, support), labels)
        if self.settings.sampler == "greedy":
            support = self._greedy(pool, labels)
        else:
            support = self._minimum_including(pool, labels, rng)
        if not (rest := _without(pool, support)):
            raise _ShortageError("the support left no sentence for the query")
        return support, rng.sample(rest, min(len(rest), self.settings.queries))

    def _minimum_including(
        self, pool: Sequence[int], labels: Sequence[str], rng: random.Random
    ) -> list[int]:
        """Hou et al. (2020): K sentences a type, then drop most of those that are not needed."""
        support, counts = self._fill(pool, labels, by_sentence=True)
        kept = []
        for index in support:
            spare = all(counts[label] > self.shots for label in self.mentions[index])
            if spare and rng.random() < _PRUNE_CHANCE:
                counts.subtract(self.mentions[index].keys())
            else:
                kept.append(index)
        return kept

    def _greedy(self, pool: Sequence[int], labels: Sequence[str]) -> list[int]:
        """Yang and Katiyar (2020): K mentions a type, the rarest type first."""
        totals = Counter(label for index in pool for label in self.mentions[index].elements())
        rarest_first = sorted(labels, key=lambda label: (totals[label], label))
        return self._fill(pool, rarest_first, by_sentence=False)[0]

    def _fill(
        self, pool: Sequence[int], labels: Sequence[str], *, by_sentence: bool
    ) -> tuple[list[int], Counter[str]]:
        taken: dict[int, None] = {}
        counts: Counter[str] = Counter()
        for label in labels:
            unused = (i for i in pool if label in self.mentions[i] and i not in taken)
            while counts[label] < self.shots:
                if (index := next(unused, None)) is None:
                    raise _ShortageError(f"{label} reached only {counts[label]}")
                taken[index] = None
                counts.update(self.mentions[index].keys() if by_sentence else self.mentions[index])
        return list(taken), counts

    def _k_to_2k(self, pool: Sequence[int], labels: Sequence[str]) -> list[int]:
        """Ding et al. (2021): between K and 2K mentions of each type."""
        taken = []
        counts = Counter(dict.fromkeys(labels, 0))
        for index in pool:
            found = self.mentions[index]
            helps = any(counts[label] < self.shots for label in found)
            if helps and all(counts[label] + n <= 2 * self.shots for label, n in found.items()):
                taken.append(index)
                counts.update(found)
                if min(counts.values()) >= self.shots:
                    return taken
        label, count = counts.most_common()[-1]
        raise _ShortageError(f"{label} reached only {count}")


def _without(pool: Sequence[int], taken: Iterable[int]) -> list[int]:
    excluded = set(taken)
    return [index for index in pool if index not in excluded]
