"""The catalogue: where each corpus comes from, whose it is, and on what terms."""

from pathlib import Path
from typing import Literal, Self

from pydantic import Field, PositiveInt, model_validator

from hardshot.choices import Format
from hardshot.corpus.options import ReadOptions
from hardshot.errors import HardshotError
from hardshot.seeding import file_sha256
from hardshot.settings import Settings, read_yaml, validated


class CorpusFile(ReadOptions):
    """A file to download (`path` is its place in a mirror) or, with no `url`, a local file.

    A file of sentences that gives `shots` is one published support set.
    """

    path: str
    domain: str
    format: Format | Literal["episodes"] | None = None  # type: ignore[assignment]
    shots: PositiveInt | None = None
    url: str | None = Field(None, pattern=r"^https?://")
    sha256: str | None = Field(None, pattern=r"^[0-9a-f]{64}$")

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.url and not self.sha256:
            raise ValueError("a file with a url needs its sha256.")
        if self.url and (Path(self.path).is_absolute() or ".." in Path(self.path).parts):
            raise ValueError("a file with a url needs a relative path without '..'.")
        if self.format == "episodes" and not self.shots:
            raise ValueError("a file of published episodes needs its shots.")
        return self


class TypeEntry(Settings):
    name: str | None = None
    description: str = ""


class CorpusEntry(Settings):
    credit: str = ""
    terms: str = ""
    files: tuple[CorpusFile, ...] = Field(min_length=1)
    types: dict[str, TypeEntry] = Field(default_factory=dict)


def read_catalogue(path: Path) -> dict[str, CorpusEntry]:
    entries = read_yaml(path)
    if not isinstance(entries, dict):
        raise HardshotError(f"{path}: expected a corpus's name, then its entry, for each corpus.")
    return {
        str(name): validated(CorpusEntry, entry, path, str(name)) for name, entry in entries.items()
    }


def checked(path: Path, sha256: str | None) -> Path:
    """Refuse a file that does not have the catalogue's checksum, where it gives one."""
    if sha256 and (found := file_sha256(path)) != sha256:
        raise HardshotError(
            f"Wrong checksum: {path} has the sha256 {found}, and the catalogue says {sha256}. "
            "Replace the file; if it has really changed, update the catalogue."
        )
    return path
