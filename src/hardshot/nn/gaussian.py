"""Words and prototypes as diagonal Gaussians."""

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


def symmetric_kl(p: Gaussian, q: Gaussian) -> Tensor:
    """Give the mean of KL(p‖q) and KL(q‖p) for every pair: (n_p, n_q)."""
    gap = (p.mean[:, None] - q.mean).square()
    p_variance = p.variance[:, None]
    return ((p_variance + gap) / q.variance + (q.variance + gap) / p_variance - 2).sum(-1) / 4
