import pytest

from hardshot import Tagger
from hardshot.tagging import recipes
from tiny import markup, toy_sentences


@pytest.fixture(scope="session")
def examples():
    return list(map(markup, toy_sentences("trip", 30)))


@pytest.fixture(scope="session")
def tagger(examples, tiny_model):
    return Tagger.fit(examples, encoder=tiny_model)


@pytest.fixture(scope="session")
def folder(tagger, tmp_path_factory):
    tagger.save(folder := tmp_path_factory.mktemp("tagger"))
    return folder


@pytest.fixture
def few_steps(monkeypatch):
    monkeypatch.setattr(recipes, "n_steps", lambda n: 12)
