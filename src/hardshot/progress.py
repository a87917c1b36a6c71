"""Progress and notices, on standard error."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")


def say(message: str) -> None:
    tqdm.write(message, file=sys.stderr)


@cache
def say_once(message: str) -> None:
    say(message)


def track(items: Sequence[T], label: str, *, done: int = 0) -> Iterator[T]:
    """Iterate under a progress bar, which redraws seldom when it goes to a log."""
    interval = 0.2 if sys.stderr.isatty() else 30
    bar: Iterable[T] = tqdm(
        items,
        desc=label,
        initial=done,
        total=done + len(items),
        mininterval=interval,
        maxinterval=2 * interval + 10,
        disable=not items,
    )
    yield from bar


def forecast(work: str, seconds: float, disk_bytes: float) -> None:
    """State what a long stage is about to cost."""
    minutes = seconds / 60
    if minutes < 1.5:
        time = f"{max(seconds, 1):.0f} s"
    else:
        time = f"{minutes:.0f} min" if minutes < 120 else f"{minutes / 60:.1f} h"
    say(f"{work}: expect about {time} and {size(disk_bytes)} of disk.")


def size(n_bytes: float) -> str:
    return str(tqdm.format_sizeof(n_bytes, "B"))
