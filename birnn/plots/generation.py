"""Figuras de la generación: el bucle, las estrategias de decodificación y los huecos."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import PercentFormatter

from birnn.generation import Candidate
from birnn.nn.core import Array
from birnn.plots import style
from birnn.plots.diagrams import Point, box, link

Path = tuple[str, ...]  # los tokens de una hipótesis, en el orden en que se escribieron

_TOKEN: dict[str, Any] = {"size": 9, "parse_math": False}
_VIEW_NAMES = {"left": "left (izquierda)", "right": "right (derecha)", "both": "both (ambas)"}
_HATCHES = {"left": "", "right": "////", "both": ""}


def loop(words: Sequence[str]) -> Figure:
    """El bucle que escribe `words`: el token elegido en un paso es la entrada del siguiente."""
    figure, ax = style.subplots(height=2.5)
    tokens = ["<BOS>", *words, "<EOS>"]
    previous: tuple[Text, Text] | None = None
    for t in range(len(words) + 1):
        read = box(ax, (t, 0), tokens[t], style.NEUTRAL, **_TOKEN)
        state = box(ax, (t, 1), rf"$\overrightarrow{{h}}_{{{t}}}$", style.FORWARD)
        distribution = box(ax, (t, 2), f"$p_{{{t + 1}}}$", style.FORWARD)
        chosen = box(ax, (t, 3), tokens[t + 1], style.ACCENT, **_TOKEN)
        link(ax, read, state, style.INK)
        link(ax, state, distribution, style.INK)
        link(ax, distribution, chosen, style.ACCENT)
        if previous:
            link(ax, previous[0], state, style.FORWARD)
            link(ax, previous[1], read, style.ACCENT, dashed=True)
        previous = state, chosen
    for y, name in enumerate(["lee", "actualiza", "predice", "elige"]):
        ax.text(-0.4, y, name, ha="right", va="center", color=style.INK)
    ax.set(title="Lo que se escribe se lee", xlim=(-1, len(words) + 0.4), ylim=(-0.4, 3.4))
    ax.set_axis_off()
    return figure


def reshaped(
    tokens: Sequence[str], p: Array, variants: Mapping[str, Array], top: int = 8
) -> Figure:
    """Un panel por variante de la distribución `p`: sus `top` tokens mejores y el resto."""
    best = np.argsort(-p, kind="stable")[:top]
    labels = [*(tokens[i] for i in best), "(el resto)"]
    rows = (len(variants) + 1) // 2
    figure, axes = style.subplots(rows, 2, height=2.3 * rows, sharex=True, sharey=True)
    for ax, (name, q) in zip(axes.flat, variants.items(), strict=False):
        y = np.arange(len(labels))
        ax.barh(y, [*q[best], 1 - q[best].sum()], color=style.tint(style.FORWARD, 0.6))
        ax.plot([*p[best], 1 - p[best].sum()], y, "|", color=style.INK, ms=11, mew=1.5)
        ax.set_yticks(y, labels, fontsize=9)
        ax.set_title(name, fontsize=10)
        ax.set_ylim(len(labels) - 0.4, -0.6)
    figure.supxlabel("probabilidad (la raya negra es la original)", fontsize=10)
    return figure


def tradeoff(points: Mapping[str, Point]) -> Figure:
    """Cada estrategia, como un punto (fracción de oraciones distintas, sorpresa media)."""
    figure, axes = style.subplots(1, 2, height=0.9 + 0.3 * len(points), sharey=True)
    variety, surprise = zip(*points.values(), strict=True)
    for ax, values, form in zip(axes, (variety, surprise), ("{:.0%}", "{:.1f}"), strict=True):
        bars = ax.barh(list(points), values, color=style.ACCENT)
        ax.bar_label(bars, [form.format(v).replace("%", " %") for v in values], padding=3)
        ax.set(xticks=[], xlim=(0, 1.35 * max(values)))
    axes[0].set(title="Variedad", xlabel="oraciones distintas")
    axes[1].set(title="Rareza", xlabel="sorpresa por token")
    axes[0].invert_yaxis()
    return figure


def _rows(paths: Iterable[Path]) -> dict[Path, float]:
    """La altura de cada nodo: las hermanas, juntas y en el orden de sus madres."""
    rows: dict[Path, float] = {(): 0.0}
    paths = list(paths)
    for depth in range(1, max(map(len, paths)) + 1):
        level = sorted((p for p in paths if len(p) == depth), key=lambda p: rows[p[:-1]])
        rows |= {path: k - (len(level) - 1) / 2 for k, path in enumerate(level)}
    return rows


def beam_tree(
    prompt: str, steps: Iterable[tuple[list[Candidate], list[Candidate]]], view: str = "left"
) -> Figure:
    """El árbol de los pasos de `beam_steps`, con el camino de la mejor oración resaltado."""
    order, mark = (1, "<EOS>") if view == "left" else (-1, "<BOS>")
    scores: dict[Path, float] = {}
    finished: list[Path] = []
    for alive, ended in steps:
        scores |= {tuple(c.words[::order]): c.score for c in alive}
        for c in ended:
            finished.append((*c.words[::order], mark))
            scores[finished[-1]] = c.score
    rows = _rows(sorted(scores, key=lambda path: -scores[path]))
    best = max(finished, key=lambda path: scores[path], default=())
    depth = max(map(len, rows))
    half = max(rows.values()) + 0.5

    figure, ax = style.subplots(height=0.8 + 0.62 * (depth + 0.5))
    box(ax, (0, 0), prompt or "(nada)", style.NEUTRAL, **_TOKEN)
    for path, score in scores.items():
        won = path == best[: len(path)]
        color = style.CONTEXT_COLORS[view] if won else style.NEUTRAL
        x = (rows[path[:-1]], rows[path])
        y = (len(path) - 1, len(path))
        ax.plot(x, (y[0] + 0.19, y[1] - 0.19), color=color, lw=2.5 if won else 1)
        token = path[-1] if path[-1].isalnum() or path[-1] == mark else f"«{path[-1]}»"
        box(ax, (x[1], y[1]), f"{token}   {score:z.2f}", color, width=1 + won, **_TOKEN)
    ax.set(title="Las hipótesis del haz y su log p acumulado", ylabel="paso", xticks=[])
    ax.set(xlim=(-half, half), ylim=(depth + 0.4, -0.4), yticks=range(1, depth + 1))
    ax.spines["bottom"].set_visible(False)
    return figure


def gap(title: str, tokens: Sequence[str], views: Mapping[str, Array], top: int = 3) -> Figure:
    """Lo que da cada vista a los `top` tokens preferidos de todas ellas, para un hueco."""
    favorites = (i for p in views.values() for i in np.argsort(-p, kind="stable")[:top])
    shown = list(dict.fromkeys(favorites))
    figure, axes = style.subplots(
        len(views), height=0.9 + 1.0 * len(views), sharex=True, squeeze=False
    )
    for ax, (view, p) in zip(axes.flat, views.items(), strict=True):
        bars = ax.bar(range(len(shown)), p[shown], color=style.CONTEXT_COLORS[view])
        ax.bar_label(bars, fmt="%.3f", fontsize=9)
        ax.set(ylabel=view, yticks=[], ylim=(0, 1.3 * p.max()))
        ax.set_xticks(range(len(shown)), [tokens[i] for i in shown], rotation=30, ha="right")
    figure.suptitle(title)
    figure.supylabel("probabilidad", fontsize=10)
    return figure


def accuracies(groups: Mapping[str, Mapping[str, float]], xlabel: str = "") -> Figure:
    """El acierto en huecos de cada vista, para cada grupo de tokens: `groups[grupo][vista]`."""
    figure, ax = style.subplots()
    x = np.arange(len(groups))
    for k, (view, name) in enumerate(_VIEW_NAMES.items()):
        values = [group[view] for group in groups.values()]
        look = {"color": style.CONTEXT_COLORS[view], "hatch": _HATCHES[view], "ec": "white"}
        bars = ax.bar(x + 0.27 * (k - 1), values, 0.27, label=name, **look)
        ax.bar_label(bars, [f"{100 * value:.0f}" for value in values], fontsize=9)
    ax.set(title="Huecos acertados a la primera", xlabel=xlabel, ylabel="acierto", ylim=(0, 1))
    ax.set_xticks(x, list(groups))
    ax.yaxis.set_major_formatter(PercentFormatter(1, symbol=" %"))
    ax.legend(frameon=False)
    return figure
