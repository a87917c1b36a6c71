"""The episode files of Hou et al. (2020): `{domain: [episode, ...]}`, in either layout."""

import json
from pathlib import Path
from typing import Any

from hardshot.corpus.sentence import Sentence
from hardshot.corpus.tags import spans_from_tags
from hardshot.episodes.episode import Episode
from hardshot.errors import HardshotError
from hardshot.files import read_text
from hardshot.settings import unknown


def read_published(path: Path, domain: str, shots: int) -> list[Episode]:
    try:
        domains = json.loads(read_text(path))
    except json.JSONDecodeError as error:
        raise HardshotError(f"{path}:{error.lineno}: not valid JSON: {error.msg}.") from None
    if not isinstance(domains, dict) or not all(isinstance(v, list) for v in domains.values()):
        raise HardshotError(f"{path}: expected {{domain: [episode, ...]}}.")
    if domain not in domains:
        raise HardshotError(f"{path}: {unknown('domain', domain, domains)}")

    episodes = []
    for number, episode in enumerate(domains[domain]):
        try:
            query = episode["query" if "query" in episode else "batch"]
            support = _sentences(episode["support"])
            episodes.append(Episode(domain, shots, number, support, _sentences(query)))
        except (KeyError, TypeError, ValueError, AttributeError):
            raise HardshotError(
                f"{path}: episode {number + 1} of {domain} is malformed. It needs `support` and "
                "`query` (or `batch`), each with `seq_ins` and a tag for each word in `seq_outs`."
            ) from None
    return episodes


def _sentences(part: dict[str, Any]) -> tuple[Sentence, ...]:
    pairs = list(zip(part["seq_ins"], part["seq_outs"], strict=True))
    if any(len(words) != len(tags) for words, tags in pairs):
        raise ValueError
    return tuple(Sentence.from_words(words, spans_from_tags(tags)) for words, tags in pairs)
