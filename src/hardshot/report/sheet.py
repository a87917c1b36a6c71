"""A table, and its forms as CSV, LaTeX and Markdown. In each, text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

Cell = str | float | None

# A spreadsheet runs a cell that begins with one of these.
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_LATEX = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    # In braces, neither is read as an argument of the line break before it.
    | {"[": "{[}", "*": "{*}"}
    | {
        sign: f"\\text{name}{{}}"
        for sign, name in {
            "\\": "backslash",
            "~": "asciitilde",
            "^": "asciicircum",
            "<": "less",
            ">": "greater",
            "|": "bar",
        }.items()
    }
)


class Sheet(NamedTuple):
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    @property
    def numeric(self) -> list[bool]:
        columns = ([row[index] for row in self.rows] for index in range(len(self.columns)))
        return [not any(isinstance(cell, str) for cell in column) for column in columns]

    def texts(self, digits: int = 1) -> list[list[str]]:
        return [[_text(cell, digits) for cell in row] for row in self.rows]

    def csv(self) -> str:
        def safe(cell: Cell) -> str:
            return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else _text(cell, 4)

        text = io.StringIO()
        csv.writer(text).writerows(map(safe, row) for row in [self.columns, *self.rows])
        return text.getvalue()

    def latex(self) -> str:
        """Give a `tabular` that needs no package."""

        def line(cells: Iterable[str]) -> str:
            return " & ".join(" ".join(c.split()).translate(_LATEX) for c in cells) + r" \\"

        alignment = "".join("r" if numeric else "l" for numeric in self.numeric)
        lines = [
            *(rf"\begin{{tabular}}{{{alignment}}}", r"\hline", line(self.columns), r"\hline"),
            *map(line, self.texts(2)),
            *(r"\hline", r"\end{tabular}"),
        ]
        return "\n".join(lines) + "\n"

    def markdown(self) -> str:
        head, *body = ([markdown_text(c) for c in row] for row in [self.columns, *self.texts()])
        rule = ["-:" if numeric else "-" for numeric in self.numeric]
        return "".join(f"| {' | '.join(line)} |\n" for line in [head, rule, *body])


def markdown_text(text: str) -> str:
    """Keep text on one line, and keep it from opening markup, a link or a cell."""
    return re.sub(r"[\\`*_\[\]<>|&~#$@]|:(?=/)|(?<=www)\.", r"\\\g<0>", " ".join(text.split()))


def _text(cell: Cell, digits: int) -> str:
    return "" if cell is None else f"{cell:z.{digits}f}" if isinstance(cell, float) else str(cell)
