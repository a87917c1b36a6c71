"""The fixed set's victim: a linear tagger on a frozen encoder, outside the comparison."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn.functional import cross_entropy, linear

from hardshot.corpus.sentence import Sentence
from hardshot.files import staged
from hardshot.nn.chain import Chain
from hardshot.nn.encoder import Encoder, WordVectors
from hardshot.nn.predictor import ChainPredictor, Predictor, chunks
from hardshot.seeding import derive_seed

_ITERATIONS = 60


class CrossFittedVictim:
    """A tagger for each part of a domain, fitted on the other parts.

    `weights` is (n_parts, n_states, width + 1); the last column is the bias.
    """

    def __init__(self, encoder: Encoder, domain: Sequence[Sentence], weights: Tensor) -> None:
        self.encoder, self.weights = encoder, weights.to(encoder.runtime.device)
        self.chain = _chain(domain)

    @classmethod
    def fit(
        cls, encoder: Encoder, domain: Sequence[Sentence], n_parts: int, most_sentences: int
    ) -> Self:
        chain = _chain(domain)
        sample = sorted(domain, key=lambda sentence: sentence.id)[:most_sentences]
        with torch.no_grad():
            texts = chunks([sentence.words for sentence in sample])
            features = torch.cat([encoder(encoder.prepare(chunk)).top for chunk in texts])
        parts = np.repeat([part_of(s, n_parts) for s in sample], [len(s.words) for s in sample])
        states = torch.from_numpy(chain.targets(sample)).to(features.device)
        others = (torch.from_numpy(parts != part).to(features.device) for part in range(n_parts))
        weights = [_regress(features[rows], states[rows], chain.n_states) for rows in others]
        return cls(encoder, domain, torch.stack(weights))

    def save(self, path: Path) -> None:
        with staged(path) as partial:
            save_file({"weights": self.weights}, partial)

    @classmethod
    def load(cls, path: Path, encoder: Encoder, domain: Sequence[Sentence]) -> Self:
        return cls(encoder, domain, load_file(path)["weights"].clone())

    def blind_to(self, sentence: Sentence) -> Predictor:
        """Give the tagger that learnt from no copy of this sentence."""
        weights = self.weights[part_of(sentence, len(self.weights))]

        def head(vectors: WordVectors) -> Tensor:
            return linear(vectors.top, weights[:, :-1], weights[:, -1]).log_softmax(1)

        return ChainPredictor(self.encoder, head, self.chain)


def part_of(sentence: Sentence, n_parts: int) -> int:
    return derive_seed(sentence.wording) % n_parts


def _chain(domain: Sequence[Sentence]) -> Chain:
    labels = sorted({span.label for sentence in domain for span in sentence.spans})
    return Chain.free("BIO", labels).constrained()


def _regress(features: Tensor, states: Tensor, n_states: int) -> Tensor:
    """Fit softmax regression, with a unit Gaussian prior on the weights, on the device."""
    weights = features.new_zeros(n_states, features.shape[1] + 1, requires_grad=True)
    search = torch.optim.LBFGS([weights], max_iter=_ITERATIONS, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        search.zero_grad()
        logits = linear(features, weights[:, :-1], weights[:, -1])
        value = cross_entropy(logits, states, reduction="sum") + weights[:, :-1].square().sum() / 2
        value.backward()
        return value.detach()

    search.step(loss)
    return weights.detach()
