"""The fixed set's victim: a linear tagger on a frozen encoder, outside the comparison."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Self

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn.functional import cross_entropy, linear

from hardshot.corpus.sentence import Sentence, Span, flatten
from hardshot.files import staged
from hardshot.nn.chain import Chain, Floats
from hardshot.nn.encoder import Encoder, WordVectors
from hardshot.nn.predictor import ChainPredictor, Predictor, chunks
from hardshot.seeding import derive_seed

_ITERATIONS = 60


class CrossFittedVictim:
    """A tagger for each part of a domain, fitted on the other parts.

    Where the domain has nested entities, a second layer of tags finds those that the first, flat
    one leaves out. `weights` is (n_parts, n_layers * n_states, width + 1); the last column is
    the bias.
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
        inner = [replace(s, spans=tuple(set(s.spans) - set(flatten(s.spans)))) for s in sample]
        layers = [
            torch.from_numpy(chain.targets(layer)).to(features.device)
            for layer in ([sample, inner] if any(s.spans for s in inner) else [sample])
        ]
        others = (torch.from_numpy(parts != part).to(features.device) for part in range(n_parts))
        weights = [
            torch.cat([_regress(features[rows], states[rows], chain.n_states) for states in layers])
            for rows in others
        ]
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

        n_layers = len(weights) // self.chain.n_states

        def head(vectors: WordVectors) -> Tensor:
            logits: Tensor = linear(vectors.top, weights[:, :-1], weights[:, -1])
            return logits.view(-1, n_layers, self.chain.n_states).log_softmax(2)

        return _LayeredPredictor(self.encoder, head, self.chain)


class _LayeredPredictor(ChainPredictor):
    """Decodes scores (n_words, n_layers, n_states), a layer at a time."""

    def decode(self, scores: Floats) -> list[Span]:
        layers = scores.swapaxes(0, 1)
        return sorted({span for layer in layers for span in self.chain.best_spans(layer)})

    def probabilities(self, scores: Floats, spans: Sequence[Span]) -> list[float]:
        layers = [self.chain.probabilities(layer, spans) for layer in scores.swapaxes(0, 1)]
        return [max(shares) for shares in zip(*layers, strict=True)]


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
