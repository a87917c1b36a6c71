"""Sentences with no entity, so that a tagger fitted on a few examples learns to find nothing.

Where every example holds an entity, a tagger takes any word that it has not met for one. The
sentences of background.txt are model-labelled, and name nothing in particular.
"""

from collections.abc import Sequence
from importlib.resources import files

from hardshot.augment.variant import Variant
from hardshot.corpus.example import Example
from hardshot.corpus.sentence import Sentence
from hardshot.tagging.material import sentences_of


def background(sentences: Sequence[Sentence], rounds: int) -> list[Variant]:
    """Deal the sentences out to the rounds, but for those with a word that the examples mark."""
    marked, plain = set[str](), set[str]()
    for sentence in sentences:
        inside = {index for start, end, _ in sentence.spans for index in range(start, end)}
        for index, word in enumerate(sentence.words):
            (marked if index in inside else plain).add(word.casefold())
    # A word that also stands outside entities, such as "the", is no sign of one.
    marked -= plain
    lines = (files(__package__) / "background.txt").read_text("utf-8").splitlines()
    usable = [
        sentence
        for sentence in sentences_of(list(map(Example, lines)))
        if marked.isdisjoint(map(str.casefold, sentence.words))
    ]
    return [Variant(each, each.id, index % rounds) for index, each in enumerate(usable)]
