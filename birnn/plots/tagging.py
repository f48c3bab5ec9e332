"""El etiquetador: su red, sus dudas y sus errores."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from birnn.plots import style
from birnn.plots.diagrams import link, node


def network(words: Sequence[str], tags: Sequence[str]) -> Figure:
    """Cada palabra entra en sus dos estados, y de los dos sale su etiqueta."""
    figure, ax = style.subplots(height=3.2)
    sides = [(r"\overrightarrow{h}", -0.22, 1, style.FORWARD, 1)]
    sides += [(r"\overleftarrow{h}", 0.22, 2, style.BACKWARD, -1)]
    inputs = [
        node(ax, (t, 0), word, style.INK, parse_math=False) for t, word in enumerate(words)
    ]
    outputs = [
        node(ax, (t, 3), tag, style.BOTH, parse_math=False) for t, tag in enumerate(tags)
    ]
    for symbol, dx, y, color, step in sides:
        states = [
            node(ax, (t + dx, y), f"${symbol}_{{{t + 1}}}$", color, size=12)
            for t in range(len(words))
        ]
        for t, state in enumerate(states):
            link(ax, inputs[t], state, style.NEUTRAL)
            link(ax, state, outputs[t], style.NEUTRAL)
            if 0 <= t + step < len(states):
                link(ax, state, states[t + step], color)
    ax.set(
        xlim=(-0.5, len(words) - 0.5), ylim=(-0.3, 3.3), title="Un etiquetador bidireccional"
    )
    ax.set_axis_off()
    return figure


def beliefs(panels: Mapping[str, Mapping[str, Mapping[str, float]]]) -> Figure:
    """Un panel por oración, con la probabilidad que da cada vista a cada etiqueta."""
    figure, axes = style.subplots(1, len(panels), height=2.9, sharey=True, squeeze=False)
    for ax, (title, views) in zip(axes[0], panels.items(), strict=True):
        width = 0.8 / len(views)
        for k, (view, p) in enumerate(views.items()):
            x = np.arange(len(p)) + (k - (len(views) - 1) / 2) * width
            color = style.CONTEXT_COLORS[view]
            hatch = {"left": "//", "right": "\\\\"}.get(view)
            bars = ax.bar(x, list(p.values()), width, color=color, label=view)
            for bar in bars:
                bar.set(hatch=hatch or "", edgecolor="white")
            ax.bar_label(bars, fmt="%.1f", size=9)
            ax.set_xticks(range(len(p)), list(p))
        ax.set_title(title, size=10, parse_math=False)
        ax.set_ylim(0, 1.12)
    axes[0, 0].set_ylabel("probabilidad")
    handles, labels = axes[0, 0].get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside lower center", ncols=3, frameon=False)
    return figure


def confusion(counts: ArrayLike, tags: Sequence[str], title: str) -> Figure:
    """Los errores: en cada fila, una etiqueta correcta; en cada columna, la predicha.

    La diagonal va en gris y sin cifras: sus aciertos no dejarían ver nada más.
    """
    errors = np.ma.masked_array(counts, np.eye(len(tags), dtype=bool))
    figure, ax = style.subplots(height=5.2)
    top = max(1, errors.filled(0).max())
    ax.imshow(errors, style.SEQUENTIAL.with_extremes(bad=style.LIGHT), vmin=0, vmax=top)
    for (row, column), count in np.ndenumerate(errors.filled(0)):
        if count:
            color = "white" if count > 0.45 * top else style.INK
            ax.text(column, row, str(count), color=color, size=9, ha="center", va="center")
    ax.set_xticks(range(len(tags)), tags, rotation=90, size=9)
    ax.set_yticks(range(len(tags)), tags, size=9)
    ax.set(title=title, xlabel="etiqueta predicha", ylabel="etiqueta correcta", aspect="auto")
    return figure
