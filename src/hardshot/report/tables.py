"""Arranging cells as tables of methods by condition."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from hardshot.corpus.parquet import Row
from hardshot.episodes.settings import shots_name


@dataclass
class Group:
    """The cells of one target at one number of shots, by method and then by condition."""

    target: str
    shots: int
    methods: dict[str, dict[str, Row]] = field(default_factory=dict)

    @property
    def first(self) -> Row:
        return next(iter(next(iter(self.methods.values())).values()))

    @property
    def conditions(self) -> list[str]:
        return list(next(iter(self.methods.values())))

    @property
    def title(self) -> str:
        return f"{self.target}, {shots_name(self.shots)}-shot"

    @property
    def slug(self) -> str:
        return self.title.replace(", ", "-")

    @property
    def protocol(self) -> str:
        cell = self.first
        return (
            f"Mean F1 over {cell['episodes']} episode(s) and {cell['seeds']} seed(s). Sentences: "
            f"{cell['source_sentences']} in the source, {cell['support_sentences']:.1f} in a "
            f"support, and {cell['query_sentences']:.0f} scored in a query."
        )


def group_cells(cells: Iterable[Row]) -> list[Group]:
    groups: dict[tuple[str, int], Group] = {}
    for cell in cells:
        key = cell["target"], cell["shots"]
        methods = groups.setdefault(key, Group(*key)).methods
        methods.setdefault(cell["method"], {})[cell["condition"]] = cell
    return list(groups.values())


def f1_text(cell: Row) -> str:
    return f"{cell['f1']:.1f}" + (f" ± {cell['f1_sd']:.1f}" if cell["seeds"] > 1 else "")
