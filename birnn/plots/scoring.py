"""Probabilidades: distribuciones, sorpresa por token y comparaciones entre modelos."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from birnn.distributions import Distribution
from birnn.models.views import TARGETS
from birnn.plots import style
from birnn.plots.diagrams import box

Probabilities = Distribution | Mapping[str, float]
Surprisals = Sequence[tuple[str, float]]  # lo que devuelve `birnn.surprisal`

_HATCHES = ("", "////", "....")  # las series se distinguen también sin color


def distributions(
    panels: Mapping[str, Mapping[str, Probabilities]],
    *,
    top: int = 4,
    colors: Sequence[str] = (style.ACCENT, style.NEUTRAL, style.INK),
) -> Figure:
    """Los `top` tokens más probables de cada panel: `{título: {serie: distribución}}`.

    Todos los paneles llevan las mismas series. Una serie con el nombre de una vista toma
    su color; las demás, el que les toque en `colors`.
    """
    columns = min(2, len(panels))
    rows = -(-len(panels) // columns)
    bars = top * len(next(iter(panels.values())))
    figure, _ = style.subplots(rows, columns, height=0.5 + rows * (0.7 + 0.19 * bars))
    for ax in figure.axes[len(panels) :]:
        ax.remove()
    for ax, (title, series) in zip(figure.axes, panels.items(), strict=True):
        _distribution_panel(ax, {name: _as_dict(p) for name, p in series.items()}, top, colors)
        ax.set_title(title, fontsize=10, parse_math=False)
    for ax in figure.axes[-columns:]:
        ax.set_xlabel("probabilidad")
    _legend(figure)
    return figure


def _as_dict(p: Probabilities) -> Mapping[str, float]:
    return dict(p.top(len(p.vocabulary))) if isinstance(p, Distribution) else p


def _distribution_panel(
    ax: Axes, series: Mapping[str, Mapping[str, float]], top: int, colors: Sequence[str]
) -> None:
    peak = {w: max(q.get(w, 0) for q in series.values()) for p in series.values() for w in p}
    tokens = sorted(peak, key=lambda w: -peak[w])[:top]
    size = 0.84 / len(series)
    for k, ((name, p), color) in enumerate(zip(series.items(), cycle(colors))):
        bars = ax.barh(
            np.arange(len(tokens)) + (k + 0.5) * size - 0.42,
            [p.get(w, 0) for w in tokens],
            size,
            label=name,
            color=style.CONTEXT_COLORS.get(name, color),
            hatch=_HATCHES[k % 3],
            edgecolor="white",
        )
        ax.bar_label(bars, fmt="%.2f", padding=2, fontsize=9, color=style.INK)
    ax.set_yticks(range(len(tokens)), tokens, parse_math=False)
    ax.set(xlim=(0, 1.2), xticks=[0, 0.5, 1], ylim=(top - 0.5, -0.5))


def surprisals(panels: Mapping[str, Mapping[str, Surprisals]]) -> Figure:
    """La sorpresa de cada token, con un panel por oración: `{título: {vista: sorpresas}}`."""
    figure, _ = style.subplots(len(panels), height=0.5 + 1.7 * len(panels), sharey=True)
    for ax, (title, views) in zip(figure.axes, panels.items(), strict=True):
        size = 0.8 / len(views)
        labels = dict[int, str]()
        for k, (view, pairs) in enumerate(views.items()):
            positions = np.arange(len(pairs)) + (TARGETS[view].start or 0)  # <BOS> es la 0
            labels |= {t: token for t, (token, _) in zip(positions, pairs, strict=True)}
            bars = ax.bar(
                positions + (k + 0.5) * size - 0.4,
                [value for _, value in pairs],
                size,
                label=view,
                color=style.CONTEXT_COLORS[view],
                hatch=_HATCHES[k],
                edgecolor="white",
            )
            if len(views) == 1:
                ax.bar_label(bars, fmt="{:z.1f}", padding=2, fontsize=9, color=style.INK)
        ax.set_xticks(sorted(labels), [labels[t] for t in sorted(labels)], parse_math=False)
        ax.tick_params(axis="x", labelsize=9, labelrotation=45 if len(labels) > 9 else 0)
        ax.set_title(title, fontsize=10, parse_math=False)
        ax.set_ylabel("sorpresa (nats)")
        ax.margins(y=0.18)
        ax.grid(axis="y")
    _legend(figure)
    return figure


def _legend(figure: Figure) -> None:
    handles, names = figure.axes[0].get_legend_handles_labels()
    if len(names) > 1:
        figure.legend(handles, names, loc="outside upper center", ncols=3, frameon=False)


def suffix_tree(sentences: Sequence[Sequence[str]], highlight: Sequence[str] = ()) -> Figure:
    """Unas pocas oraciones leídas desde `<EOS>`, con la frecuencia de cada bifurcación."""
    paths = sorted(("<EOS>", *reversed(sentence), "<BOS>") for sentence in sentences)
    counts = Counter(path[:n] for path in paths for n in range(1, len(path) + 1))
    y = {p: np.mean([i for i, s in enumerate(paths) if s[: len(p)] == p]) for p in counts}
    chosen = ("<EOS>", *reversed(highlight), "<BOS>")
    figure, ax = style.subplots(height=0.5 + 0.44 * len(paths))
    for node, count in counts.items():
        x = len(node) - 1
        parent = node[:-1]
        color = style.BACKWARD if node == chosen[: x + 1] else style.NEUTRAL
        box(ax, (x, float(y[node])), node[-1], color, pad=0.2, size=9, parse_math=False)
        if parent:
            width = 2.2 if color == style.BACKWARD else 1
            ax.plot([x - 1, x], [y[parent], y[node]], color=color, linewidth=width)
        if parent and count < counts[parent]:  # sin bifurcación, la fracción vale 1
            ax.annotate(
                f"{count}/{counts[parent]}",
                (x, y[node]),
                xytext=(-5, 9 if y[node] < y[parent] else -16),
                textcoords="offset points",
                ha="center",
                size=9,
                weight="bold",
            )
    ax.set(xlim=(max(map(len, paths)) - 0.55, -0.45), ylim=(len(paths) - 0.4, -0.6))
    ax.set_title("El corpus, leído desde el final")
    ax.set_axis_off()
    return figure


def running_totals(by_length: Mapping[str, Sequence[float]]) -> Figure:
    """La suma acumulada de cada puntuación, dadas sus sumas para 0, 1, 2… palabras."""
    figure, ax = style.subplots(height=3)
    looks = [(style.FORWARD, "o-"), (style.NEUTRAL, "s--"), (style.BOTH, "^:")]
    for (name, sums), (color, line) in zip(by_length.items(), cycle(looks)):
        ax.plot(np.cumsum(sums), line, color=color, label=name)
    ax.axhline(1, color=style.INK, linewidth=0.8)
    ax.locator_params(integer=True)
    ax.set(title="Una distribución no puede pasar de 1", ylim=(0, None))
    ax.set(xlabel="longitud máxima, en palabras", ylabel="suma sobre las oraciones")
    ax.legend(frameon=False)
    return figure


def comparison(
    values: Mapping[str, float],
    *,
    title: str,
    highlight: Collection[str] = (),
    measure: str = "perplejidad (menos es mejor)",
    decimals: int = 0,
) -> Figure:
    """Una barra por modelo, en el orden dado; las de `highlight` van en color."""
    figure, ax = style.subplots(height=1 + 0.32 * len(values))
    colors = [style.ACCENT if name in highlight else style.NEUTRAL for name in values]
    bars = ax.barh(list(values), list(values.values()), 0.7, color=colors)
    ax.bar_label(bars, fmt=f"%.{decimals}f", padding=3, color=style.INK)
    ax.invert_yaxis()
    ax.margins(x=0.12)
    ax.set(title=title, xlabel=measure)
    return figure
