"""Figuras de la concordancia: quién manda en quién, y el acierto con varias semillas."""

from collections.abc import Mapping, Sequence
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike

from birnn.plots import style
from birnn.plots.diagrams import arrow, box, label

_LINES = ((style.NEUTRAL, "s:"), (style.INK, "^--"), (style.ACCENT, "o-"))
_BARS = ((style.NEUTRAL, ""), (style.ACCENT, "////"), (style.INK, "...."))


def dependency(tokens: Sequence[str], controller: int, distractor: int, target: int) -> Figure:
    """Los arcos de la concordancia y del distractor. Los índices van desde 0."""
    widths = np.array([len(token) + 3 for token in tokens])
    x = widths.cumsum() - widths / 2
    figure, ax = style.subplots(height=1.9)
    roles = {controller: "controlador", distractor: "distractor", target: "objetivo"}
    for k, token in enumerate(tokens):
        color = style.NEUTRAL if k == distractor else style.ACCENT
        if k in roles:
            box(ax, (x[k], 0), token, color, parse_math=False)
        else:
            label(ax, (x[k], 0), token)
        ax.text(x[k], -0.3, roles.get(k, ""), ha="center", va="top", size=9, color=color)
    for start, color, stroke in (
        (controller, style.ACCENT, "-"),
        (distractor, style.NEUTRAL, "--"),
    ):
        ends = (x[start], 0.2), (x[target] + (start == controller) - 0.5, 0.2)
        arrow(ax, *ends, color, 1.5, linestyle=stroke, connectionstyle="arc3,rad=-0.5")
    ax.set(xlim=(0, widths.sum()), ylim=(-0.55, 1.2), title="¿Con quién concuerda el verbo?")
    ax.set_axis_off()
    return figure


def curves(
    panels: Mapping[str, Mapping[str, Mapping[int, ArrayLike]]], xlabels: Sequence[str]
) -> Figure:
    """`{título: {modelo: {x: acierto de cada semilla}}}`, con una etiqueta por columna.

    La línea une las medias, y la banda va de la peor semilla a la mejor.
    """
    rows = len(panels) // len(xlabels)
    figure, _ = style.subplots(rows, len(xlabels), height=0.7 + 2.1 * rows, sharey=True)
    for ax, (title, models), xlabel in zip(figure.axes, panels.items(), cycle(xlabels)):
        for (name, points), (color, line) in zip(models.items(), cycle(_LINES)):
            x = list(points)
            y = np.array([np.ravel(each) for each in points.values()])
            ax.plot(x, y.mean(axis=1), line, color=color, ms=5, label=name)
            ax.fill_between(x, y.min(axis=1), y.max(axis=1), color=color, alpha=0.15, lw=0)
            ax.set_xticks(x)
        ax.set_title(title, fontsize=10)
        ax.set(xlabel=xlabel, ylim=(-0.05, 1.05))
        _accuracy_axis(ax)
    for ax in figure.axes[:: len(xlabels)]:
        ax.set_ylabel("acierto")
    _legend(figure)
    return figure


def bars(groups: Mapping[str, Mapping[str, ArrayLike]], title: str) -> Figure:
    """`{grupo: {serie: acierto de cada semilla}}`: una barra por media y un punto por semilla.

    Una serie con el nombre de una vista toma su color.
    """
    figure, ax = style.subplots(height=3.1)
    names = list(next(iter(groups.values())))
    width = 0.8 / len(names)
    for k, (name, (color, hatch)) in enumerate(zip(names, cycle(_BARS))):
        x = np.arange(len(groups)) + (k + 0.5) * width - 0.4
        y = np.array([np.ravel(series[name]) for series in groups.values()])
        color = style.CONTEXT_COLORS.get(name, color)
        ax.bar(x, y.mean(axis=1), width, color=color, hatch=hatch, ec="white", label=name)
        ax.plot(x.repeat(y.shape[1]), y.ravel(), "o", ms=4, mfc="white", mec=style.INK)
    ax.set_xticks(range(len(groups)), list(groups), size=9)
    ax.set(title=title, ylabel="acierto", ylim=(0, 1.05))
    _accuracy_axis(ax)
    _legend(figure)
    return figure


def _accuracy_axis(ax: Axes) -> None:
    ax.axhline(0.5, color=style.INK, linewidth=0.6, zorder=0, label="azar")
    ax.set_yticks([0, 0.25, 0.5, 0.75, 1])
    ax.yaxis.set_major_formatter(PercentFormatter(1, symbol=" %"))


def _legend(figure: Figure) -> None:
    handles, names = figure.axes[0].get_legend_handles_labels()
    figure.legend(handles, names, loc="outside lower center", ncols=4, frameon=False)
