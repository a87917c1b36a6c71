"""From a masked language model's pieces back to words that can stand in a sentence."""

from functools import cached_property, lru_cache

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from hardshot.nn.pieces import PieceTable


def is_content(word: str) -> bool:
    """Tell a word from punctuation, a stop word or a lone letter."""
    lone_letter = len(word) == 1 and word.isascii() and word.isalpha()
    return (
        any(map(str.isalnum, word)) and word.lower() not in ENGLISH_STOP_WORDS and not lone_letter
    )


def is_replaceable(word: str) -> bool:
    """Leave stop words, punctuation and clitics alone, and never put them in."""
    return word.isalnum() and is_content(word)


def match_case(word: str, model: str) -> str:
    if model.isupper() and len(model) > 1:
        return word.upper()
    return word.capitalize() if model[0].isupper() else word.lower()


class Speller:
    """Spells pieces behind an anchor word, where one that cannot begin a word joins on."""

    def __init__(self, table: PieceTable) -> None:
        self.tokenizer = table.tokenizer
        self.special = set(self.tokenizer.all_special_ids)
        self._anchor = self.tokenizer("a", add_special_tokens=False)["input_ids"]
        self.word = lru_cache(100_000)(self._word)

    def text(self, pieces: tuple[int, ...]) -> str:
        """Give the text of pieces, with a space in front if they begin a word."""
        return str(self.tokenizer.decode([*self._anchor, *pieces])).removeprefix("a")

    @cached_property
    def texts(self) -> list[str]:
        """The `text` of every piece in the vocabulary. A special one has none."""
        pieces = range(len(self.tokenizer))
        return ["" if piece in self.special else self.text((piece,)) for piece in pieces]

    def _word(self, pieces: tuple[int, ...]) -> str:
        """Give the one whole word that pieces spell, or else nothing."""
        text = self.text(pieces) if self.special.isdisjoint(pieces) else ""
        return text.strip() if text[:1].isspace() and len(text.split()) == 1 else ""
