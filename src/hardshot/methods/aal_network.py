"""AAL's layers and losses (Huang et al., section 3.3). Class 0 is O; types follow."""

from typing import NamedTuple

import torch
from pydantic import Field, NonNegativeInt, PositiveInt
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, glu

from hardshot.nn.encoder import Encoder, WordVectors
from hardshot.nn.gaussian import GaussianHead, symmetric_kl
from hardshot.nn.prototypes import ABSENT, class_means
from hardshot.nn.training import TrainingSchedule

N_POSITIONS = 5


class AALTraining(TrainingSchedule):
    gaussian_width: PositiveInt = 32
    type_width: PositiveInt = 128
    alpha: float = Field(0.5, ge=0)
    gamma: float = Field(0.5, ge=0, le=1)
    noise: float = Field(0.1, ge=0)
    samples: PositiveInt = 5
    dropout: float = Field(0.1, ge=0, lt=1)
    base_prototypes: bool = True
    domain_prototypes: bool = True
    distance_gradient: bool = True
    validation_steps: NonNegativeInt = 0


class Roles(NamedTuple):
    """For each word (n_words,): its class in each role, or -1 where it has no such role.

    `base` words form the base prototypes, `support` words the support's mean, and `joint`
    words the mean of support and query. `target` and `position` (BIOES) enter the losses.
    """

    base: Tensor
    support: Tensor
    joint: Tensor
    target: Tensor
    position: Tensor


class Prototypes(NamedTuple):
    """`base` (n_types + 1, width), `typing` (n_types, type_width), `present` (n_types + 1,)."""

    base: Tensor
    typing: Tensor
    present: Tensor


class Scores(NamedTuple):
    """`distances` (n_words, n_types + 1), and log-probabilities.

    Those are `positions` (n_words, 5) and `types` (n_samples, n_words, n_types).
    """

    distances: Tensor
    positions: Tensor
    types: Tensor


class SpanHead(nn.Module):
    """Eq. 4: a residual network's BIOES logits, gated by two distances."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.residual = _feed_forward(width)
        self.logits = nn.Linear(width, N_POSITIONS)
        self.gate = nn.Linear(2, N_POSITIONS)
        # Distances have no set scale, and random weights would shut some gates from the start.
        nn.init.zeros_(self.gate.weight)

    def forward(self, words: Tensor, distances: Tensor) -> Tensor:
        """Take `words` (n, width) and `distances` (n, 2); give (n, 5)."""
        logits: Tensor = self.logits(words + self.residual(words))
        return logits * torch.sigmoid(self.gate(distances))


class Calibration(nn.Module):
    """Eq. 9-10, with weights shared across types, so that their number and order are free.

    A type's logit and distance meet one set of weights, and their means over types another.
    """

    def __init__(self) -> None:
        super().__init__()
        self.gated = nn.Linear(4, 4)
        self.output = nn.Linear(2, 1, bias=False)
        nn.init.zeros_(self.output.weight)

    def forward(self, logits: Tensor, distances: Tensor, present: Tensor) -> Tensor:
        """Take `logits` (n_samples, n, n_types), `distances` (n, n_types), `present` (n_types,)."""
        own = torch.stack([logits, distances.expand_as(logits)], -1)
        shared = (own * present[:, None]).sum(-2, keepdim=True) / present.sum().clamp(min=1)
        features = torch.cat([own, shared.expand_as(own)], -1)
        correction: Tensor = self.output(glu(self.gated(features)))
        return logits + correction.squeeze(-1)


class AALNetwork(nn.Module):
    def __init__(self, encoder: Encoder, settings: AALTraining) -> None:
        super().__init__()
        self.encoder, self.settings = encoder, settings
        self.dropout = nn.Dropout(settings.dropout)
        self.gaussian = GaussianHead(encoder.width, settings.gaussian_width)
        self.span_head = SpanHead(encoder.width)
        self.word_projection = nn.Linear(encoder.width, settings.type_width)
        self.support_projection = nn.Linear(encoder.width, settings.type_width)
        # Starting equal makes the untrained dot product a similarity.
        self.support_projection.load_state_dict(self.word_projection.state_dict())
        self.refine = _feed_forward(settings.type_width)
        self.calibration = Calibration()

    def prototypes(self, vectors: WordVectors, roles: Roles, n_types: int) -> Prototypes:
        """Eq. 1 and Eq. 7."""
        base, present = class_means(vectors.top, roles.base, n_types + 1)
        projected = self.support_projection(vectors.last)
        typing = class_means(projected, roles.support, n_types + 1)[0][1:]
        if self.settings.domain_prototypes:
            joint = class_means(projected, roles.joint, n_types + 1)[0][1:]
            typing = self.settings.gamma * self.refine(joint) + (1 - self.settings.gamma) * typing
        return Prototypes(base, typing, present)

    def forward(self, vectors: WordVectors, prototypes: Prototypes) -> Scores:
        words, present = self.dropout(vectors.last), prototypes.present[1:]
        distances = self._distances(vectors.top, prototypes.base)
        nearest_type = distances[:, 1:].masked_fill(~present, -ABSENT).amin(1)
        positions = self.span_head(words, torch.stack([nearest_type, distances[:, 0]], 1))

        logits = self.word_projection(words) @ self._samples(prototypes.typing).mT
        types = self.calibration(logits, distances[:, 1:], present).masked_fill(~present, ABSENT)
        return Scores(distances, positions.log_softmax(-1), types.log_softmax(-1))

    def loss(self, vectors: WordVectors, roles: Roles, n_types: int) -> Tensor:
        """Eq. 13: span + type + joint + alpha · prototype."""
        prototypes = self.prototypes(vectors, roles, n_types)
        scores = self(vectors, prototypes)
        scored, in_entity = roles.target >= 0, roles.target > 0
        target = roles.target.clamp(min=0)

        span = -scores.positions.gather(1, roles.position[:, None]).squeeze(1)
        typing = -scores.types.mean(0).gather(1, (target - 1).clamp(min=0)[:, None]).squeeze(1)
        joint = span + typing * in_entity
        loss = _mean(span, scored) + _mean(typing, in_entity) + _mean(joint, scored)
        if self.settings.base_prototypes:
            closeness = (-scores.distances).masked_fill(~prototypes.present, ABSENT)
            prototype = cross_entropy(closeness, target, reduction="none")
            loss = loss + self.settings.alpha * _mean(
                prototype, scored & prototypes.present[target]
            )
        return loss

    def _distances(self, words: Tensor, base: Tensor) -> Tensor:
        """Eq. 2: (n_words, n_types + 1)."""
        if not self.settings.base_prototypes:
            return words.new_zeros(len(words), len(base))
        distances = symmetric_kl(self.gaussian(words), self.gaussian(base))
        return distances if self.settings.distance_gradient else distances.detach()

    def _samples(self, typing: Tensor) -> Tensor:
        """Eq. 6: (n_samples, n_types, type_width). Inference uses the mean alone."""
        if not (self.training and self.settings.domain_prototypes):
            return typing[None]
        noise = torch.randn(self.settings.samples, *typing.shape, device=typing.device)
        return typing + self.settings.noise * noise


def _feed_forward(width: int) -> nn.Module:
    return nn.Sequential(nn.Linear(width, width), nn.ReLU(), nn.Linear(width, width))


def _mean(values: Tensor, chosen: Tensor) -> Tensor:
    """Average by a mask, which unlike indexing does not wait for the device."""
    return (values * chosen).sum() / chosen.sum().clamp(min=1)
