"""Snips' 2017 benchmark (Coucke et al., 2018; CC0), by intent and not in episodes."""

import json
from pathlib import Path

from hardshot import Example
from hardshot.corpus.catalogue import CorpusFile
from hardshot.corpus.download import fetch
from hardshot.corpus.example import example_of
from hardshot.experiment import layout

_URL = (
    "https://raw.githubusercontent.com/sonos/nlu-benchmark/"
    "b86ac7f1577868c42158d0dec77db50956046696/2017-06-custom-intent-engines"
)
# The sha256 of each intent's training file, and of its validation file.
_CHECKSUMS = {
    "AddToPlaylist": (
        "fee1b4645352e70ed8a40f1f87c3b53fc3bf75f8ebc82252a22b82c107e75b01",
        "14cc9ee49ae477b1452632a6e835498cf4c32da397b16967c82abb3e50403e83",
    ),
    "BookRestaurant": (
        "7677e82cd6e9a8191f0a4502568c786278c984900b4796d3628e46f1abf73ef4",
        "4f7258ccc768b777b2eb8916532db9aa50dbd058ddf1ffb0dc59218963e7442a",
    ),
    "GetWeather": (
        "86f414b2ad8a993134d85d16e25e5d337beae47cef993c0af2a5f440405c60f6",
        "60c095e193655d6ca92be220fed3926ca25e18cd70c85664145efe25d80993af",
    ),
    "PlayMusic": (
        "901ddbe9781d1fdb8196e789c543f80df3d29ca6e237da64947905adcc0312e4",
        "922212775e26259d5bffeaf79b6048d070ca017d229df00b2cc9800f71c75d20",
    ),
    "RateBook": (
        "bb43e4b74134300d5766f6b420d0357a63402987a225f6dc92c806c9c040ce04",
        "c1f8b4114da0bb5e8afd78a8062766e18b2eabb0e717539598db01b09d04619b",
    ),
    "SearchCreativeWork": (
        "87b3432de48c71c205aa5238b41d9e3f2d70bdfcd0bea2427544fb9e4bd5e5bb",
        "8a5e830eddb185d3e4a9d27ded140a145d04766bdce0e58834676ede32d13e77",
    ),
    "SearchScreeningEvent": (
        "5447e9440c02e2fb08c3ae16b9f58a4d1332b4bc77fd34691402b02aa4399765",
        "81e1445713e03c7c3e615353c5f3fee05f369fe9834100b9b9735900a96b9498",
    ),
}
INTENTS = tuple(_CHECKSUMS)


def training(intent: str) -> list[Example]:
    return _read(_fetched(intent, f"train_{intent}_full.json", _CHECKSUMS[intent][0]))


def validation(intent: str) -> list[Example]:
    return _read(_fetched(intent, f"validate_{intent}.json", _CHECKSUMS[intent][1]))


def _fetched(intent: str, name: str, sha256: str) -> Path:
    url = f"{_URL}/{intent}/{name}"
    file = CorpusFile(path=f"snips/{name}", domain=intent, url=url, sha256=sha256)
    return fetch(file, layout.SCRATCH / "downloads")


def _read(path: Path) -> list[Example]:
    # One training file has an emoji written as two surrogates.
    text = path.read_bytes().decode(errors="surrogatepass").encode("utf-16", "surrogatepass")
    (utterances,) = json.loads(text.decode("utf-16")).values()
    examples = []
    for utterance in utterances:
        text, marks = "", []
        for chunk in utterance["data"]:
            start = len(text) + len(chunk["text"]) - len(chunk["text"].lstrip())
            text += chunk["text"]
            if "entity" in chunk:
                marks.append((start, len(text.rstrip()), chunk["entity"]))
        examples.append(example_of(text, marks))
    return examples
