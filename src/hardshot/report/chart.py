"""The bar chart of clean against attacked F1."""

import io

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure

from hardshot.report.tables import Group

_COLOURS = {
    "clean": "#0072b2",
    "attacked": "#d55e00",
    "attacked-query": "#e69f00",
    "context": "#cc79a7",
    "random": "#999999",
}


@rc_context({"svg.hashsalt": "hardshot", "text.parse_math": False, "font.size": 10})
def clean_against_attacked(group: Group) -> str:
    """Draw each method's F1 under each condition, with its interval, as SVG."""
    figure = Figure(figsize=(max(8, 1.5 * len(group.methods)), 3.4), layout="constrained")
    axes = figure.subplots()
    places, width = np.arange(len(group.methods)), 0.8 / len(group.conditions)
    for index, condition in enumerate(group.conditions):
        cells = [conditions[condition] for conditions in group.methods.values()]
        f1, low, high = (np.array([c[key] for c in cells]) for key in ("f1", "f1_low", "f1_high"))
        x = places - 0.4 + (index + 0.5) * width
        axes.bar(x, f1, width * 0.92, color=_COLOURS[condition], label=condition)
        axes.vlines(x, low, high, color="#222222", linewidth=1)
    pools = {name: next(iter(cells.values()))["pool"] for name, cells in group.methods.items()}
    axes.set_xticks(places, [f"{name}\n{pool} pool" for name, pool in pools.items()])
    axes.set(ylabel="F1", ylim=(0, 100), axisbelow=True)
    axes.grid(axis="y", color="#e5e5e5")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper center", ncols=len(group.conditions), frameon=False)
    image = io.StringIO()
    figure.savefig(image, format="svg", metadata={"Date": None, "Creator": None})
    return image.getvalue()
