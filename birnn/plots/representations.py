"""Figuras de las representaciones: ventanas, sentidos, pilas de capas y curvas."""

from collections.abc import Mapping, Sequence
from itertools import cycle, pairwise, product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike

from birnn.plots import style
from birnn.plots.diagrams import link, node
from birnn.plots.similarity import pca

Node = tuple[int, int, int]  # capa (0 son los tokens), sentido (1, -1 o 0) y posición

_MAGENTA = "#b0286b"
_LINES = (
    (style.NEUTRAL, "s", ":"),
    (style.INK, "^", "--"),
    (style.ACCENT, "o", "-"),
    (_MAGENTA, "D", "-."),
)
_SIDES = {1: (style.FORWARD, r"\overrightarrow"), -1: (style.BACKWARD, r"\overleftarrow")}


def window(tokens: Sequence[str], t: int, radius: int, false: Sequence[str]) -> Figure:
    """La palabra t (desde 1), unida a sus vecinas verdaderas y a unas falsas."""
    figure, ax = style.subplots(height=2.1)
    center = node(ax, (t, 0), tokens[t - 1], style.INK, parse_math=False)
    for j, token in enumerate(tokens, 1):
        near = 0 < abs(j - t) <= radius
        box = node(ax, (j, 1), token, style.ACCENT if near else style.NEUTRAL, parse_math=False)
        if near:
            link(ax, center, box, style.ACCENT)
    for j, token in enumerate(false):
        box = node(
            ax, (t + 1.4 * (j - (len(false) - 1) / 2), -1), token, _MAGENTA, parse_math=False
        )
        link(ax, center, box, _MAGENTA, dashed=True)
    for y, label in ((1, "oración"), (0, "centro"), (-1, "al azar")):
        ax.text(-0.8, y, label, va="center", color=style.INK)
    ax.set(xlim=(-0.8, len(tokens) + 0.5), ylim=(-1.3, 1.3), title="¿Es vecina o no?")
    ax.set_axis_off()
    return figure


def senses(words: Mapping[str, tuple[ArrayLike, Sequence[str]]]) -> Figure:
    """Un panel por palabra: el PCA de los vectores de sus apariciones, según su etiqueta."""
    figure, _ = style.subplots(-(-len(words) // 2), 2, height=2.3 * -(-len(words) // 2) + 0.3)
    names = sorted({tag for _, tags in words.values() for tag in tags})
    colors = (style.INK, "#7a6500", style.NEUTRAL, style.ACCENT, "#7b3326", _MAGENTA)
    looks = dict(zip(names, zip(cycle(colors), cycle("sD.oX^")), strict=False))
    for spare in figure.axes[len(words) :]:
        spare.remove()
    for ax, (word, (vectors, tags)) in zip(figure.axes, words.items(), strict=True):
        points = pca(vectors)
        for tag in sorted(set(tags)):
            color, marker = looks[tag]
            x, y = points[np.array(tags) == tag].T
            ax.scatter(x, y, s=22, c=color, marker=marker, lw=0, alpha=0.8, label=tag)
        ax.set_title(f"«{word}»", parse_math=False)
        ax.set(xlabel="componente 1", ylabel="componente 2")
    handles = {dots.get_label(): dots for ax in figure.axes for dots in ax.collections}
    figure.legend(
        [handles[name] for name in names],
        names,
        loc="outside lower center",
        ncols=6,
        frameon=False,
        columnspacing=0.8,
        handletextpad=0,
        markerscale=1.6,
    )
    return figure


def _edges(crossed: bool) -> list[tuple[Node, Node]]:
    """Las conexiones de dos capas sobre dos posiciones."""
    edges: list[tuple[Node, Node]] = []
    for side, t in product(_SIDES, (0, 1)):
        edges += [((0, 0, t), (1, side, t)), ((1, side, t), (2, side, t))]
        edges += [((1, -side, t), (2, side, t))] if crossed else []
        edges += [((k, side, t), (k, side, t + side)) for k in (1, 2) if t + side in (0, 1)]
    return edges


def stacking() -> Figure:
    """Dos maneras de apilar, y el camino por el que una de ellas deja ver la respuesta."""
    figure, axes = style.subplots(1, 2, height=3.3)
    path = list(pairwise([(0, 0, 1), (1, -1, 1), (1, -1, 0), (2, 1, 0)]))
    for ax, crossed in zip(axes, (False, True), strict=True):
        boxes = {}
        for t, index in enumerate(("t-1", "t")):
            boxes[0, 0, t] = node(ax, (t, 0), f"$w_{{{index}}}$", style.INK)
            for k, (side, (color, accent)) in product((1, 2), _SIDES.items()):
                label = f"${accent}{{h}}^{{({k})}}_{{{index}}}$"
                x = t - 0.25 * side
                y = 1.3 * k + 0.23 * side - 0.2
                boxes[k, side, t] = node(ax, (x, y), label, color)
        for edge in _edges(crossed):
            leaks = crossed and edge in path
            color = _MAGENTA if leaks else style.tint(style.NEUTRAL, 0.7)
            link(ax, boxes[edge[0]], boxes[edge[1]], color, 2.6 if leaks else 1)
        target = node(ax, (-0.1, 3.6), "predice $w_t$", style.INK)
        link(ax, boxes[2, 1, 0], target, _MAGENTA if crossed else style.INK, 1)
        ax.set(xlim=(-0.55, 1.55), ylim=(-0.2, 3.85))
        ax.set_title("Capas cruzadas: fuga" if crossed else "Dos torres", size=11)
        ax.set_axis_off()
    return figure


def _lines(ax: Axes, x: ArrayLike, runs: Mapping[str, ArrayLike], markers: bool) -> None:
    """La media de las semillas (las filas), con una banda de la menor a la mayor."""
    looks = cycle(_LINES[-len(runs) :])  # las últimas curvas llevan siempre el color
    for (name, values), (color, marker, dashes) in zip(runs.items(), looks, strict=False):
        y = np.asarray(values, dtype=float)
        ax.plot(
            x, y.mean(axis=0), dashes, c=color, marker=marker if markers else "", label=name
        )
        ax.fill_between(x, y.min(axis=0), y.max(axis=0), color=color, alpha=0.15, lw=0)
    ax.grid(axis="y")


def leak_curves(perplexities: Mapping[str, ArrayLike], floor: float) -> Figure:
    """La pseudoperplejidad de cada red, de (semillas, pasos), y su piso."""
    figure, ax = style.subplots(height=2.9)
    steps = np.shape(next(iter(perplexities.values())))[1]
    ax.axhline(floor, color=style.NEUTRAL, lw=0.8)
    _lines(ax, np.arange(1, steps + 1), perplexities, markers=False)
    ax.set(title="Adivinar tokens tomados al azar", xlabel="paso", ylabel="pseudoperplejidad")
    ax.set_ylim(0, 1.2 * floor)
    ax.legend(frameon=False, loc="center right")
    return figure


def mixture_weights(weights: Mapping[str, ArrayLike]) -> Figure:
    """Por tarea, el peso medio de cada nivel, (semillas, niveles), y un punto por semilla."""
    figure, ax = style.subplots(height=2.9)
    alpha = np.array(list(weights.values()), dtype=float)  # (tareas, semillas, niveles)
    levels = alpha.shape[-1]
    for j in range(levels):
        x = np.arange(len(alpha)) + 0.8 * ((j + 0.5) / levels - 0.5)
        color = style.tint(style.ACCENT, (j + 0.6) / levels)
        bars = ax.bar(x, alpha[..., j].mean(axis=1), 0.75 / levels, color=color)
        bars.set_label(f"nivel {j}")
        ax.plot(x, alpha[..., j], ".", color=style.INK, markersize=4)
    ax.set_xticks(range(len(alpha)), list(weights))
    ax.set(title="Cada tarea elige su mezcla", ylabel=r"peso $\alpha_j$", ylim=(0, 1))
    ax.legend(frameon=False, loc="upper right", ncols=levels, columnspacing=1, handlelength=1)
    return figure


def label_curves(sizes: Sequence[int], accuracy: Mapping[str, ArrayLike], title: str) -> Figure:
    """La exactitud, de (semillas, tamaños), según el número de oraciones etiquetadas."""
    figure, ax = style.subplots()
    _lines(ax, sizes, accuracy, markers=True)
    ax.set(title=title, xscale="log", ylabel="exactitud en prueba")
    ax.set_xlabel("oraciones etiquetadas (escala logarítmica)")
    ax.set_xticks(sizes, [str(size) for size in sizes])
    ax.minorticks_off()
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.legend(frameon=False, loc="lower right")
    return figure
