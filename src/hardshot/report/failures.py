"""Attacked sentences, with the swaps and each method's wrong spans."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hardshot.attacks.conditions import CONDITIONS, Condition
from hardshot.attacks.records import Attack
from hardshot.corpus.parquet import Row, spans_from_rows
from hardshot.corpus.sentence import Span

_SHOWN = 6


class Word(NamedTuple):
    """`old` is the word that it replaced, and `closes` the labels of spans that end with it."""

    text: str
    old: str | None
    mark: str
    closes: list[tuple[str, str]]


class Failure(NamedTuple):
    condition: str
    gold: list[Word]
    methods: dict[str, list[Word]]


def failures(attacks: Sequence[Attack], predictions: Mapping[str, Sequence[Row]]) -> list[Failure]:
    """Choose the query sentences whose attack cost the methods most entities.

    `predictions` gives each method's rows of one seed at one number of shots.
    """
    rows = {
        method: {(row["condition"], row["number"], row["position"]): row for row in own}
        for method, own in predictions.items()
    }
    first = next(iter(rows.values()))
    present = {condition for condition, *_ in first}
    # With a clean support, a difference is the query's doing.
    order: list[Condition] = ["attacked-query", "attacked", "context", "random"]
    if not (condition := next((each for each in order if each in present), None)):
        return []
    _, kind = CONDITIONS[condition]
    by_id = {each.sentence.id: each for each in attacks if each.kind == kind and each.swaps}

    found = {}
    for (own, number, position), row in first.items():
        if own == condition and (attack := by_id.get(row["sentence"])):
            gold, cost, guesses = set(attack.sentence.spans), 0, {}
            for method, cells in rows.items():
                guesses[method] = set(spans_from_rows(cells[own, number, position]["predicted"]))
                clean = cells.get(("clean", number, position))
                before = gold & set(spans_from_rows(clean["predicted"])) if clean else gold
                cost += len(before - guesses[method])
            found[attack.sentence.id] = cost, attack, guesses
    worst = sorted(found.values(), key=lambda each: -each[0])[:_SHOWN]
    return [
        Failure(
            condition,
            _words(attack, dict.fromkeys(attack.sentence.spans, "gold"), swaps=True),
            {m: _words(attack, _marks(attack, spans), swaps=False) for m, spans in guesses.items()},
        )
        for _, attack, guesses in worst
    ]


def _marks(attack: Attack, predicted: set[Span]) -> dict[Span, str]:
    """Order the marks so that a word shows the last that covers it."""
    gold = set(attack.sentence.spans)
    kinds = {"right": gold & predicted, "missed": gold - predicted, "wrong": predicted - gold}
    return {span: mark for mark, spans in kinds.items() for span in sorted(spans)}


def _words(attack: Attack, marks: Mapping[Span, str], *, swaps: bool) -> list[Word]:
    old = {swap.position: swap.old for swap in attack.swaps if swaps}
    return [
        Word(
            word,
            old.get(n),
            next((marks[s] for s in reversed(list(marks)) if s.start <= n < s.end), ""),
            [(span.label, mark) for span, mark in marks.items() if span.end == n + 1],
        )
        for n, word in enumerate(attack.sentence.words)
    ]
