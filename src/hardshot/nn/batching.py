"""Laying sequences of word pieces out in windows, and windows in buckets of like length."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

Ints = NDArray[np.int64]


class Pieces(NamedTuple):
    """Piece ids, and the positions among them whose vectors are wanted."""

    ids: Ints
    wanted: Ints


class Bucket(NamedTuple):
    """`ids` and `mask` are (n_windows, width); `wanted` indexes them once flattened."""

    ids: Tensor
    mask: Tensor
    wanted: Tensor


@dataclass(frozen=True)
class Batch:
    """Buckets, and the `order` (n_words,) that puts their words back in the input's order."""

    buckets: list[Bucket]
    order: Tensor
    lengths: list[int]


@dataclass(frozen=True)
class Layout:
    """How an encoder wants its input.

    `width` is the most pieces in a window, special ones included, and `budget` the most in a
    bucket. A further bucket costs as much as `overhead` pieces of padding.
    """

    opening: Sequence[int]
    closing: Sequence[int]
    padding: int
    width: int
    budget: int
    overhead: int

    def batch(self, sequences: Sequence[Pieces], leads: Sequence[Ints] = ()) -> Batch:
        """A sequence's lead, such as a question, stands ahead of it in each of its windows."""
        openings = [np.r_[self.opening, lead] for lead in leads]
        pairs = zip(sequences, openings or [self.opening] * len(sequences), strict=True)
        windows = [window for pair in pairs for window in self._windows(*pair)]
        groups = group_by_length([len(w.ids) for w in windows], self.budget, self.overhead)
        ends = np.cumsum([len(window.wanted) for window in windows])
        places = [
            np.arange(ends[i] - len(windows[i].wanted), ends[i]) for group in groups for i in group
        ]
        order = np.argsort(np.concatenate(places)) if places else np.empty(0, np.int64)
        return Batch(
            [self._pad([windows[index] for index in group]) for group in groups],
            torch.from_numpy(order),
            [len(sequence.wanted) for sequence in sequences],
        )

    def _windows(self, sequence: Pieces, opening: Sequence[int] | Ints) -> list[Pieces]:
        """Cover a sequence with overlapping windows. A word is read where it is most central."""
        room = self.width - len(opening) - len(self.closing)
        last = max(len(sequence.ids) - room, 0)
        starts = np.array([*range(0, last, room - room // 4), last])
        handovers = np.searchsorted(sequence.wanted, (starts[:-1] + starts[1:] + room) // 2)
        return [
            Pieces(
                np.r_[opening, sequence.ids[start : start + room], self.closing],
                wanted - start + len(opening),
            )
            for start, wanted in zip(starts, np.split(sequence.wanted, handovers), strict=True)
            if len(wanted)
        ]

    def _pad(self, windows: Sequence[Pieces]) -> Bucket:
        lengths = np.array([len(window.ids) for window in windows])
        width = lengths.max()
        mask = np.arange(width) < lengths[:, None]
        ids = np.full(mask.shape, self.padding, np.int64)
        ids[mask] = np.concatenate([window.ids for window in windows])
        wanted = np.concatenate([row * width + each.wanted for row, each in enumerate(windows)])
        return Bucket(*map(torch.from_numpy, (ids, mask.astype(np.int64), wanted)))


def group_by_length(lengths: Sequence[int], budget: int, overhead: int) -> list[list[int]]:
    """Group indices so that padded pieces, plus `overhead` for each group, are fewest."""
    by_length: dict[int, list[int]] = {}
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        by_length.setdefault(lengths[index], []).append(index)
    widths = list(by_length)
    before = np.cumsum([0, *map(len, by_length.values())])

    # cost[n] is that of the best grouping of the n shortest widths.
    cost, first = np.zeros(len(widths) + 1), [0]
    for end, width in enumerate(widths, start=1):
        options = cost[:end] + (before[end] - before[:end]) * width + overhead
        first.append(int(options.argmin()))
        cost[end] = options.min()

    groups, end = [], len(widths)
    while end:
        members = [index for width in widths[first[end] : end] for index in by_length[width]]
        size = max(budget // widths[end - 1], 1)
        groups += [members[start : start + size] for start in range(0, len(members), size)]
        end = first[end]
    return groups
