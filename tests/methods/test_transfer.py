"""The label constraint, the label mapping, and what each of SLC-DA's taggers adds."""

import math
import random

import pytest
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from hardshot.augment.slc import SLC
from hardshot.corpus.inline import parse_inline
from hardshot.corpus.sentence import EntityType, Span
from hardshot.errors import HardshotError
from hardshot.methods.aal import AAL
from hardshot.methods.base import Source, Task, f1_on
from hardshot.methods.crf import CRFTagger
from hardshot.methods.label_constraint import (
    LabelConstraint,
    constrain_labels,
    label_loss,
    shared_mentions,
)
from hardshot.methods.label_mapping import OTHER, map_types
from hardshot.methods.mrc import MRCTagger
from hardshot.methods.mrc_network import MRCNetwork, Question
from hardshot.nn.encoder import Encoder
from hardshot.nn.gaussian import as_gaussian, paired_kl
from hardshot.nn.lessons import Lessons, ReplaySchedule
from hardshot.progress import say_once
from tiny import toy_sentences, toy_types, trained_augmenter

QUICK = {"steps": 120, "lr": 3e-3, "head_lr": 1e-2, "batch_size": 8}
SHOP, TRIP = toy_types("shop"), toy_types("trip")
SOURCE = [parse_inline("bring [Oslo](fruit)"), parse_inline("[next week](tool) to [pear](fruit)")]
SUPPORT = [parse_inline("to [oslo](city) [next week](day) [friday](day)")]


@pytest.fixture
def encoder(tiny_model, runtime):
    say_once.cache_clear()
    return Encoder.load(tiny_model, runtime)


def test_shared_mentions_give_way_to_their_types_names():
    pairs = shared_mentions(SUPPORT, TRIP, SOURCE * 9, SHOP)
    assert len(pairs) == 6
    assert {(" ".join(a.words), " ".join(b.words)) for a, b in pairs} == {
        ("to city next week friday", "bring fruit"),
        ("to oslo day friday", "tool to pear"),
    }


def test_the_label_loss_is_equation_8_and_training_lowers_it(encoder):
    pairs = shared_mentions(SUPPORT, TRIP, SOURCE, SHOP)

    def name(side):
        return as_gaussian(encoder(encoder.prepare([side.words])).last[side.span.start])

    weights = [[math.exp(-paired_kl(name(a), name(b)).item()) for _, b in pairs] for a, _ in pairs]
    expected = -sum(math.log(row[i] / sum(row)) for i, row in enumerate(weights)) / 2
    assert label_loss(encoder, pairs).item() == pytest.approx(expected, abs=1e-4)
    constrain_labels(encoder, pairs, LabelConstraint(steps=20, lr=1e-3), seed=0)
    assert label_loss(encoder, pairs).item() < expected / 2


def test_with_no_shared_mention_the_constraint_is_skipped(encoder, capsys):
    adaptation = CRFTagger.Adaptation(steps=0, label_constraint={"steps": 3})
    method = CRFTagger(encoder, CRFTagger.Training(), adaptation, source_types=SHOP)
    method.adapt(SUPPORT, TRIP, source=toy_sentences("shop", 9))
    said = capsys.readouterr().err
    assert "shares no mention with the source" in said
    assert "go by their names alone: fruit, tool, city, day" in said


def test_the_mapping_follows_descriptions_labels_and_overrides(encoder, capsys):
    city, day = EntityType("city", "city", "oslo bergen"), EntityType("day", "day", "monday")
    source = [city._replace(label="a"), day._replace(label="b"), OTHER._replace(label="c")]
    source.append(city._replace(label="day"))

    def mapped(overrides, by_description=True):
        found = map_types(encoder, source, [city, day], overrides, by_description=by_description)
        return [each.target for each in found]

    assert mapped({}) == ["city", "day", None, "day"]
    assert mapped({}, by_description=False) == [None, None, None, "day"]
    assert mapped({"city": ["c"], "O": ["a"], "sea": ["b"]}) == [None, "day", "city", "day"]
    assert "Skipped the override for 'sea'" in capsys.readouterr().err
    with pytest.raises(HardshotError, match=r"unknown source type 'dya'\. Did you mean 'day'"):
        mapped({"city": ["dya"]})
    with pytest.raises(HardshotError, match="lists 'a' twice"):
        mapped({"city": ["a"], "day": ["a"]})


@pytest.mark.parametrize("kind", [CRFTagger, MRCTagger])
def test_direct_transfer_gives_source_entities_their_mapped_types(kind, encoder):
    adaptation = kind.Adaptation(steps=0, mapping=False, overrides={"city": ["fruit"]})
    method = kind(encoder, kind.Training(**QUICK | {"steps": 400}), adaptation, source_types=SHOP)
    sentences = toy_sentences("shop", 40)
    task = Task(sentences[:5], sentences[5:], SHOP)
    method.train(Source([task], sentences), [task], seed=0)
    (found,) = method.adapt(SUPPORT, TRIP[:1]).predict(
        [("want", "to", "pear", "look", "saw", "to")]
    )
    assert [entity.span for entity in found] == [Span(2, 3, "city")]


def test_mrc_learns_nested_entities_and_a_flat_tagger_says_that_it_cannot(encoder, capsys):
    nested = [
        parse_inline(f"{word} [big [{city}](city) otter](day) today")
        for word in ("look", "please bring")
        for city in ("oslo", "new york")
    ]
    scores = {}
    for kind in (MRCTagger, CRFTagger):
        adaptation = kind.Adaptation(**QUICK, epochs=100, support_copies=4, select_on_support=True)
        method = kind(encoder, kind.Training(), adaptation)
        method.note_overlaps("target", nested)
        scores[kind] = f1_on(nested, method.adapt(nested, TRIP))
    assert scores == {MRCTagger: 100, CRFTagger: pytest.approx(200 / 3)}
    said = capsys.readouterr().err
    assert said.count("is flat") == 1
    assert "CRFTagger is flat, and cannot learn 4 spans of the target" in said
    assert "(4 city), such as 'oslo'" in said


def test_the_mrc_loss_equals_a_pair_by_pair_calculation(encoder):
    network = MRCNetwork(encoder, 16).to(encoder.runtime.device).eval()
    words = ("new", "york", "to", "oslo")
    questions = [Question(("city",), words, [(0, 1), (3, 3)]), Question(("day",), words[:2])]
    torch.nn.init.zeros_(network.edges.bias)
    edges, matches = [], []
    for question in questions:
        vectors = network.read([question])
        logits = network.edges(vectors)
        gold = torch.zeros_like(logits)
        for first, last in question.answers:
            gold[first, 0] = gold[last, 1] = 1
        edges.append(binary_cross_entropy_with_logits(logits, gold, reduction="sum"))
        starts, ends = (column.nonzero()[:, 0] for column in ((logits > 0) | (gold > 0)).T)
        for i, j in ((i, j) for i in starts for j in ends if i <= j):
            logit = network.match(vectors, i, j)
            right = torch.full_like(logit, (i.item(), j.item()) in question.answers)
            matches.append(binary_cross_entropy_with_logits(logit, right))
    expected = sum(edges) / 6 + 0.1 * sum(matches) / len(matches)
    assert network.loss(questions, 0.1).item() == pytest.approx(expected.item(), abs=1e-5)


def test_an_epoch_holds_every_item_and_its_share_of_the_source():
    source = list(range(100, 130))
    for replay, n_source in [(0, 0), (0.5, 5), (9, 30), ("all", 30)]:
        schedule = ReplaySchedule(epochs=2, batch_size=5, replay=replay)
        lessons = Lessons(range(10), schedule, 0, source)
        seen = [item for step in range(lessons.schedule.steps) for item in lessons.at(step)]
        assert sorted(item for item in seen if item < 100) == sorted([*range(10)] * 2)
        assert len(seen) == 2 * (10 + n_source)


def test_aal_learns_from_slcs_variants_where_some_sentences_have_none(encoder, tiny_model):
    support = toy_sentences("trip", 12)
    some = random.Random(0).sample([sentence for sentence in support if sentence.spans], 1)
    variants = trained_augmenter(SLC, tiny_model).augment(some, TRIP, seed=0)
    method = AAL(encoder, AAL.Training(), AAL.Adaptation(steps=60, lr=1e-3, head_lr=1e-2))
    assert variants
    assert f1_on(support, method.adapt(support, TRIP, variants)) > 80


def test_a_description_that_leaves_no_room_for_the_sentence_is_refused(frozen):
    with pytest.raises(HardshotError, match=r"has 61 word pieces.*Shorten it"):
        MRCNetwork(frozen, 16).read([Question(("city",) * 60, ("oslo",))])
