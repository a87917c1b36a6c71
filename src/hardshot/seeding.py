"""Hashes and seeds that are the same in every process."""

import hashlib
import json
import random
from pathlib import Path


def digest(*parts: object) -> str:
    """Hash values that JSON can hold to 16 hex digits."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


def file_sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def folder_digest(folder: Path) -> str:
    """Hash the names and contents of the files in a folder, hidden ones aside."""
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return digest(
        {
            name: file_sha256(path)
            for name, path in files.items()
            if path.is_file() and "/." not in f"/{name}"
        }
    )


def derive_seed(*parts: object) -> int:
    """Give a unit of work its own seed, so that order, workers and resumes change nothing."""
    return int(digest(*parts), 16) >> 1


def seeded(*parts: object) -> random.Random:
    return random.Random(derive_seed(*parts))
