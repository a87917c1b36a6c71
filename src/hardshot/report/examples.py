"""What the report shows beside the figures: label mappings, and augmenters' variants."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from hardshot.augment.variant import Variant
from hardshot.corpus.parquet import Row
from hardshot.corpus.sentence import Sentence, Span

_SENTENCES_SHOWN = 6
_VARIANTS_SHOWN = 3


class MentionSample(NamedTuple):
    """A support sentence around one mention, and what each augmenter put in the mention's place."""

    before: str
    mention: str
    after: str
    label: str
    rewritings: dict[str, list[str]]


def mapping_table(methods: Mapping[str, Iterable[Row]]) -> dict[str, dict[str, str]]:
    """Give what each source type became, by method, over the adaptations to clean supports."""
    table: dict[str, dict[str, str]] = {}
    for method, rows in methods.items():
        goals: dict[str, Counter[str]] = {}
        for row in (row for row in rows if not row["attacked"] and row["reason"] != "no mapping"):
            reason = "" if row["reason"] == "nearest" else f" ({row['reason']})"
            goals.setdefault(row["source"], Counter())[f"{row['target'] or 'O'}{reason}"] += 1
        for source, counts in goals.items():
            parts = (
                f"{goal} x{n}" if len(counts) > 1 else goal for goal, n in counts.most_common()
            )
            table.setdefault(source, {})[method] = ", ".join(parts)
    return dict(sorted(table.items()))


def mention_samples(
    support: Sequence[Sentence], augmenters: Mapping[str, Sequence[Variant]]
) -> list[MentionSample]:
    """Show the first rewritten mention of a support's first sentences."""
    samples: list[MentionSample] = []
    for sentence in dict.fromkeys(support):
        found: dict[Span, dict[str, dict[str, None]]] = {}
        for name, variants in augmenters.items():
            for swap in (swap for v in variants if v.origin == sentence.id for swap in v.swaps):
                found.setdefault(swap.span, {}).setdefault(name, {})[swap.new] = None
        if found:
            start, end = sentence.characters(span := min(found))
            parts = sentence.text[:start], sentence.text[start:end], sentence.text[end:]
            rewritings = {n: list(found[span].get(n, ()))[:_VARIANTS_SHOWN] for n in augmenters}
            samples.append(MentionSample(*parts, span.label, rewritings))
        if len(samples) == _SENTENCES_SHOWN:
            break
    return samples
