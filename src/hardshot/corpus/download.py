"""Fetching a catalogue's file: from the mirror if it is there, and otherwise from its URL."""

import os
from pathlib import Path

import pooch
import requests

from hardshot.corpus.catalogue import CorpusFile, checked
from hardshot.errors import HardshotError

MIRROR = "HARDSHOT_MIRROR"


def fetch(file: CorpusFile, cache: Path) -> Path:
    """Give the path of a copy that has the catalogue's checksum."""
    if file.url is None:
        return checked(Path(file.path), file.sha256)
    if mirror := os.environ.get(MIRROR):
        if not Path(mirror).is_dir():
            raise HardshotError(f"{MIRROR} is '{mirror}', which is no folder. Correct or unset it.")
        if (Path(mirror) / file.path).is_file():
            return checked(Path(mirror) / file.path, file.sha256)
    pooch.get_logger().setLevel("WARNING")
    try:
        return Path(pooch.retrieve(file.url, file.sha256, fname=file.sha256, path=cache))
    except requests.RequestException as error:
        cause = f"HTTP {error.response.status_code}" if error.response is not None else "no answer"
        raise HardshotError(
            f"Cannot download {file.url} ({cause}). Check the network, or put the file at "
            f"{file.path} in a folder and set {MIRROR} to that folder."
        ) from None
    except ValueError:
        raise HardshotError(
            f"Wrong checksum: {file.url} does not have the sha256 {file.sha256}. "
            "Try again; if the file has really changed, update the catalogue."
        ) from None
