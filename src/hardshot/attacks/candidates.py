"""Substitutes from a masked language model that reads the unmasked sentence (Li et al., 2020)."""

import heapq
from collections.abc import Sequence

import torch
from torch import Tensor

from hardshot.corpus.sentence import Words
from hardshot.hub import locate
from hardshot.nn.device import Runtime
from hardshot.nn.encoder import Encoder
from hardshot.nn.masked import load_masked_lm
from hardshot.nn.pieces import PieceTable
from hardshot.nn.spelling import Speller, is_replaceable, match_case

_MOST_PIECES = 12
_CHOICES_PER_PIECE = 4
_MOST_COMBINATIONS = 24
# The model reads this many words on either side of the word to replace, or more.
_CONTEXT_WORDS = 16


class MaskedLM:
    def __init__(self, model: str, runtime: Runtime, n_candidates: int) -> None:
        loaded = load_masked_lm(model)
        self.encoder = Encoder(loaded, PieceTable(locate(model)), runtime).freeze()
        self.table, self.n_candidates = self.encoder.table, n_candidates
        self._spell = Speller(self.table).word

    def propose(self, words: Words, positions: Sequence[int]) -> dict[int, list[str]]:
        """Give the substitutes for each position, likeliest first."""
        self.table.learn(words)
        blocks: dict[int, list[int]] = {}
        for position in positions:
            blocks.setdefault(position // (4 * _CONTEXT_WORDS), []).append(position)
        found: dict[int, list[str]] = {}
        for block in blocks.values():
            first = max(block[0] - _CONTEXT_WORDS, 0)
            window = words[first : block[-1] + _CONTEXT_WORDS + 1]
            pieces = [self.table.of(word)[:_MOST_PIECES] for word in window]
            ids = [piece for word in pieces for piece in word][: self.encoder.layout.width - 2]
            logits = self._log_probabilities([ids])[0]
            for position in block:
                start = sum(map(len, pieces[: position - first]))
                rows = logits[start : start + len(self.table.of(words[position]))]
                found[position] = self._substitutes(words[position], rows)
        return found

    def _substitutes(self, word: str, rows: Tensor) -> list[str]:
        """Take the model's log-probabilities at a word's pieces: (n_pieces, vocabulary)."""
        if len(rows) != len(self.table.of(word)) or len(rows) > _MOST_PIECES:
            return []
        # A whole word that fits the first piece's place can stand for a word of any length.
        top = rows[0].topk(min(self.n_candidates, rows.shape[1])).indices.tolist()
        spellings = [self._spell((piece,)) for piece in top]
        if len(rows) > 1:
            spellings = self._combinations(rows) + spellings
        usable = (
            match_case(each, word)
            for each in spellings
            if is_replaceable(each)
            and each.casefold() != word.casefold()
            and each.isascii() >= word.isascii()
        )
        return list(dict.fromkeys(usable))[: self.n_candidates]

    def _combinations(self, rows: Tensor) -> list[str]:
        """Join likely pieces in a beam, never all K^n of them, and rank them by perplexity."""
        beam: list[tuple[float, tuple[int, ...]]] = [(0.0, ())]
        for scores, pieces in zip(
            *(t.tolist() for t in rows.topk(_CHOICES_PER_PIECE)), strict=True
        ):
            longer = (
                (so_far + score, (*start, piece))
                for so_far, start in beam
                for score, piece in zip(scores, pieces, strict=True)
            )
            beam = heapq.nlargest(_MOST_COMBINATIONS, (b for b in longer if self._spell(b[1])))
        if not (joined := [list(ids) for _, ids in beam]):
            return []
        fits = self._log_probabilities(joined).gather(2, torch.tensor(joined)[..., None])
        order = fits.sum((1, 2)).argsort(descending=True, stable=True).tolist()
        return [self._spell(beam[index][1]) for index in order]

    @torch.no_grad()
    def _log_probabilities(self, sequences: list[list[int]]) -> Tensor:
        """Read sequences of one length: (n_sequences, n_pieces, vocabulary), on the CPU."""
        opening, runtime = self.table.opening, self.encoder.runtime
        ids = torch.tensor([[*opening, *each, *self.table.closing] for each in sequences])
        with runtime.autocast():
            logits: Tensor = self.encoder.model(input_ids=ids.to(runtime.device)).logits
        inner = logits[:, len(opening) : len(opening) + len(sequences[0])]
        return inner.float().log_softmax(-1).cpu()
