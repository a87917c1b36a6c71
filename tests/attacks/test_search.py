import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardshot.attacks.candidates import MaskedLM, is_replaceable
from hardshot.attacks.judge import Judge
from hardshot.attacks.records import ATTACKS, read_attacks
from hardshot.attacks.search import SentenceAttack, Substitutes
from hardshot.attacks.settings import AttackSettings
from hardshot.attacks.summary import summarise_attacks
from hardshot.attacks.victim import CrossFittedVictim, part_of
from hardshot.corpus.inline import parse_inline
from hardshot.corpus.sentence import ScoredSpan, Sentence
from hardshot.nn.encoder import Encoder
from strategies import sentences
from tiny import toy_sentences

DOMAIN = toy_sentences("trip", 80)


class Scripted:
    """Finds the given spans, with a belief that each changed word lowers by its harm."""

    def __init__(self, sentence, harm):
        self.sentence, self.harm, self.batches = sentence, harm, []

    def belief(self, words):
        pairs = zip(self.sentence.words, words, strict=True)
        return 1 - sum(self.harm(old, new) for old, new in pairs if old != new)

    def score(self, texts, spans):
        self.batches.append(len(texts))
        return [[self.belief(words)] * len(each) for words, each in zip(texts, spans, strict=True)]

    def predict(self, texts):
        self.batches.append(len(texts))
        return [
            [ScoredSpan(s, 1) for s in self.sentence.spans if self.belief(w) > 0.5] for w in texts
        ]


def scripted(sentence, harm, refused=(), unlike=(), **settings):
    substitutes = Substitutes(
        lambda _, positions: dict.fromkeys(positions, ("mild", "harsh", "worst")),
        lambda _, __, words: [word for word in words if word not in refused],
        lambda _, texts: [0.0 if set(unlike) & set(words) else 0.9 for words in texts],
    )
    victim = Scripted(sentence, harm)
    return SentenceAttack(sentence, victim, substitutes, AttackSettings(**settings))


def last_word_matters(old, new):
    return {"": 0.2, "mild": 0.1, "harsh": 0.6, "worst": 0.7}[new] if old == "today" else 0.01


LINE = parse_inline("bring apples [Oslo](city) quickly today")


def test_it_swaps_the_most_important_word_for_the_most_harmful_and_stops():
    search = scripted(LINE, last_word_matters)
    attack = search.search(entity_words=True)
    assert (attack.swaps, attack.outcome) == (((4, "today", "worst"),), "success")
    assert search.victim.batches == [1, 6, 3, 1]
    summary = summarise_attacks(
        [attack, scripted(parse_inline("hello"), None).search(entity_words=True)]
    )
    assert (summary["success_rate"], summary["words_changed"], summary["queries"]) == (100, 20, 11)
    assert (summary["victim_f1_clean"], summary["victim_f1"], summary["similarity"]) == (
        100,
        0,
        0.9,
    )


@pytest.mark.parametrize("barred", ["refused", "unlike"])
def test_a_filtered_word_is_not_used(barred):
    attack = scripted(LINE, last_word_matters, **{barred: ["worst"]}).search(entity_words=True)
    assert attack.sentence.text == "bring apples Oslo quickly harsh"


@given(sentences(), st.integers(1, 30), st.sampled_from([0.2, 0.4, 1]), st.booleans())
def test_budgets_and_protected_words_hold(sentence, queries, share, entity_words):
    search = scripted(sentence, lambda *_: 0.1, max_queries=queries, max_changed=share)
    attack = search.search(entity_words=entity_words)
    assert attack.queries == sum(search.victim.batches) <= queries
    assert len(attack.swaps) <= share * len(sentence.words) + 1e-9
    assert attack.sentence == sentence.substitute({at: new for at, _, new in attack.swaps})
    assert attack.sentence.spans == sentence.spans
    assert all(is_replaceable(swap.old) for swap in attack.swaps)
    if not entity_words:
        assert all(attack.sentence.mention(s) == sentence.mention(s) for s in sentence.spans)
    assert len(search.at_random(len(attack.swaps), random.Random(0)).swaps) == len(attack.swaps)


def test_the_random_control_does_not_heed_the_victim():
    made = [
        scripted(LINE, harm).at_random(2, random.Random(1))
        for harm in (last_word_matters, lambda *_: 0)
    ]
    assert made[0].swaps == made[1].swaps


def test_a_one_word_sentence_is_a_counted_skip():
    attack = scripted(parse_inline("[Oslo](city)"), lambda *_: 1).search(entity_words=True)
    assert summarise_attacks([attack])["outcomes"] == {"no-candidate": 1}


@pytest.fixture(scope="module")
def victim(frozen):
    return CrossFittedVictim.fit(frozen, DOMAIN, n_parts=3, most_sentences=100)


@pytest.fixture(scope="module")
def masked_lm(tiny_model, runtime):
    return MaskedLM(tiny_model, runtime, 48)


def test_a_word_of_six_pieces_costs_bounded_work(masked_lm, frozen):
    sentence, rows = parse_inline("please bring Xqzjvk [oslo](city) today"), []
    hook = masked_lm.encoder.model.register_forward_hook(
        lambda _, __, output: rows.append(len(output.logits))
    )
    substitutes = Substitutes(masked_lm.propose, lambda *a: a[2], Judge(frozen).similarities)
    scripted_victim = Scripted(sentence, lambda *_: 0.1)
    search = SentenceAttack(sentence, scripted_victim, substitutes, AttackSettings(max_queries=20))
    attack = search.search(entity_words=True)
    hook.remove()
    assert len(masked_lm.table.of("Xqzjvk")) == 6
    assert sum(rows) <= 1 + 24
    assert attack.queries == sum(scripted_victim.batches) <= 20


def test_candidates_are_whole_new_words_in_the_old_ones_case(masked_lm):
    words = ("Oslo", "APPLE", "abc", *("please",) * 200)
    found = masked_lm.propose(words, [0, 1, 2, 202])
    for position, case in {
        0: str.istitle,
        1: str.isupper,
        2: str.islower,
        202: str.islower,
    }.items():
        named = [word for word in found[position] if word.isalpha()]
        assert named
        assert all(map(case, named))
        assert all(word.isalnum() and word != words[position] for word in found[position])
        assert not {"the", "to", "sep", "unk"} & {word.lower() for word in named}


def test_the_victim_never_learns_the_sentence_that_it_tags(victim, frozen):
    untagged = [Sentence.from_words(s.words) if part_of(s, 3) == 0 else s for s in DOMAIN]
    other = CrossFittedVictim.fit(frozen, untagged, n_parts=3, most_sentences=100)
    assert other.weights[0].allclose(victim.weights[0], atol=0.05)
    assert not other.weights[1].allclose(victim.weights[1], atol=0.05)


def test_a_saved_attack_replays_on_the_reloaded_victim(
    victim, masked_lm, frozen, tiny_model, runtime, tmp_path
):
    substitutes = Substitutes(masked_lm.propose, lambda *a: a[2], Judge(frozen).similarities)
    searches = (
        SentenceAttack(s, victim.blind_to(s), substitutes, AttackSettings()) for s in DOMAIN[:12]
    )
    ATTACKS.write(tmp_path / "a", (search.search(entity_words=True).row() for search in searches))
    victim.save(tmp_path / "v")

    reloaded = CrossFittedVictim.load(tmp_path / "v", Encoder.load(tiny_model, runtime), DOMAIN)
    attacks = read_attacks(tmp_path / "a")
    assert "success" in {attack.outcome for attack in attacks}
    for origin, attack in zip(DOMAIN, attacks, strict=False):
        replayed = origin.substitute({swap.position: swap.new for swap in attack.swaps})
        found = reloaded.blind_to(origin).predict([replayed.words])[0]
        assert (replayed, tuple(e.span for e in found)) == (attack.sentence, attack.victim_after)
