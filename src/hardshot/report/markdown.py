"""The docs' table of recorded figures."""

from collections.abc import Sequence

from hardshot.attacks.conditions import CONDITIONS
from hardshot.corpus.parquet import Row
from hardshot.scoring.counts import Counts
from hardshot.scoring.settings import EvaluateSettings
from hardshot.scoring.summary import summarise

_COLUMNS = ("target", "shots", "encoder", "method", "pool", "episodes", "seeds")


def results_table(results: Sequence[tuple[Row, Sequence[Sequence[Counts]]]]) -> str:
    """Take each row of results.tsv with its seeds' counts, from which its interval comes."""
    rows: dict[tuple[str, ...], dict[str, str]] = {}
    for result, seeds in results:
        figures = summarise(seeds, EvaluateSettings())
        names = (result[column].rpartition("/")[2].replace("|", r"\|") for column in _COLUMNS)
        rows.setdefault(tuple(names), {})[result["condition"]] = (
            f"{figures['f1']:.1f} ({figures['f1_low']:.1f} to {figures['f1_high']:.1f})"
        )
    lines = [
        [*map(str.capitalize, _COLUMNS), *CONDITIONS],
        ["-"] * (len(_COLUMNS) + len(CONDITIONS)),
        *([*key, *(rows[key].get(name, "") for name in CONDITIONS)] for key in sorted(rows)),
    ]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)
