"""What only a real encoder can show."""

import re

import pytest

from hardshot import HardshotError
from hardshot.corpus.inline import parse_inline
from hardshot.nn.encoder import Encoder
from hardshot.tagging import recipes
from hardshot.tagging.background import background
from workspace import PROJECT


def test_the_readmes_example_tags_rightly_and_invents_no_entity(runtime, capsys):
    try:
        Encoder.load(recipes.ENCODER, runtime)
    except HardshotError:
        pytest.skip(f"needs {recipes.ENCODER} from Hugging Face")
    code = re.search(r"(?s)```python\n(.*?)```", (PROJECT / "README.md").read_text("utf-8"))[1]
    exec(code, names := {})
    assert capsys.readouterr().out == "Bergen city\nSaturday day\n"
    assert names["tagger"].predict(["it was late", "I like apples"]) == [[], []]


def test_no_background_sentence_denies_what_the_examples_mark():
    def words(*examples):
        variants = background(list(map(parse_inline, examples)), rounds=1)
        return {word.lower() for variant in variants for word in variant.sentence.words}

    assert {"tired", "the"} <= words("to [Oslo](city)")
    kept = words("I feel [Tired](symptom) in the morning", "see [the Hague](city)")
    assert "the" in kept
    assert "tired" not in kept
