"""Reading text, and writing files and folders that are either whole or absent."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from hardshot.errors import HardshotError


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        raise HardshotError(f"{path} does not exist. Check the path and the folder.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise HardshotError(f"{path}:{line}: not UTF-8. Save the file as UTF-8.") from None


def read_versioned(path: Path, newest: int, mend: str = "Train it again.") -> dict[str, Any]:
    """Read a stored JSON object, unless its format is newer than `newest`."""
    try:
        card: dict[str, Any] = json.loads(read_text(path))
        too_new = card["format_version"] > newest
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise HardshotError(f"{path} is damaged ({error}). {mend}") from None
    if too_new:
        raise HardshotError(
            f"{path.parent} has format version {card['format_version']}, and this Hardshot reads "
            f"up to {newest}. Upgrade Hardshot."
        )
    return card


def write_text(path: Path, text: str) -> None:
    with staged(path) as partial:
        partial.write_text(text, encoding="utf-8", newline="\n")


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


@contextmanager
def staged(path: Path) -> Iterator[Path]:
    """Yield a temporary name for a file or folder, and rename it to `path` on success."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.partial")
    remove(partial)
    try:
        yield partial
        if partial.is_dir():
            remove(path)
        partial.replace(path)
    finally:
        remove(partial)
