"""What the figures share: a style, colours, and SVG whose bytes depend on its content alone."""

import io
import warnings
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

from matplotlib import rc_context
from matplotlib.figure import Figure

P = ParamSpec("P")

CONDITION_COLOURS = {
    "clean": "#0072b2",
    "attacked": "#d55e00",
    "attacked-query": "#e69f00",
    "context": "#cc79a7",
    "random": "#999999",
}


def drawn(draw: Callable[P, Figure]) -> Callable[P, bytes]:
    """Turn a function that makes a figure into one that gives its SVG."""

    @wraps(draw)
    @rc_context(
        {
            "svg.hashsalt": "hardshot",
            "svg.fonttype": "none",
            "text.parse_math": False,
            "font.size": 9,
            "figure.constrained_layout.use": True,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.axisbelow": True,
            "grid.color": "#e5e5e5",
            "legend.frameon": False,
        }
    )
    def image(*args: P.args, **kwargs: P.kwargs) -> bytes:
        file = io.BytesIO()
        with warnings.catch_warnings():
            # The browser sets the text, with its own fonts.
            warnings.filterwarnings("ignore", "Glyph .* missing from font")
            metadata = {"Date": None, "Creator": None}
            draw(*args, **kwargs).savefig(file, format="svg", metadata=metadata)
        return file.getvalue()

    return image
