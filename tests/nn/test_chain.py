import itertools
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given

from hardshot.corpus.sentence import Span, flatten
from hardshot.corpus.tags import spans_from_tags
from hardshot.nn.chain import Chain
from strategies import LABELS, sentences


def names(chain):
    return ["O", *(f"{prefix}-{label}" for label in chain.labels for prefix in chain.prefixes)]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("constrained", [False, True])
@pytest.mark.parametrize("scheme", ["IO", "BIO", "BIOES"])
def test_the_best_path_and_probabilities_equal_brute_force(scheme, constrained, seed):
    rng, chain = np.random.default_rng(seed), Chain.free(scheme, ["a", "b"])
    n = chain.n_states
    chain = replace(chain, start=rng.normal(size=n), moves=rng.normal(size=(n, n)))
    emissions = 2 * rng.normal(size=(4, n))

    paths = []
    for path in itertools.product(range(n), repeat=4):
        spans = spans_from_tags([names(chain)[state] for state in path])
        if not constrained or tuple(chain.states(spans, 4)) == path:
            moves = chain.moves[path[:-1], path[1:]].sum()
            paths.append(
                (np.exp(chain.start[path[0]] + moves + emissions[range(4), path].sum()), spans)
            )
    chain = chain.constrained() if constrained else chain

    assert chain.best_spans(emissions) == max(paths)[1]
    wanted = [Span(*pair, x) for pair in itertools.combinations(range(5), 2) for x in "abc"]
    whole = sum(weight for weight, _ in paths)
    expected = [sum(w for w, spans in paths if span in spans) / whole for span in wanted]
    assert chain.probabilities(emissions, wanted) == pytest.approx(expected)


@given(sentences())
def test_targets_decode_to_the_flat_spans(sentence):
    chain = Chain.free("BIOES", LABELS).constrained()
    emissions = 1e4 * np.eye(chain.n_states)[chain.targets([sentence])]
    assert chain.best_spans(emissions) == flatten(sentence.spans)
    assert min(chain.probabilities(emissions, flatten(sentence.spans)), default=1) > 0.999
