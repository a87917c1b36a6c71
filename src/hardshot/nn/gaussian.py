"""Words and prototypes as diagonal Gaussians."""

import math
from typing import NamedTuple

from torch import Tensor, nn
from torch.nn import functional

_LEAST_VARIANCE = 1e-6


class Gaussian(NamedTuple):
    """Each (n, width)."""

    mean: Tensor
    variance: Tensor


class GaussianHead(nn.Module):
    """μ = W₁·ReLU(h) and v = ELU(W₂·ReLU(h)) + 1."""

    def __init__(self, input_width: int, width: int) -> None:
        super().__init__()
        self.mean = nn.Linear(input_width, width)
        self.variance = nn.Linear(input_width, width)

    def forward(self, vectors: Tensor) -> Gaussian:
        active = vectors.relu()
        variance = functional.elu(self.variance(active)) + 1 + _LEAST_VARIANCE
        return Gaussian(self.mean(active), variance)


def as_gaussian(vectors: Tensor) -> Gaussian:
    """SLC-DA's Eq. 2 and 3, which have no weights: μ = ReLU(h) and v = ELU(ReLU(h)) + 1 + e⁻¹⁴."""
    active = vectors.relu()
    return Gaussian(active, functional.elu(active) + 1 + math.exp(-14))


def paired_kl(p: Gaussian, q: Gaussian) -> Tensor:
    """Give the mean of KL(p‖q) and KL(q‖p), row by row. Leading dimensions broadcast."""
    gap = (p.mean - q.mean).square()
    return ((p.variance + gap) / q.variance + (q.variance + gap) / p.variance - 2).sum(-1) / 4


def symmetric_kl(p: Gaussian, q: Gaussian) -> Tensor:
    """Give `paired_kl` for every pair: (n_p, n_q)."""
    return paired_kl(Gaussian(p.mean[:, None], p.variance[:, None]), q)
