"""The chart of `benchmarks.review`."""

from pathlib import Path

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

SHOWN = 0.3  # of the units
LINES = [("#8a8f98", ":"), ("#c77c11", "-."), ("#1f5fa8", "-"), ("#1b8a5a", "--"), ("#8b3fa8", "-")]


def draw(curves: dict[str, np.ndarray], target: tuple[float, float], path: Path) -> None:
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "review", "font.size": 10}):
        figure = Figure(figsize=(6.4, 4.0), layout="constrained")
        axes = figure.subplots()
        for (name, rows), (colour, style) in zip(curves.items(), LINES, strict=True):
            read = np.linspace(0, SHOWN * rows.shape[1], 121).astype(int)
            recall = np.append(0, rows.mean(axis=0))[read]
            axes.plot(read / rows.shape[1], recall, style, color=colour, label=name)
        axes.plot(*target, "k+", markersize=9, label="Target")
        axes.set(xlim=(0, SHOWN), ylim=(0, 1.01), xlabel="Units read")
        axes.set_ylabel("Relevant units found, mean over topics")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(color="#e6e8eb")
        figure.legend(frameon=False, loc="outside lower center", ncols=3)
        path.parent.mkdir(parents=True, exist_ok=True)
        figure.savefig(path, metadata={"Date": None, "Creator": None})
