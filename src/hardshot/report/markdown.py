"""The docs' tables of recorded figures."""

from collections.abc import Sequence
from itertools import groupby

from hardshot.attacks.conditions import CONDITIONS
from hardshot.corpus.parquet import Row


def results_tables(results: Sequence[Row]) -> str:
    """Give a table for each benchmark. Rows are those of results.tsv, with their details."""
    ordered = sorted(results, key=lambda row: row["benchmark"])
    groups = groupby(ordered, lambda row: row["benchmark"])
    return "".join(f"\n### {name}\n\n{_table(list(rows))}" for name, rows in groups) + "\n"


def _table(results: Sequence[Row]) -> str:
    rows: dict[tuple[str, ...], dict[str, str]] = {}
    for result in results:
        setting = {
            "Target": result["target"],
            "K": result["shots"],
            "Encoder": result["encoder"].rpartition("/")[2],
            "Episodes x seeds": f"{result['episodes']} x {result['seeds']}",
            "Source / support / query": " / ".join(
                f"{float(result[f'{part}_sentences']):.0f}"
                for part in ("source", "support", "query")
            ),
            "Method": result["method"],
        }
        row = rows.setdefault((*setting.values(), result["preset"]), dict(setting))
        f1, low, high = (float(result[key]) for key in ("f1", "f1_low", "f1_high"))
        row[result["condition"]] = f"{f1:.1f} ({low:.0f}-{high:.0f})"
        if result["condition"] == "clean" and result["inner_recall"]:
            recalls = (float(result[key]) for key in ("inner_recall", "outer_recall"))
            row["Inner / outer recall"] = " / ".join(f"{recall:.1f}" for recall in recalls)
    used = {column for row in rows.values() for column in row}
    columns = [each for each in (*setting, *CONDITIONS, "Inner / outer recall") if each in used]
    cells = ([rows[key].get(c, "").replace("|", r"\|") for c in columns] for key in sorted(rows))
    return "".join(f"| {' | '.join(line)} |\n" for line in [columns, ["-"] * len(columns), *cells])
