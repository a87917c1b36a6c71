import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardshot.augment.prompts import Prompts
from hardshot.corpus.inline import parse_inline
from hardshot.corpus.sentence import EntityType
from strategies import LABELS, sentences
from tiny import markup

TYPES = [EntityType("city", "city"), EntityType("timeRange", "time range")]
SUPPORT = [parse_inline("to [Oslo](city) on [Monday](timeRange)")]
DOMAIN = [parse_inline(f"[{city}](city)") for city in ("Rome", "New York", "New York")]


def variants(domain=lambda: DOMAIN, **options):
    return Prompts(Prompts.Options(**options), domain).augment(SUPPORT, TYPES, seed=0)


def test_a_kept_mention_is_described_and_each_type_shows_its_top_mention():
    variant = variants(swap_chance=0, pool="domain")[0]
    assert (variant.sentence, variant.origin) == (SUPPORT[0], SUPPORT[0].id)
    assert list(map(markup, variant.prompt)) == [
        "Oslo is city",
        "Monday is time range",
        "[New York](city) is city",
        "[Monday](timeRange) is time range",
    ]


def test_swaps_come_from_the_top_mentions_and_move_the_spans():
    found = variants(swap_chance=1, pool="domain", top_n=1, oriented_inducing=False)
    assert {(markup(v.sentence), v.prompt) for v in found} == {
        ("to [New York](city) on [Monday](timeRange)", ())
    }


def test_the_episode_pool_never_reads_other_episodes():
    found = variants(domain=lambda: pytest.fail("read the domain"), swap_chance=1)
    assert {variant.sentence for variant in found} == set(SUPPORT)


@given(st.lists(sentences(), min_size=1, max_size=4))
def test_variants_keep_every_label(support):
    types = [EntityType(label, label) for label in LABELS]
    found = Prompts(Prompts.Options(rounds=2), list).augment(support, types, seed=0)
    for origin, variant in zip(support * 2, found, strict=True):
        assert sorted(s.label for s in variant.sentence.spans) == sorted(
            s.label for s in origin.spans
        )
        assert " ".join(variant.sentence.words) == variant.sentence.text
