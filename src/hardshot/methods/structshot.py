"""StructShot (Yang and Katiyar, 2020): NNShot, decoded with transitions counted on the source."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
from pydantic import Field

from hardshot.augment.variant import Variant, with_variants
from hardshot.corpus.sentence import EntityType, Sentence, flatten
from hardshot.methods.base import sorted_labels
from hardshot.methods.nnshot import NNShot
from hardshot.nn.chain import Chain, Floats
from hardshot.nn.neighbours import neighbour_head
from hardshot.nn.predictor import ChainPredictor, Predictor
from hardshot.settings import Settings


class StructShot(NNShot):
    class Adaptation(Settings):
        tau: float = Field(0.05, gt=0)

    def adapt(
        self,
        support: Sequence[Sentence],
        types: Sequence[EntityType],
        variants: Sequence[Variant] = (),
        source: Sequence[Sentence] | None = None,
        *,
        seed: int = 0,
    ) -> Predictor:
        start, moves = transitions(source or support, len(types), self.adaptation.tau)
        chain = replace(Chain.free("IO", sorted_labels(types)), start=start, moves=moves)
        head = neighbour_head(self.encoder, with_variants(support, variants), chain, temperature=1)
        return ChainPredictor(self.encoder, head, chain)


def transitions(source: Sequence[Sentence], n_types: int, tau: float) -> tuple[Floats, Floats]:
    """Count type-free IO moves, and share them out among the target's types.

    Gives log-probabilities of the first state (n_types + 1,) and of moves between states.
    """
    seen: Counter[tuple[str, str]] = Counter()
    for sentence in source:
        labels: list[str | None] = [None] * len(sentence.offsets)
        for first, last, label in flatten(sentence.spans):
            labels[first:last] = [label] * (last - first)
        seen.update(("start", "I" if label else "O") for label in labels[:1])
        for before, after in pairwise(labels):
            kind = "O" if not after else "other" if before and before != after else "I"
            seen["I" if before else "O", kind] += 1

    # The first row is the start's; the others are the states'.
    table = np.zeros((n_types + 2, n_types + 1))
    for row, origin in enumerate(["start", "O"]):
        table[row] = [seen[origin, "O"], *[seen[origin, "I"] / max(n_types, 1)] * n_types]
    table[2:, 0] = seen["I", "O"]
    table[2:, 1:] = seen["I", "other"] / max(n_types - 1, 1)
    np.fill_diagonal(table[2:, 1:], seen["I", "I"])

    table = (table / table.sum(1, keepdims=True).clip(min=1)) ** tau
    table /= table.sum(1, keepdims=True).clip(min=1e-300)
    logs = np.log(np.where(table > 0, table, 1e-6))
    return logs[0], logs[1:]
