"""Cross-validation: how good a tagger will be, from its own examples alone."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import TYPE_CHECKING, Any

from hardshot.corpus.example import Example
from hardshot.errors import HardshotError
from hardshot.progress import say
from hardshot.seeding import seeded
from hardshot.tagging.evaluation import Pair, paired, predicted, scores, threshold_for
from hardshot.tagging.material import text_key

if TYPE_CHECKING:
    from hardshot.tagging.tagger import Tagger

_SHARES = (0.25, 0.5, 1)


def cross_validate(
    examples: Sequence[Example],
    fit: Callable[[Sequence[Example]], "Tagger"],
    n_folds: int,
    precision: float,
    seed: int,
) -> dict[str, Any]:
    """Score each example by a tagger that never saw its text, for growing shares of the rest."""
    groups = _groups(examples, seed)
    if (labelled := sum(map(_has_entities, groups))) < n_folds:
        raise HardshotError(
            f"{n_folds} folds need {n_folds} different texts with entities, and there are "
            f"{labelled}. Label more, or lower --folds."
        )
    curve = []
    for step, share in enumerate(_SHARES):
        pairs: list[Pair] = []
        sizes = []
        for fold in range(n_folds):
            say(f"Fit {step * n_folds + fold + 1} of {len(_SHARES) * n_folds}.")
            rest = [group for index, group in enumerate(groups) if index % n_folds != fold]
            # Texts with entities and texts with none keep their proportions.
            kinds = [[g for g in rest if _has_entities(g) == wanted] for wanted in (True, False)]
            rng = seeded(seed, "curve", fold)
            chosen = [g for k in kinds for g in rng.sample(k, len(k))[: math.ceil(share * len(k))]]
            held = [example for group in groups[fold::n_folds] for example in group]
            tagger = fit([example for group in chosen for example in group])
            pairs += paired(held, predicted(tagger, held), "the predictions")
            sizes.append(len(chosen))
        result = scores(pairs)
        curve.append(
            {"texts": round(fmean(sizes)), **{k: result[k] for k in ("f1", "f1_low", "f1_high")}}
        )
    return result | {
        "folds": n_folds,
        "curve": curve,
        "wanted_precision": precision,
        "threshold": threshold_for(pairs, precision),
    }


def _groups(examples: Sequence[Example], seed: int) -> list[list[Example]]:
    """Keep a text's copies together, in an order that deals each type out evenly to the folds."""
    by_text: dict[str, list[Example]] = {}
    for example in examples:
        by_text.setdefault(text_key(example.text), []).append(example)
    groups = [by_text[key] for key in seeded(seed, "folds").sample(sorted(by_text), len(by_text))]
    counts = Counter(entity.label for example in examples for entity in example.entities)

    def rarest_type(group: list[Example]) -> tuple[float, str]:
        found = ((counts[e.label], e.label) for example in group for e in example.entities)
        return min(found, default=(math.inf, ""))

    return sorted(groups, key=rarest_type)


def _has_entities(group: list[Example]) -> bool:
    return any(example.entities for example in group)
