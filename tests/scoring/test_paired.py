import random
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import bootstrap

from hardshot.corpus.sentence import Span
from hardshot.errors import HardshotError
from hardshot.scoring.confusion import confusion
from hardshot.scoring.counts import Counts, match, total
from hardshot.scoring.paired import Sample, paired_test
from hardshot.scoring.samples import Place, Samples
from hardshot.scoring.settings import EvaluateSettings
from hardshot.scoring.summary import recall_by_depth, sentence_interval

SETTINGS = EvaluateSettings(resamples=4000)
spans = st.sets(st.builds(Span, st.integers(0, 2), st.integers(3, 4), st.sampled_from("ab")))


def units(seed, lift=0):
    """Give units of very unequal difficulty, each up to `lift` entities better."""
    hard, luck = random.Random(0), random.Random(seed)
    return [Counts(hard.randrange(80) + luck.randint(0, lift), 100, 100) for _ in range(40)]


def sample(*seeds, unit="episodes"):
    return Sample("hash", unit, dict(enumerate(seeds)))


@pytest.mark.parametrize("unit", ["episodes", "sentences"])
def test_the_interval_equals_scipys(unit):
    rng = random.Random(1)
    sides = [[Counts(rng.randrange(5), rng.randint(4, 30), 5) for _ in range(40)] for _ in "ab"]

    def change(chosen):
        picked = [[side[index] for index in chosen] for side in sides]
        old, new = (total(p).f1 if unit == "sentences" else fmean(c.f1 for c in p) for p in picked)
        return 100 * (new - old)

    expected = bootstrap([np.arange(40)], change, n_resamples=4000, method="percentile", rng=0)
    found = paired_test(*(sample(side, unit=unit) for side in sides), SETTINGS)
    assert found.change == pytest.approx(change(range(40)))
    assert (found.low, found.high) == pytest.approx(expected.confidence_interval, abs=0.6)


def test_pairing_finds_a_small_steady_gain_and_none_between_equals():
    before, after = sample(units(1)), sample(units(1, lift=2))
    assert paired_test(before, after, SETTINGS).verdict == "better"
    assert paired_test(after, before, SETTINGS).verdict == "worse"
    several = sample(units(1, 9), units(2, 20))
    assert paired_test(several, several, SETTINGS)[2:] == (0, 0, 0, 1)


def test_a_gain_from_one_lucky_seed_is_noise():
    before, after = sample(units(1), units(1), units(1)), sample(units(1), units(1), units(1, 20))
    found = paired_test(before, after, SETTINGS)
    assert found.change > 2
    assert found.verdict == "within noise"
    # Two resamples in three miss a given seed, each time.
    assert found.p == pytest.approx(2 * (2 / 3) ** 3, abs=0.05)


def test_a_lone_episodes_interval_resamples_sentences():
    counts = units(1)
    expected = bootstrap([[c.correct for c in counts]], np.mean, method="percentile", rng=0)
    assert sentence_interval([counts], SETTINGS) == pytest.approx(
        expected.confidence_interval, abs=0.6
    )


def test_counts_survive_their_file_and_a_newer_or_damaged_one_is_refused():
    samples = Samples(SETTINGS, {Place('"t"', 1, "m", "clean"): sample(units(1), units(2, 5))})
    assert Samples.parse(samples.text(), "f") == samples
    with pytest.raises(HardshotError, match="f has a newer format"):
        Samples.parse('{"format_version": 2}', "f")
    with pytest.raises(HardshotError, match="f is damaged"):
        Samples.parse(samples.text()[:-9], "f")


@given(spans, spans)
def test_a_confusion_matrix_adds_up_to_the_counts(gold, predicted):
    cells = confusion([(gold, predicted)]).items()
    assert match(gold, predicted) == (
        sum(n for (a, b), n in cells if a == b),
        sum(n for (_, b), n in cells if b),
        sum(n for (a, _), n in cells if a),
    )


def test_a_wrong_type_is_confused_and_a_wrong_edge_is_missed():
    gold, predicted = [Span(0, 1, "a"), Span(2, 4, "a")], [Span(0, 1, "b"), Span(2, 3, "a")]
    assert confusion([(gold, predicted)]) == {("a", "b"): 1, ("a", None): 1, (None, "a"): 1}


def test_inner_and_outer_recall_are_counted_apart():
    outer = [Span(0, 4, "a"), Span(0, 4, "b"), Span(3, 6, "a"), Span(7, 8, "a")]
    inner = [Span(0, 2, "a"), Span(4, 6, "b")]
    found = recall_by_depth([([*outer, *inner], [outer[0], inner[1]])])
    assert found == {"inner_recall": 50, "outer_recall": 25}
    assert recall_by_depth([(outer, outer)]) == {"inner_recall": None, "outer_recall": None}
