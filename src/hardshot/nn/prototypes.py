"""Comparing words with the classes of a support."""

import torch
from torch import Tensor

# The score of a class that the support does not show. Finite, so that no loss is NaN.
ABSENT = -1e4

_MOST_PAIRS = 1 << 24


def class_means(vectors: Tensor, classes: Tensor, n_classes: int) -> tuple[Tensor, Tensor]:
    """Average `vectors` (n, width) by `classes` (n,), passing over negative classes.

    Gives the means (n_classes, width), and which classes have a vector (n_classes,).
    """
    members = (torch.arange(n_classes, device=classes.device)[:, None] == classes).float()
    counts = members.sum(1)
    return members @ vectors / counts.clamp(min=1)[:, None], counts > 0


def squared_distances(a: Tensor, b: Tensor) -> Tensor:
    """Compare (n_a, width) with (n_b, width): (n_a, n_b)."""
    return (a.square().sum(1)[:, None] + b.square().sum(1) - 2 * a @ b.T).clamp(min=0)


def nearest_by_class(words: Tensor, support: Tensor, classes: Tensor, n_classes: int) -> Tensor:
    """Give each word's highest dot product with a support word of each class.

    `words` (n, width), `support` (m, width) and `classes` (m,) give (n, n_classes).
    """
    return torch.cat(
        [
            chunk.new_full((len(chunk), n_classes), ABSENT).scatter_reduce(
                1, classes.expand(len(chunk), -1), chunk @ support.T, "amax"
            )
            for chunk in words.split(max(_MOST_PAIRS // max(len(support), 1), 1))
        ]
    )
