import json
from collections import Counter
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardshot.corpus.inline import parse_inline
from hardshot.episodes.episode import EpisodeSet
from hardshot.episodes.published import read_published
from hardshot.episodes.samplers import Sampler
from hardshot.episodes.settings import EpisodeSettings
from hardshot.errors import HardshotError
from strategies import sentences
from tiny import toy_sentences, toy_types

SAMPLERS = ["minimum-including", "greedy", "k-2k"]


def sampler(found, shots, name, **settings):
    return Sampler("toy", found, shots, EpisodeSettings(sampler=name, **settings))


def mentions(found):
    return Counter(span.label for sentence in found for span in sentence.spans)


@pytest.mark.parametrize("name", SAMPLERS)
@given(st.lists(sentences(), min_size=8, max_size=25), st.integers(1, 2), st.integers(1, 3))
def test_samplers_end_with_k_shots_or_a_message(name, found, shots, ways):
    try:
        episode = sampler(found * 2, shots, name, ways=ways).episode(0)
    except HardshotError as error:
        assert str(error).startswith(f"Cannot draw {shots}-shot")  # noqa: PT017
        return
    counts = mentions(episode.support)
    assert len(counts) == ways
    assert min(counts.values()) >= shots
    assert mentions(episode.query).keys() <= counts.keys()
    assert not {s.wording for s in episode.support} & {s.wording for s in episode.query}
    if name == "k-2k":
        assert max([*counts.values(), *mentions(episode.query).values()]) <= 2 * shots


@pytest.mark.parametrize("name", SAMPLERS)
def test_an_episode_depends_on_its_seed_and_number_alone(name):
    found = toy_sentences("trip", 60)
    first, second = sampler(found, 2, name), sampler(found, 2, name)
    assert [first.episode(n) for n in range(4)][3] == second.episode(3) != second.episode(2)
    assert sampler(found, 2, name, seed=1).episode(3) != first.episode(3)


def test_greedy_starts_with_the_rarest_type():
    found = [parse_inline(f"[a{n}](common)") for n in range(9)]
    found.append(parse_inline("[b](rare) [a](common)"))
    draw = sampler(found, 1, "greedy")
    assert {draw.episode(n).support for n in range(10)} == {(found[-1],)}


def test_minimum_including_drops_most_spare_sentences():
    found = [parse_inline(f"[a{n}](common)") for n in range(99)]
    found.append(parse_inline("[b](rare) [a](common)"))
    draw = sampler(found, 1, "minimum-including")
    # Half the draws begin with the common type, and then a fifth keep its spare sentence.
    assert fmean(len(draw.episode(n).support) for n in range(600)) == pytest.approx(1.1, abs=0.04)


@pytest.mark.parametrize("name", SAMPLERS)
def test_a_shortage_names_the_type_and_its_count(name):
    found = [parse_inline("[Oslo](LOC)"), *(parse_inline(f"[p{n}](PER)") for n in range(12))]
    with pytest.raises(
        HardshotError, match=r"5 ways are asked of 2 types .LOC has 1 .* PER has 12"
    ):
        sampler(found, 1, name, ways=5)
    with pytest.raises(HardshotError, match="but LOC has 1 "):
        sampler(found, 5, name)


def test_k_to_2k_never_uses_a_sentence_with_three_mentions_at_one_shot():
    crowded = parse_inline("[a](LOC) [b](LOC) [c](LOC)")
    draw = sampler([crowded, parse_inline("[d](LOC)"), parse_inline("[e](LOC)")], 1, "k-2k")
    assert all(crowded not in e.support + e.query for e in map(draw.episode, range(20)))


@pytest.mark.parametrize("key", ["query", "batch"])
def test_published_layouts(tmp_path, key):
    part = {"seq_ins": [["to", "new", "york"]], "seq_outs": [["O", "I-city", "I-city"]]}
    (tmp_path / "f").write_text(json.dumps({"D": [{"support": part, key: part}]}))
    (episode,) = read_published(tmp_path / "f", "D", 1)
    assert episode.support == episode.query == (parse_inline("to [new york](city)"),)

    short = part | {"seq_outs": [["O"]]}
    (tmp_path / "f").write_text(json.dumps({"D": [{"support": part, key: short}]}))
    with pytest.raises(HardshotError, match="episode 1 of D is malformed"):
        read_published(tmp_path / "f", "D", 1)


def test_both_copies_of_snips_hold_the_same_episodes(mirror):
    slim, original = (
        read_published(mirror / f"hou2020/{folder}/snips_test_1.json", "GetWeather", 1)
        for folder in ("xval_snips", "original_layout/xval_snips")
    )
    assert fmean(len(episode.support) for episode in slim) == pytest.approx(6.46)
    assert [(set(e.support), e.query) for e in slim] == [
        (set(e.support), e.query) for e in original
    ]


def test_episodes_survive_parquet(tmp_path):
    draw = sampler(toy_sentences("trip", 40), 1, "greedy")
    written = EpisodeSet.of(
        [draw.episode(0), draw.episode(1)], toy_types("trip") + toy_types("zoo")
    )
    written.write(tmp_path / "set")
    assert EpisodeSet.read(tmp_path / "set") == written
    assert written.types == toy_types("trip")
