"""Figures of an adapted encoder's inside, clean beside attacked."""

from collections.abc import Sequence

import numpy as np
from matplotlib import colormaps
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import NDArray
from sklearn.manifold import TSNE

from hardshot.corpus.parquet import Row
from hardshot.report.figure import CONDITION_COLOURS, drawn

_KINDS = ("mentions", "prototypes")
# t-SNE says nothing about fewer points than this.
FEWEST_POINTS = 6


def count_points(probes: Sequence[Row]) -> int:
    return sum(len(probe[kind]) for probe in probes for kind in _KINDS)


@drawn
def mention_map(probes: Sequence[Row]) -> Figure:
    """Draw each condition's mentions and prototypes, from one t-SNE of them all."""
    points = [(probe, kind, point) for probe in probes for kind in _KINDS for point in probe[kind]]
    places = _embed(np.array([point["vector"] for *_, point in points]))
    labels = sorted({point["label"] for *_, point in points})
    # The strong shades come first, then the pale ones.
    colours = {k: colormaps["tab20"]((2 * n + n // 10) % 20) for n, k in enumerate(labels)}

    figure = Figure(figsize=(9, max(3.4, 0.2 * len(labels) + 0.4)))
    panels = figure.subplots(1, len(probes), sharex=True, sharey=True, squeeze=False)[0]
    for axes, probe in zip(panels, probes, strict=True):
        for kind, marker, area, edge in (("mentions", "o", 16, 0), ("prototypes", "*", 150, 0.6)):
            own = [n for n, (of, role, _) in enumerate(points) if of is probe and role == kind]
            shades = [colours[points[n][2]["label"]] for n in own]
            x, y = places[own].T
            axes.scatter(x, y, area, marker=marker, color=shades, edgecolors="k", linewidths=edge)
        axes.set(title=probe["condition"], xticks=[], yticks=[])
        axes.spines[:].set(visible=True, color="#cccccc")
    handles = [Line2D([], [], marker="o", linestyle="", color=colours[k]) for k in labels]
    figure.legend(handles, labels, loc="outside right upper")
    return figure


@drawn
def attention_maps(probes: Sequence[Row]) -> Figure:
    """Draw one sentence's attention under each condition, with the swapped words in colour."""
    figure = Figure(figsize=(9, 4), layout="compressed")
    panels = figure.subplots(1, len(probes), squeeze=False)[0]
    most = max(np.max(probe["attention"]) for probe in probes)
    for axes, probe in zip(panels, probes, strict=True):
        words = probe["words"]
        image = axes.imshow(probe["attention"], "Blues", vmin=0, vmax=most, interpolation="none")
        axes.set_xticks(range(len(words)), words, rotation=55, ha="right", rotation_mode="anchor")
        axes.set_yticks(range(len(words)), words)
        axes.set_title(probe["condition"])
        for ticks in (axes.get_xticklabels(), axes.get_yticklabels()):
            for tick, word, clean in zip(ticks, words, probes[0]["words"], strict=True):
                if word != clean:
                    tick.set(color=CONDITION_COLOURS["attacked"], fontweight="bold")
    figure.colorbar(image, ax=list(panels), shrink=0.7)
    return figure


def _embed(vectors: NDArray[np.float64]) -> NDArray[np.float64]:
    perplexity = min(20, (len(vectors) - 1) / 3)
    tsne = TSNE(
        perplexity=perplexity, metric="cosine", method="exact", max_iter=500, random_state=0
    )
    places: NDArray[np.float64] = tsne.fit_transform(vectors).round(2)
    return places
