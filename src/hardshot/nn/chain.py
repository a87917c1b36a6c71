"""Tag schemes as chains of states: targets from spans, best paths, and span probabilities."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from hardshot.corpus.sentence import Sentence, Span, flatten

Floats = NDArray[np.float64]

_PREFIXES = {"IO": "I", "BIO": "BI", "BIOES": "BIES"}


@dataclass(frozen=True)
class Chain:
    """State 0 is O; then come the scheme's prefixes for each label.

    `start` and `end` (n_states,) and `moves` (n_states, n_states) hold log-weights. Where a
    path is illegal but allowed, a stray `I` opens an entity, as in conlleval.
    """

    prefixes: str
    labels: Sequence[str]
    start: Floats
    moves: Floats
    end: Floats

    @classmethod
    def free(cls, scheme: Literal["IO", "BIO", "BIOES"], labels: Sequence[str]) -> "Chain":
        """Allow every path, so that each word takes its own best state."""
        n = 1 + len(_PREFIXES[scheme]) * len(labels)
        return cls(_PREFIXES[scheme], labels, np.zeros(n), np.zeros((n, n)), np.zeros(n))

    def constrained(self) -> "Chain":
        """Forbid the paths that BIO or BIOES does not allow."""
        inner = np.isin(self._prefix, ["I", "E"]) & ("B" in self.prefixes)
        unfinished = np.isin(self._prefix, ["B", "I"]) & ("E" in self.prefixes)
        illegal = (unfinished[:, None] | inner) & ~self._continues
        return replace(
            self,
            start=np.where(inner, -np.inf, self.start),
            moves=np.where(illegal, -np.inf, self.moves),
            end=np.where(unfinished, -np.inf, self.end),
        )

    @property
    def n_states(self) -> int:
        return len(self.start)

    def targets(self, sentences: Iterable[Sentence]) -> NDArray[np.int64]:
        """Give the state of every word (n_words,). Spans of other labels count as O."""
        rows = [self.states(sentence.spans, len(sentence.words)) for sentence in sentences]
        return np.concatenate([np.empty(0, np.int64), *rows])

    def states(self, spans: Iterable[Span], n_words: int) -> NDArray[np.int64]:
        states = np.zeros(n_words, np.int64)
        for start, end, label in flatten(s for s in spans if (s.label, "I") in self._state):
            inside = self._state[label, "I"]
            states[start:end] = inside
            states[end - 1] = self._state.get((label, "E"), inside)
            states[start] = self._state.get((label, "B"), inside)
            if end - start == 1:
                states[start] = self._state.get((label, "S"), states[start])
        return states

    def best_spans(self, emissions: Floats) -> list[Span]:
        """Decode log-scores (n_words, n_states) by Viterbi."""
        if not len(emissions):
            return []
        best, sources = self.start + emissions[0], []
        for row in emissions[1:]:
            options = best[:, None] + self.moves
            sources.append(options.argmax(0))
            best = options.max(0) + row
        path = [int((best + self.end).argmax())]
        for source in reversed(sources):
            path.append(int(source[path[-1]]))
        path.reverse()

        spans: list[Span] = []
        for position, state in enumerate(path):
            if position and self._continues[path[position - 1], state]:
                spans[-1] = spans[-1]._replace(end=position + 1)
            elif state:
                spans.append(Span(position, position + 1, self.labels[self._label[state]]))
        return spans

    def probabilities(self, emissions: Floats, spans: Sequence[Span]) -> list[float]:
        """Give each span's share of the weight of all paths, by forward-backward."""
        if not spans:
            return []
        # The floor keeps a path alive where the constraints forbid every likely one.
        weights = np.exp((emissions - emissions.max(1, keepdims=True)).clip(min=-60))
        moves, joins, breaks = self._move_weights
        n_words = len(weights)

        forward, ahead = np.empty_like(weights), np.exp(self.start)
        for position in range(n_words):
            weights[position] /= ahead @ weights[position]
            forward[position] = ahead * weights[position]
            ahead = forward[position] @ moves
        last = np.exp(self.end) / (forward[-1] @ np.exp(self.end))
        backward, behind = np.empty_like(weights), last
        for position in reversed(range(n_words)):
            backward[position] = weights[position] * behind
            behind = moves @ backward[position]

        shares = []
        for start, end, label in spans:
            index = self.labels.index(label) if label in self.labels else -2
            mass = forward[start - 1] @ breaks if start else np.exp(self.start)
            mass = mass * weights[start] * (self._label == index)
            for position in range(start + 1, end):
                mass = mass @ joins * weights[position]
            shares.append(min(float(mass @ (breaks @ backward[end] if end < n_words else last)), 1))
        return shares

    @cached_property
    def _prefix(self) -> NDArray[np.str_]:
        return np.array(["O", *self.prefixes * len(self.labels)])

    @cached_property
    def _label(self) -> NDArray[np.int64]:
        return np.append(-1, np.arange(len(self.labels)).repeat(len(self.prefixes)))

    @cached_property
    def _state(self) -> dict[tuple[str, str], int]:
        pairs = ((label, prefix) for label in self.labels for prefix in self.prefixes)
        return {pair: state for state, pair in enumerate(pairs, start=1)}

    @cached_property
    def _continues(self) -> NDArray[np.bool_]:
        """Whether the column's state extends the entity of the row's."""
        extends = np.isin(self._prefix, ["B", "I"])[:, None] & np.isin(self._prefix, ["I", "E"])
        return np.asarray(extends & (self._label[:, None] == self._label))

    @cached_property
    def _move_weights(self) -> tuple[Floats, Floats, Floats]:
        moves = np.exp(self.moves)
        return moves, moves * self._continues, moves * ~self._continues
