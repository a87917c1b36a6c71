"""The validity filter: it rejects swaps that would void a label or add an entity.

It knows the domain's gold labels and a sentence encoder, and nothing of the victim.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

import torch

from hardshot.attacks.judge import Judge
from hardshot.corpus.sentence import Sentence, Words
from hardshot.nn.prototypes import nearest_by_class

_OUTSIDE = ""
# A type is closed when under this share of its mentions occur just once. By Good-Turing,
# that share is the chance that its next mention is a new one.
_CLOSED_BELOW = 0.1


class ValidityFilter:
    def __init__(
        self, domain: Iterable[Sentence], judge: Judge, min_word_similarity: float
    ) -> None:
        self.judge, self.min_word_similarity = judge, min_word_similarity
        self.uses: dict[Words, Counter[str]] = {}
        self.word_uses: dict[str, Counter[str]] = {}
        for sentence in domain:
            self._count(sentence)
        self.classes = sorted({label for uses in self.uses.values() for label in uses})
        self.closed = {label for label in self.classes if label and self._is_closed(label)}
        self._known = judge.embed(list(self.uses))
        commonest = (uses.most_common(1)[0][0] for uses in self.uses.values())
        self._known_classes = torch.tensor([self.classes.index(label) for label in commonest])

    def keep(self, sentence: Sentence, position: int, words: Sequence[str]) -> list[str]:
        """Give those `words` that can stand at `position` with every label still true."""
        old = sentence.wording[position]
        spans = [span for span in sentence.spans if span.start <= position < span.end]
        places = spans or [(position, position + 1, _OUTSIDE)]
        kept = [word for word in words if _shape(word) == _shape(old)]
        for start, end, label in places:
            before, after = sentence.wording[start:position], sentence.wording[position + 1 : end]
            phrases = {word: (*before, word.casefold(), *after) for word in kept}
            kept = self._of_class(label, old, phrases)
        return kept

    def _of_class(self, label: str, old: str, phrases: dict[str, Words]) -> list[str]:
        """Keep the words whose phrase is of the class `label`, in the data or to the judge."""
        known = [w for w, phrase in phrases.items() if self._usual(self.uses.get(phrase), label)]
        new = [
            word
            for word, phrase in phrases.items()
            if phrase not in self.uses
            and label not in self.closed
            and self._usual(self.word_uses.get(word.casefold(), Counter([label])), label)
        ]
        # Any known mention can stand for another, but context must keep its meaning too.
        if label == _OUTSIDE:
            known, new = [], known + new
        kept = {*known, *self._judged(label, old, {word: phrases[word] for word in new})}
        return [word for word in phrases if word in kept]

    def _judged(self, label: str, old: str, phrases: dict[str, Words]) -> list[str]:
        if not phrases or label not in self.classes:
            return []
        closeness = self.judge.similarities((old,), [(word,) for word in phrases])
        near = [w for w, c in zip(phrases, closeness, strict=True) if c >= self.min_word_similarity]
        vectors = self.judge.embed([phrases[word] for word in near])
        scores = nearest_by_class(vectors, self._known, self._known_classes, len(self.classes))
        nearest = scores.argmax(1).tolist()
        return [w for w, index in zip(near, nearest, strict=True) if self.classes[index] == label]

    @staticmethod
    def _usual(uses: Counter[str] | None, label: str) -> bool:
        return uses is not None and 2 * uses[label] > uses.total()

    def _count(self, sentence: Sentence) -> None:
        inside = set()
        for start, end, label in sentence.spans:
            self.uses.setdefault(sentence.wording[start:end], Counter())[label] += 1
            inside.update(range(start, end))
            for word in sentence.wording[start:end]:
                self.word_uses.setdefault(word, Counter())[label] += 1
        for position, word in enumerate(sentence.wording):
            if position not in inside:
                self.uses.setdefault((word,), Counter())[_OUTSIDE] += 1
                self.word_uses.setdefault(word, Counter())[_OUTSIDE] += 1

    def _is_closed(self, label: str) -> bool:
        counts = [uses[label] for uses in self.uses.values()]
        return counts.count(1) < _CLOSED_BELOW * sum(counts)


def _shape(word: str) -> tuple[bool, int]:
    """Letters stand for letters, and a number for one of as many digits."""
    return any(map(str.isalpha, word)), sum(map(str.isdigit, word))
