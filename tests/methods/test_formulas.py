"""The methods' formulas, against independent calculations."""

import numpy as np
import pytest
import torch
from torch.distributions import Normal, kl_divergence

from hardshot.augment.prompts import Prompts
from hardshot.corpus.inline import parse_inline
from hardshot.methods.aal import AAL
from hardshot.methods.aal_network import Calibration
from hardshot.methods.protobert import prototype_logits
from hardshot.methods.structshot import transitions
from hardshot.nn.gaussian import Gaussian, symmetric_kl
from hardshot.nn.prototypes import ABSENT, class_means, nearest_by_class
from tiny import toy_types

SUPPORT = [parse_inline("to [new york](city) please"), parse_inline("look [monday](day)")]
QUERY = [parse_inline("[oslo](city) the [next week](day)")]
TYPES = toy_types("trip")


@pytest.fixture(autouse=True)
def _seed():
    torch.manual_seed(0)


def test_symmetric_kl():
    p, q = (Gaussian(torch.randn(n, 5), torch.rand(n, 5) + 0.1) for n in (3, 4))
    a, b = Normal(p.mean[:, None], p.variance.sqrt()[:, None]), Normal(q.mean, q.variance.sqrt())
    expected = (kl_divergence(a, b) + kl_divergence(b, a)).sum(-1) / 2
    torch.testing.assert_close(symmetric_kl(p, q), expected)


def test_prototypes_and_neighbours():
    support, words, classes = torch.randn(4, 3), torch.randn(2, 3), torch.tensor([0, 2, 0, 2])
    logits = prototype_logits(words, *class_means(support, classes, 3))
    nearest = nearest_by_class(words, support, classes, 3)
    for kind in (0, 2):
        own = support[classes == kind]
        torch.testing.assert_close(logits[:, kind], -(words - own.mean(0)).square().sum(1))
        torch.testing.assert_close(nearest[:, kind], (words @ own.T).amax(1))
    assert logits[:, 1].tolist() == nearest[:, 1].tolist() == [ABSENT] * 2


def test_structshot_shares_out_the_counted_moves():
    source = [parse_inline("a b [c d](X) [e](Y) f"), parse_inline("[g](X) h")]
    start, moves = transitions(source, n_types=3, tau=1)
    np.testing.assert_allclose(np.exp(start), [1 / 2, 1 / 6, 1 / 6, 1 / 6])
    np.testing.assert_allclose(np.exp(moves[0]), [1 / 2, 1 / 6, 1 / 6, 1 / 6])
    np.testing.assert_allclose(np.exp(moves[2]), [1 / 2, 1 / 8, 1 / 4, 1 / 8])
    softer = np.sqrt([1 / 2, 1 / 8, 1 / 4, 1 / 8])
    np.testing.assert_allclose(np.exp(transitions(source, 3, 0.5)[1][2]), softer / softer.sum())
    assert np.isfinite(transitions(source, 1, 0.05)[1]).all()


def test_calibration_ignores_the_order_of_types():
    calibration = Calibration()
    torch.nn.init.normal_(calibration.output.weight)
    logits, distances, present = torch.randn(2, 3, 4), torch.rand(3, 4), torch.ones(4).bool()
    order, calibrated = [2, 0, 3, 1], calibration(logits, distances, present)
    assert not calibrated.allclose(logits)
    reordered = calibration(logits[..., order], distances[:, order], present)
    torch.testing.assert_close(reordered, calibrated[..., order])


def test_the_loss_is_equation_13(frozen):
    method = AAL(frozen, AAL.Training(gamma=0.3, alpha=0.7), AAL.Adaptation())
    net, inputs = method.network, method.inputs(SUPPORT, TYPES, [], QUERY)
    last, top = frozen(inputs.batch)
    # to new york please | look monday | oslo the next week
    classes, positions = [0, 1, 1, 0, 0, 2, 1, 0, 2, 2], [0, 1, 3, 0, 0, 4, 4, 0, 1, 3]
    base = torch.stack([top[rows].mean(0) for rows in ([0, 3, 4], [1, 2], [5])])
    distance = symmetric_kl(net.gaussian(top), net.gaussian(base))
    z = net.support_projection(last)
    prototypes = torch.stack(
        [
            0.3 * net.refine(z[both].mean(0)) + 0.7 * z[own].mean(0)
            for own, both in (([1, 2], [1, 2, 6]), ([5], [5, 8, 9]))
        ]
    )
    span, typing, prototype = [], [], []
    for word, (kind, position) in enumerate(zip(classes, positions, strict=True)):
        beta = torch.stack([distance[word, 1:].min(), distance[word, 0]])
        head = net.span_head
        logits = head.logits(last[word] + head.residual(last[word])) * head.gate(beta).sigmoid()
        span.append(-logits.log_softmax(0)[position])
        prototype.append(-(-distance[word]).log_softmax(0)[kind])
        if kind:
            typing.append(-(prototypes @ net.word_projection(last[word])).log_softmax(0)[kind - 1])
    joint = (sum(span) + sum(typing)) / 10
    expected = sum(span) / 10 + sum(typing) / 6 + joint + 0.7 * sum(prototype) / 10
    torch.testing.assert_close(inputs.loss(net), expected)


@pytest.mark.parametrize(
    ("settings", "layer", "learns"),
    [
        ({}, "gaussian", True),
        ({"distance_gradient": False}, "gaussian", False),
        ({"base_prototypes": False}, "gaussian", False),
        ({}, "refine", True),
        ({"domain_prototypes": False}, "refine", False),
    ],
)
def test_switches_cut_off_their_layers(frozen, settings, layer, learns):
    method = AAL(frozen, AAL.Training(**settings), AAL.Adaptation())
    method.inputs(SUPPORT, TYPES, [], QUERY).loss(method.network).backward()
    assert all((p.grad is not None) == learns for p in getattr(method.network, layer).parameters())


def test_noise_acts_in_training_only(frozen):
    method = AAL(frozen, AAL.Training(noise=1, dropout=0), AAL.Adaptation())
    batch, roles, n_types = method.inputs(SUPPORT, TYPES, [])
    net, vectors = method.network, frozen(batch)
    prototypes = net.prototypes(vectors, roles, n_types)
    assert len(net(vectors, prototypes).types) == 1
    net.training = True
    assert len(net(vectors, prototypes).types.unique(dim=0)) == 5


def test_only_plain_words_form_base_prototypes_and_only_tagged_prompt_words_teach(frozen):
    options = Prompts.Options(swap_chance=0, rounds=1)
    variants = Prompts(options, list).augment(SUPPORT[1:], TYPES, seed=0)
    roles = AAL(frozen, AAL.Training(), AAL.Adaptation()).inputs(SUPPORT[1:], TYPES, variants).roles
    # look monday | look monday [SEP] monday is day [SEP] monday is day
    assert roles.base.tolist() == [0, 2, *[-1] * 8]
    assert roles.target.tolist() == [0, 2, 0, 2, -1, -1, -1, 2, -1, -1]
