from hypothesis import strategies as st

from hardshot.corpus.sentence import Sentence, Span
from tiny import FILLER

LABELS = ["city", "day", "ship-date"]
words = st.sampled_from([*FILLER, "Oslo", "BERGEN", "é", "😀", "42", ".", "zzzzzz"])


@st.composite
def sentences(draw):
    """Sentences whose spans may nest, cross and repeat."""
    found = draw(st.lists(words, min_size=1, max_size=10))
    edges = st.lists(st.integers(0, len(found)), min_size=2, max_size=2, unique=True).map(sorted)
    spans = draw(st.lists(st.tuples(edges, st.sampled_from(LABELS)), max_size=3))
    return Sentence.from_words(found, [Span(*pair, label) for pair, label in spans])
