"""Tagging each word by its nearest support words."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor
from torch.nn.functional import normalize

from hardshot.corpus.sentence import Sentence
from hardshot.nn.chain import Chain
from hardshot.nn.encoder import Encoder, WordVectors
from hardshot.nn.prototypes import nearest_by_class


def neighbour_head(
    encoder: Encoder, support: Sequence[Sentence], chain: Chain, *, temperature: float
) -> Callable[[WordVectors], Tensor]:
    """Score each state by -d² / temperature, for the nearest support word in that state.

    Vectors have unit length, so d² = 2 - 2·cosine. The head gives (n_words, n_states).
    """
    with torch.no_grad():
        known = normalize(encoder(encoder.prepare([s.words for s in support])).last)
    states = torch.from_numpy(chain.targets(support)).to(known.device)

    def head(vectors: WordVectors) -> Tensor:
        cosines = nearest_by_class(normalize(vectors.last), known, states, chain.n_states)
        return ((2 * cosines - 2) / temperature).log_softmax(1)

    return head
