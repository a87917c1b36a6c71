"""Comparing the figures of two commits or experiments."""

import subprocess
from typing import NamedTuple

from hardshot.episodes.settings import shots_name
from hardshot.errors import HardshotError
from hardshot.experiment import layout
from hardshot.files import read_text
from hardshot.report.sheet import Sheet
from hardshot.scoring.paired import paired_test
from hardshot.scoring.samples import Place, Samples

_NAMED_AT_MOST = 3


class Comparison(NamedTuple):
    """`refusal` says which figures could not be compared, if any."""

    table: Sheet
    notes: list[str]
    refusal: str | None


def compare_revisions(before: str, after: str | None) -> Comparison:
    """Compare each figure that both sides have. With no `after`, that side is the workspace."""
    old, new = _samples_at(before), _samples_at(after)
    shared = [place for place in new.cells if place in old.cells]
    alike = [p for p in shared if old.cells[p].episodes_hash == new.cells[p].episodes_hash]
    rows = []
    for place in alike:
        test = paired_test(old.cells[place], new.cells[place], new.settings)
        interval = f"{test.low:+.1f} to {test.high:+.1f}"
        figures = test.before, test.after, test.change
        rows.append((_cell(place), place.method, place.condition, *figures, interval, test.verdict))
    columns = "target", "method", "condition", "before", "after", "change", "interval", "verdict"

    notes = []
    if alike:
        units = " or ".join(sorted({new.cells[place].unit for place in alike}))
        notes.append(
            f"F1 at {before} and at {after or 'the workspace'}. Intervals are "
            f"{100 * new.settings.confidence:g}%, from a paired bootstrap over {units} and seeds, "
            "and are not corrected for the number of rows."
        )
    if any(len(side.cells[place].seeds) == 1 for side in (old, new) for place in alike):
        notes.append("With one seed, training noise is not counted. Add more to run.seeds.")
    if lone := [place for place in {**old.cells, **new.cells} if place not in shared]:
        notes.append(f"On one side only: {_listed(lone)}.")

    refusal = None
    if not shared:
        refusal = "The two sides share no target, shots, method and condition."
    elif unlike := [place for place in shared if place not in alike]:
        refusal = (
            f"Refused to compare {_listed(unlike)}: the two sides were scored on different "
            "episodes. Give both the same data, and the same `episodes` and `attack` settings."
        )
    return Comparison(Sheet(columns, rows), notes, refusal)


def _samples_at(revision: str | None) -> Samples:
    if revision is None:
        return Samples.parse(read_text(layout.COUNTS), layout.COUNTS)
    text = _git("show", f"{_commit_of(revision)}:./{layout.COUNTS.as_posix()}")
    if text is None:
        raise HardshotError(f"{revision} has no {layout.COUNTS}. Commit it after `dvc repro`.")
    return Samples.parse(text, f"{layout.COUNTS} at {revision}")


def _commit_of(revision: str) -> str:
    if commit := _git("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}"):
        return commit
    # DVC keeps an experiment at refs/exps/<its base commit, split after two digits>/<name>.
    references = _git("for-each-ref", "--format=%(objectname) %(refname)", "refs/exps/??/*/*")
    lines = (references or "").splitlines()
    found = [line.split()[0] for line in lines if line.rpartition("/")[2] == revision]
    if len(found) > 1:
        raise HardshotError(f"Several experiments are named '{revision}'. Give one's commit.")
    if not found:
        raise HardshotError(
            f"'{revision}' is neither a commit nor an experiment. See `git log` and `dvc exp list`."
        )
    return found[0]


def _git(*arguments: str) -> str | None:
    done = subprocess.run(["git", *arguments], capture_output=True, encoding="utf-8")
    return None if done.returncode else done.stdout.strip()


def _cell(place: Place) -> str:
    return f"{place.target} {shots_name(place.shots)}-shot"


def _listed(places: list[Place]) -> str:
    named = ", ".join(f"{_cell(p)} {p.method} {p.condition}" for p in places[:_NAMED_AT_MOST])
    more = len(places) - _NAMED_AT_MOST
    return f"{named} and {more} more" if more > 0 else named
