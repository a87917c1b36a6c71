from pathlib import Path

import pytest

from hardshot.corpus.catalogue import read_catalogue
from hardshot.corpus.inline import parse_inline
from hardshot.episodes.episode import Episode, EpisodeSet
from hardshot.episodes.settings import EpisodeSettings
from hardshot.episodes.whole import supports, with_test_set
from hardshot.errors import HardshotError
from hardshot.experiment import layout
from hardshot.experiment.download import DownloadJob, download
from hardshot.experiment.episodes import EpisodesJob, episodes
from hardshot.experiment.params import read_params
from workspace import PROJECT


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("\n\n", "holds no labelled text"),
        ("[a](city)\n[b](City)", ":2: the types 'city' and 'City' differ only"),
    ],
)
def test_a_bad_corpus_leaves_no_artifact(tmp_path, monkeypatch, content, message):
    monkeypatch.chdir(tmp_path)
    Path("mine.txt").write_text(content)
    files = [{"path": "mine.txt", "domain": "d", "format": "inline"}]
    with pytest.raises(HardshotError, match=message):
        download(DownloadJob(corpora={"mine": {"files": files}}))
    assert not list(Path("data").iterdir())


def test_a_published_fold(mirror, tmp_path, monkeypatch):
    monkeypatch.setenv("HARDSHOT_MIRROR", str(mirror))
    monkeypatch.chdir(tmp_path)
    catalogue = read_catalogue(PROJECT / layout.CATALOGUE)
    download(DownloadJob(corpora={name: catalogue[name] for name in ("cross-dataset", "fewnerd")}))
    fold = read_params(PROJECT / layout.PARAMS).folds["News"].model_dump(exclude={"benchmark"})
    episodes(EpisodesJob(fold="News", shots=[1, 5], episodes={"ways": 5}, **fold))

    target, whole, validation = (
        EpisodeSet.read(layout.EPISODES / "News" / s) for s in ("target", "domain", "validation")
    )
    assert [(e.shots, e.number) for e in target.episodes] == [
        (shots, number) for shots in (1, 5) for number in range(15)
    ]
    assert [t.name for t in target.types] == ["location", "miscellaneous", "organization", "person"]
    assert len(whole.episodes) == 200 + 100
    assert {len(validation.types_of(episode)) for episode in validation.episodes} == {5}
    with pytest.raises(HardshotError, match=r"no published 3-shot episodes, only \[1, 5\]"):
        episodes(EpisodesJob(fold="News", shots=[3], episodes={}, **fold))


@pytest.mark.parametrize(("corpus", "pooled"), [("conll", (87, 259)), ("wnut", (216, 334))])
def test_pooled_supports_have_the_papers_size(mirror, tmp_path, monkeypatch, corpus, pooled):
    monkeypatch.setenv("HARDSHOT_MIRROR", str(mirror))
    monkeypatch.chdir(tmp_path)
    download(DownloadJob(corpora={corpus: read_catalogue(PROJECT / layout.CATALOGUE)[corpus]}))
    published = EpisodeSet.read(layout.CORPORA / corpus).episodes
    singly = supports("d", [], published, 5, EpisodeSettings(target="all"))
    (support,) = supports("d", [], published, 5, EpisodeSettings(pooled=True))
    assert len(singly) == 10
    assert (len(support), sum(len(sentence.spans) for sentence in support)) == pooled


def test_a_test_set_loses_the_supports_sentences_in_any_case():
    test = [parse_inline(f"to [Oslo](city) {number}") for number in range(20)]
    episode = Episode("d", 1, 0, (parse_inline("TO OSLO 3"),), ())
    whole = with_test_set(episode, test, EpisodeSettings(test_sentences="all")).query
    assert list(whole) == test[:3] + test[4:]
    few, more = (with_test_set(episode, test, EpisodeSettings(test_sentences=n)) for n in (5, 10))
    assert set(few.query) < set(more.query) < set(whole)
