# mypy: disable-error-code="import-untyped"
"""Las celdas: la red desplegada, las tres vistas, sus estados y sus fugas."""

from collections.abc import Mapping, Sequence
from itertools import cycle, pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.text import Text
from sklearn.decomposition import PCA

from birnn.nn.core import Array
from birnn.plots import diagrams, style
from birnn.plots.diagrams import arrow, link

Node = tuple[str, int]  # la fila del diagrama ("left", "token" o "right") y la posición t

_HEIGHTS = {"left": 1, "token": 0, "right": -1}
_COLORS = {"left": style.FORWARD, "token": style.INK, "right": style.BACKWARD}
_STATES = {"left": r"\overrightarrow{h}", "right": r"\overleftarrow{h}"}
_NAMES = {"left": "Celda de avance", "right": "Celda de retroceso"}
_FADED = style.tint(style.NEUTRAL, 0.5)


def _place(ax: Axes, node: Node, label: str, color: str) -> Text:
    """La caja de un nodo, en su fila y su posición."""
    row, t = node
    font = {"size": 10, "parse_math": False} if row == "token" else {"size": 12}
    return diagrams.node(ax, (t, _HEIGHTS[row]), label, color, filled=color != _FADED, **font)


def _read_by(states: Sequence[Node], length: int) -> set[Node]:
    """Esos estados, y todos los estados y tokens de los que dependen."""
    return {
        (row, k)
        for side, t in states
        for k in (range(t + 1) if side == "left" else range(t, length))
        for row in (side, "token")
    }


def _network(ax: Axes, tokens: Sequence[str], used: set[Node]) -> dict[Node, Text]:
    """Los tokens entre las dos cadenas de estados. Lo que no está en `used` va atenuado."""
    boxes = {}
    for t, token in enumerate(tokens):
        for row, color in _COLORS.items():
            label = token if row == "token" else f"${_STATES[row]}_{{{t}}}$"
            boxes[row, t] = _place(ax, (row, t), label, color if (row, t) in used else _FADED)
    for side, step in (("left", 1), ("right", -1)):
        for t in range(len(tokens)):
            color = _COLORS[side] if (side, t) in used else style.LIGHT
            for source in (("token", t), (side, t - step)):
                if source in boxes:
                    link(ax, boxes[source], boxes[side, t], color)
    ax.set(xlim=(-0.5, len(tokens) - 0.5), ylim=(-1.4, 1.4))
    ax.set_axis_off()
    return boxes


def unrolled(tokens: Sequence[str]) -> Figure:
    """La red desplegada sobre unos tokens, marcas incluidas, con los pesos de cada flecha."""
    figure, ax = style.subplots(height=3.0)
    length = len(tokens)
    boxes = _network(ax, tokens, _read_by([("left", length - 1), ("right", 0)], length))
    for side, first, outside in (("left", 0, -0.7), ("right", length - 1, length - 0.3)):
        y = _HEIGHTS[side]
        color = _COLORS[side]
        zero = diagrams.label(ax, (outside, y), "0", color)
        link(ax, zero, boxes[side, first], color)
        U, V = (f"${_STATES[side].replace('{h}', letter)}$" for letter in ("{U}", "{V}"))
        for t in range(length):
            ax.text(t + 0.07, 0.42 * y, U, color=color, va="center")
        for t in range(length - 1):
            ax.text(t + 0.5, 1.2 * y, V, color=color, ha="center", va="center")
        ax.text((length - 1) / 2, 1.6 * y, _NAMES[side], color=color, ha="center", va="center")
    ax.set(xlim=(-0.85, length - 0.15), ylim=(-1.8, 1.8))
    return figure


def _prediction(
    ax: Axes, tokens: Sequence[str], t: int, states: Sequence[Node], color: str
) -> dict[Node, Text]:
    """Qué parte de la red interviene cuando w_t se predice desde `states`."""
    if not 0 < t < len(tokens) - 1:
        raise ValueError(f"t debe señalar una palabra, de 1 a {len(tokens) - 2}, no {t}.")
    boxes = _network(ax, tokens, _read_by(states, len(tokens)))
    target = boxes["token", t]
    target.set(text=f"¿{tokens[t]}?", color="white", weight="bold")
    if frame := target.get_bbox_patch():
        frame.set_color(color)
    for state in states:
        link(ax, boxes[state], target, color, width=2.5)
    return boxes


def alignment(tokens: Sequence[str], t: int) -> Figure:
    """Los estados y los tokens con que cada vista predice la posición t."""
    figure, axes = style.subplots(3, height=6.0)
    before = ("left", t - 1)
    after = ("right", t + 1)
    views = {
        "left": ("desde el pasado", [before]),
        "right": ("desde el futuro", [after]),
        "both": ("desde los dos lados", [before, after]),
    }
    for ax, (view, (description, states)) in zip(axes, views.items(), strict=True):
        color = style.CONTEXT_COLORS[view]
        _prediction(ax, tokens, t, states, color)
        ax.set_title(f"Vista {view}: {description}", color=color, loc="left", size=11)
    return figure


def leak(tokens: Sequence[str], t: int) -> Figure:
    """El modelo ingenuo, que predice w_t desde los dos estados de la posición t - 1."""
    figure, ax = style.subplots(height=2.3)
    boxes = _prediction(ax, tokens, t, [("left", t - 1), ("right", t - 1)], style.ACCENT)
    for start, end in pairwise([("token", t), ("right", t), ("right", t - 1)]):
        link(ax, boxes[start], boxes[end], style.ACCENT, width=2.5)
    ax.set_title("La fuga: la respuesta entra en su propia predicción", size=11)
    return figure


def state_curves(tokens: Sequence[str], left: Array, right: Array, word: str) -> Figure:
    """Una curva por unidad de los estados, de (T + 2, m), con una franja en cada `word`."""
    figure, axes = style.subplots(2, height=4.4, sharex=True)
    for ax, side, states in zip(axes, _NAMES, (left, right), strict=True):
        for i, (unit, line) in enumerate(zip(states.T, cycle(["o-", "s--", "^:"])), start=1):
            ax.plot(unit, line, color=_COLORS[side], label=f"unidad {i}")
        for t in np.flatnonzero([token == word for token in tokens]):
            ax.axvspan(t - 0.2, t + 0.2, color=style.LIGHT, zorder=0)
        ax.set(title=_NAMES[side], ylabel="valor", ylim=(-1.1, 1.1), yticks=[-1, 0, 1])
        ax.legend(frameon=False, loc="center left", bbox_to_anchor=(1, 0.5), handlelength=3)
    axes[1].set_xticks(range(len(tokens)), tokens, parse_math=False)
    axes[1].set_xlabel("último token leído")
    return figure


def _free_side(points: Array, t: int) -> tuple[int, int]:
    """El lado del punto t que queda más lejos del recorrido, para poner allí su rótulo."""
    unit = points / np.maximum(np.ptp(points, axis=0), 1e-12)
    path = np.linspace(unit[:-1], unit[1:], 30).reshape(-1, 2)

    def clearance(side: tuple[int, int]) -> float:
        label = unit[t] + np.array(side) * (0.25, 0.08)
        return float(np.linalg.norm((path - label) / (0.25, 0.08), axis=1).min())

    return max([(0, 1), (0, -1), (1, 0), (-1, 0)], key=clearance)


def state_paths(tokens: Sequence[str], left: Array, right: Array, word: str) -> Figure:
    """El recorrido de cada celda, con su propio PCA. Los puntos de `word` van rellenos."""
    figure, axes = style.subplots(1, 2, height=3.2)
    for ax, side, states in zip(axes, _NAMES, (left, right), strict=True):
        pca = PCA(2, svd_solver="full")
        color = _COLORS[side]
        points = pca.fit_transform(states)
        ax.scatter(*points.T, c=[color if w == word else "white" for w in tokens], ec=color)
        for start, end in pairwise(points if side == "left" else points[::-1]):
            arrow(ax, start, end, style.tint(color, 0.5), shrinkA=5, shrinkB=5)
        for t, token in enumerate(tokens):
            dx, dy = _free_side(points, t)
            label = ax.annotate(
                f"{t} {token}", points[t], (6 * dx, 6 * dy), textcoords="offset points", size=9
            )
            label.set(ha=("center", "left", "right")[dx], va=("center", "bottom", "top")[dy])
            label.set(weight="bold" if token == word else "normal", parse_math=False)
        x, y = (f"{100 * share:.0f} %" for share in pca.explained_variance_ratio_)
        ax.set(title=_NAMES[side], xlabel=f"componente 1 ({x})", ylabel=f"componente 2 ({y})")
        ax.margins(0.55, 0.15)
    return figure


def perplexities(values: Mapping[str, float], highlight: Sequence[str] = ()) -> Figure:
    """La perplejidad de cada modelo, en escala logarítmica desde 1, que es el mínimo."""
    figure, ax = style.subplots(height=1.1 + 0.33 * len(values))
    colors = [style.ACCENT if name in highlight else style.NEUTRAL for name in values]
    ax.barh(list(values), [value - 1 for value in values.values()], left=1, color=colors)
    ax.set(xscale="log", xlim=(1, None), xlabel="perplejidad (escala logarítmica)")
    ax.xaxis.set_major_formatter("{x:.0f}")
    ax.set_title("Menos es mejor, si no hay trampa")
    ax.grid(axis="x")
    ax.invert_yaxis()
    return figure


def dependence(words: Sequence[str], matrices: Mapping[str, Array]) -> Figure:
    """Una matriz booleana por red: si la predicción de la fila lee la palabra de la columna.

    En la diagonal, esa dependencia es una fuga y lleva una cruz.
    """
    rows = (len(matrices) + 1) // 2
    figure, axes = style.subplots(rows, 2, height=2.5 * rows, squeeze=False)
    colors = ListedColormap(["white", style.tint(style.NEUTRAL, 0.45), style.ACCENT])
    centers = np.arange(len(words)) + 0.5
    for ax, (name, matrix) in zip(axes.flat, matrices.items(), strict=False):
        kind = matrix * (1 + np.eye(len(words)))
        ax.pcolormesh(kind, cmap=colors, vmin=0, vmax=2, edgecolor=style.NEUTRAL, lw=0.5)
        leaks = centers[np.diag(matrix)]
        ax.scatter(leaks, leaks, marker="x", color="white", s=90, linewidth=2)
        ax.set_xticks(centers, words, parse_math=False)
        ax.set_yticks(centers, words, parse_math=False)
        ax.set_title(name, size=11)
        ax.invert_yaxis()
    for ax in axes.flat[len(matrices) :]:
        ax.set_axis_off()
    figure.supxlabel("palabra que se cambia", size=10)
    figure.supylabel("palabra que se predice", size=10)
    return figure
