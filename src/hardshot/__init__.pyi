from hardshot.corpus.example import Entity, Example
from hardshot.errors import HardshotError
from hardshot.formats.read import read
from hardshot.tagging.tagger import Tagger

__all__ = ["Entity", "Example", "HardshotError", "Tagger", "read"]
