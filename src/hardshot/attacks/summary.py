"""What a set of attacks achieved, and at what cost."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from hardshot.attacks.records import Attack
from hardshot.scoring.counts import match, total


def summarise_attacks(attacks: Sequence[Attack]) -> dict[str, Any]:
    """Summarise attacks of one kind. Skipped sentences count in F1, but dilute no mean."""
    tried = [each for each in attacks if each.outcome in ("success", "partial", "failure")]
    changed = [each for each in attacks if each.swaps]
    right = [set(each.sentence.spans) & set(each.victim_before) for each in attacks]
    broken = sum(len(spans - set(a.victim_after)) for spans, a in zip(right, attacks, strict=True))
    before = total(match(each.sentence.spans, each.victim_before) for each in attacks)
    after = total(match(each.sentence.spans, each.victim_after) for each in attacks)
    return {
        "victim_f1_clean": 100 * before.f1,
        "victim_f1": 100 * after.f1,
        "success_rate": 100 * broken / max(sum(map(len, right)), 1),
        "words_changed": 100 * _mean([len(a.swaps) / len(a.sentence.words) for a in tried]),
        "queries": _mean([each.queries for each in tried]),
        "similarity": _mean([each.similarity for each in changed], default=1),
        "outcomes": dict(sorted(Counter(each.outcome for each in attacks).items())),
    }


def _mean(values: Sequence[float], default: float = 0) -> float:
    return fmean(values) if values else default
