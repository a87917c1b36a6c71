import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from seqeval import metrics
from seqeval.scheme import IOB2

from hardshot.corpus.tags import spans_from_tags
from hardshot.scoring.counts import Counts
from hardshot.scoring.settings import EvaluateSettings
from hardshot.scoring.summary import bootstrap_interval, count_by_type, summarise, summarise_types
from hardshot.scoring.tags import score_tags

tag = st.sampled_from(["O", "B-X", "I-X", "B-ship-date", "I-ship-date"])
tagged = st.lists(st.lists(st.tuples(tag, tag), min_size=1, max_size=8), min_size=1, max_size=4)
SEQEVAL = {"conlleval": {}, "strict": {"mode": "strict", "scheme": IOB2}}


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("mode", SEQEVAL)
@given(tagged)
def test_scores_equal_seqeval(mode, sentences):
    gold, guess = ([[pair[side] for pair in each] for each in sentences] for side in (0, 1))
    # seqeval's report cannot be made without an entity.
    gold, guess = [*gold, ["B-X"]], [*guess, ["O"]]
    report = metrics.classification_report(
        gold, guess, output_dict=True, zero_division=0, **SEQEVAL[mode]
    )
    read = ([spans_from_tags(tags, mode) for tags in side] for side in (gold, guess))
    by_type = count_by_type(zip(*read, strict=True))
    for name, counts in {"micro avg": score_tags(gold, guess, mode).counts, **by_type}.items():
        expected = [report[name][key] for key in ("precision", "recall", "f1-score")]
        assert [counts.precision, counts.recall, counts.f1] == pytest.approx(expected)


@pytest.mark.parametrize(("mode", "f1"), [("strict", 0), ("conlleval", 1)])
def test_the_result_names_its_mode(mode, f1):
    score = score_tags([["B-X", "I-X"]], [["I-X", "I-X"]], mode)
    assert (score.mode, score.counts.f1) == (mode, f1)


def test_no_entities_give_numbers():
    figures = summarise([[score_tags([["O"]], [["O"]]).counts]], EvaluateSettings())
    assert set(json.loads(json.dumps(figures, allow_nan=False)).values()) == {0}


def test_means_over_episodes_and_seeds():
    seeds = [[Counts(1, 1, 1), Counts(0, 3, 3)], [Counts(1, 1, 1), Counts(3, 3, 3)]]
    figures = summarise(seeds, EvaluateSettings())
    assert figures["f1"] == 75
    assert figures["pooled_f1"] == (25 + 100) / 2
    assert figures["f1_sd"] == pytest.approx(50 / 2**0.5)
    assert (figures["f1_low"], figures["f1_high"]) == (50, 100)
    by_type = summarise_types([[{"X": Counts(1, 2, 1)}, {}, {"X": Counts(0, 0, 3)}]])
    assert by_type["X"] == pytest.approx({"precision": 50, "recall": 25, "f1": 100 / 3})


def test_the_bootstrap_agrees_with_the_normal_interval():
    values = np.random.default_rng(0).normal(50, 10, 400)
    margin = 1.96 * values.std() / 20
    expected = [values.mean() - margin, values.mean() + margin]
    assert bootstrap_interval(values, EvaluateSettings()) == pytest.approx(expected, abs=0.1)
