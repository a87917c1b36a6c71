"""What `finetune` notes of one adapted encoder: mentions, prototypes and attention."""

from collections.abc import Mapping
from itertools import accumulate

import torch

from hardshot.attacks.conditions import Condition, contrasted
from hardshot.corpus.parquet import Row
from hardshot.episodes.episode import Episode
from hardshot.nn.encoder import Encoder
from hardshot.nn.probes import mention_vectors, word_attention

_MOST_MENTIONS = 120
# A heatmap's words must be legible, and enough to show a pattern.
_BEST_LENGTH, _LONGEST = 9, 24


def probe_plan(forms: Mapping[Condition, Episode], clean: Episode) -> dict[Condition, int]:
    """Choose the conditions to probe, each with the place in the query of the sentence to show."""
    conditions = contrasted(forms)
    pairs = list(zip(clean.query, forms[conditions[-1]].query, strict=True))

    def drawback(place: int) -> tuple[bool, bool, int]:
        before, after = pairs[place]
        return before == after, not before.spans, abs(len(before.words) - _BEST_LENGTH)

    return dict.fromkeys(conditions, min(range(len(pairs)), key=drawback))


def probe(encoder: Encoder, episode: Episode, shown: int) -> Row:
    """A prototype is the mean of a type's support mentions, whatever the method makes of them."""
    totals = accumulate(len(sentence.spans) for sentence in episode.query)
    query = [
        s for s, n in zip(episode.query, totals, strict=True) if s.spans and n <= _MOST_MENTIONS
    ]
    by_type: dict[str, list[torch.Tensor]] = {}
    for label, vector in mention_vectors(encoder, episode.support):
        by_type.setdefault(label, []).append(vector)
    points = {
        "mentions": mention_vectors(encoder, query),
        "prototypes": [(label, torch.stack(by_type[label]).mean(0)) for label in sorted(by_type)],
    }
    words = episode.query[shown].words
    attention = word_attention(encoder, words) if 0 < len(words) <= _LONGEST else None
    return {
        **{
            name: [{"label": label, "vector": vector.tolist()} for label, vector in each]
            for name, each in points.items()
        },
        "words": words,
        "attention": None if attention is None else attention.tolist(),
    }
