"""SLC-DA's nested tagger, MRC-NER: each type is a question, and its entities are the answers."""

import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from math import prod
from typing import Any

import torch
from pydantic import Field, NonNegativeInt, PositiveInt
from torch import Tensor, nn

from hardshot.corpus.sentence import EntityType, ScoredSpan, Sentence, Span, Words
from hardshot.methods.base import Task, count_words
from hardshot.methods.label_mapping import MappedType, note_missing_descriptions
from hardshot.methods.mrc_network import MRCNetwork, Question
from hardshot.methods.transfer import Example, TransferMethod, TransferTraining
from hardshot.nn.predictor import Predictor, chunks

# For forecasts: a question makes a sentence about this many times as long.
_GROWTH = 1.5
_PAIRS_AT_ONCE = 4096


class MRCTagger(TransferMethod):
    class Training(TransferTraining):
        """A sentence is asked about its own types, and `negatives` that it lacks."""

        negatives: NonNegativeInt = 2
        match_width: PositiveInt = 2048
        match_weight: float = Field(0.1, ge=0)
        longest_span: PositiveInt = 100

    nested = True

    def build(self) -> nn.Module:
        return MRCNetwork(self.encoder, self.training.match_width)

    def loss(self, network: Any, examples: Sequence[Example], rng: random.Random) -> Tensor:
        questions = []
        for sentence, types in examples:
            labels = {span.label for span in sentence.spans}
            present = [kind for kind in types if kind.label in labels]
            absent = [kind for kind in types if kind.label not in labels]
            n_absent = min(self.training.negatives or not present, len(absent))
            for kind in (*present, *rng.sample(absent, n_absent)):
                answers = [(a, b - 1) for a, b, label in sentence.spans if label == kind.label]
                questions.append(Question(kind.definition, sentence.words, answers))
        loss: Tensor = network.loss(questions, self.training.match_weight)
        return loss

    def validation_predictor(self, task: Task) -> Predictor:
        return self.predictor(self.network, task.types, [], tuned=True)

    def predictor(
        self,
        network: Any,
        types: Sequence[EntityType],
        mapping: Sequence[MappedType],
        *,
        tuned: bool,
    ) -> Predictor:
        """Ask for the mapped source types, and for target types that are tuned or have none."""
        goals = {each.source: each.target for each in mapping}
        asked = {kind: goal for kind in self.source_types if (goal := goals.get(kind.label))}
        own = [kind for kind in types if tuned or kind.label not in asked.values()]
        note_missing_descriptions(own)
        asked |= {kind: kind.label for kind in own}
        return MRCPredictor(network, asked, mapping, self.training.longest_span)

    def words_per_step(self, task: Task) -> float:
        return float(super().words_per_step(task) * (self.training.negatives + 1.5) * _GROWTH)

    def adaptation_cost(self, task: Task, source: Sequence[Sentence]) -> float:
        query = count_words(task.query)
        tuning = (super().adaptation_cost(task, source) - query) * (self.training.negatives + 1.5)
        n_asked = len(task.types) + self.adaptation.mapping * len(self.source_types)
        return float(_GROWTH * (tuning + n_asked * query))


class MRCPredictor:
    """`asked` gives each type that is asked for the label under which its answers come out."""

    def __init__(
        self,
        network: MRCNetwork,
        asked: Mapping[EntityType, str],
        mapping: Sequence[MappedType],
        longest_span: int,
    ) -> None:
        self.network, self.asked, self.mapping = network, asked, mapping
        self.encoder, self.longest_span = network.encoder, longest_span

    @torch.no_grad()
    def predict(self, sentences: Sequence[Words]) -> list[list[ScoredSpan]]:
        found: list[dict[Span, float]] = [{} for _ in sentences]
        for label, vectors, places in self._readings(sentences):
            edges = (self.network.edges(vectors) > 0).cpu()
            pairs = [
                (index, offset, first, first + extra)
                for index, offset in places
                for own in [edges[offset : offset + len(sentences[index])]]
                for first in own[:, 0].nonzero()[:, 0].tolist()
                for extra in own[first : first + self.longest_span, 1].nonzero()[:, 0].tolist()
            ]
            for (index, _, first, last), chances in zip(
                pairs, self._chances(vectors, pairs), strict=True
            ):
                if min(chances) > 0.5:
                    span = Span(first, last + 1, label)
                    found[index][span] = max(found[index].get(span, 0), prod(chances))
        return [[ScoredSpan(*pair) for pair in sorted(each.items())] for each in found]

    @torch.no_grad()
    def score(
        self, sentences: Sequence[Words], spans: Sequence[Sequence[Span]]
    ) -> list[list[float]]:
        found = [dict.fromkeys(each, 0.0) for each in spans]
        for label, vectors, places in self._readings(sentences):
            pairs = [
                (index, offset, span.start, span.end - 1)
                for index, offset in places
                for span in spans[index]
                if span.label == label
            ]
            for (index, _, first, last), chances in zip(
                pairs, self._chances(vectors, pairs), strict=True
            ):
                span = Span(first, last + 1, label)
                found[index][span] = max(found[index][span], prod(chances))
        return [[scores[span] for span in each] for scores, each in zip(found, spans, strict=True)]

    def _readings(
        self, sentences: Sequence[Words]
    ) -> Iterator[tuple[str, Tensor, list[tuple[int, int]]]]:
        """Yield a label, word vectors (n_words, width), and each sentence's index and first row."""
        done = 0
        for chunk in chunks(sentences):
            places = list(enumerate(accumulate(map(len, chunk[:-1]), initial=0), start=done))
            done += len(chunk)
            for kind, label in self.asked.items():
                yield (
                    label,
                    self.network.read([Question(kind.definition, w) for w in chunk]),
                    places,
                )

    def _chances(
        self, vectors: Tensor, pairs: Sequence[tuple[int, int, int, int]]
    ) -> Iterator[list[float]]:
        """Give the three heads' probabilities for each (sentence, its first row, first, last)."""
        rows = torch.tensor([(n + a, n + b) for _, n, a, b in pairs], dtype=torch.long).view(-1, 2)
        edges = self.network.edges(vectors)
        for some in rows.to(vectors.device).split(_PAIRS_AT_ONCE):
            firsts, lasts = some.unbind(1)
            logits = edges[firsts, 0], edges[lasts, 1], self.network.match(vectors, firsts, lasts)
            yield from torch.stack(logits, 1).cpu().double().sigmoid().tolist()
