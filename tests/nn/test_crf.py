from itertools import pairwise, product

import numpy as np
import pytest
import torch

from hardshot.corpus.tags import spans_from_tags
from hardshot.nn.chain import Chain
from hardshot.nn.crf import CRF

TAGS = ["O", "B-a", "I-a", "B-b", "I-b"]


def random_crf(seed):
    torch.manual_seed(seed)
    crf = CRF(Chain.free("BIO", ["a", "b"]).constrained())
    crf.moves.data.normal_()
    return crf


def path_scores(crf, emissions):
    """Score every legal path, one at a time."""
    scores = {}
    for path in product(range(5), repeat=len(emissions)):
        tags = ["O", *(TAGS[state] for state in path)]
        if all(b[0] != "I" or a[2:] == b[2:] for a, b in pairwise(tags)):
            moves = sum(crf.moves[a, b] for a, b in zip((5, *path), (*path, 5), strict=True))
            scores[path] = moves + sum(emissions[i, state] for i, state in enumerate(path))
    return scores


@pytest.mark.parametrize("lengths", [[1], [2], [5], [1, 1], [3, 1, 4], [4, 2, 3, 1, 2]])
def test_partition_loss_and_gradient_equal_brute_force(lengths):
    crf = random_crf(sum(lengths))
    emissions = (3 * torch.randn(sum(lengths), 5)).requires_grad_()
    opens = torch.cat([torch.arange(length) == 0 for length in lengths])
    each = [path_scores(crf, rows) for rows in emissions.split(lengths)]
    partition = sum(torch.stack(list(scores.values())).logsumexp(0) for scores in each)
    assert crf.log_partition(emissions, opens).item() == pytest.approx(partition.item(), abs=1e-4)

    gold = [list(scores)[len(scores) * 2 // 3] for scores in each]
    expected = partition - sum(scores[path] for scores, path in zip(each, gold, strict=True))
    loss = crf.loss(emissions, torch.tensor([state for path in gold for state in path]), opens)
    assert loss.item() == pytest.approx(expected.item(), abs=1e-4)
    torch.testing.assert_close(
        *(torch.autograd.grad(value, [emissions, crf.moves]) for value in (loss, expected)),
        atol=1e-4,
        rtol=0,
    )


@pytest.mark.parametrize("seed", range(8))
def test_the_best_path_equals_brute_force(seed):
    crf, emissions = random_crf(seed), torch.randn(4, 5)
    scores = path_scores(crf, emissions)
    best = spans_from_tags([TAGS[state] for state in max(scores, key=scores.get)])
    assert crf.learnt_chain().best_spans(emissions.double().numpy()) == best


def test_a_long_and_confident_sentence_keeps_a_finite_partition():
    emissions = 200 * torch.eye(5)[np.random.default_rng(0).integers(5, size=3000)]
    assert random_crf(0).log_partition(emissions, torch.arange(3000) == 0).isfinite()
