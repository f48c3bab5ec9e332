"""La traducción: el codificador y el decodificador, los aciertos y los alineamientos."""

from collections.abc import Mapping, Sequence
from itertools import cycle, pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import ArrayLike

from birnn.plots import style
from birnn.plots.diagrams import arrow, label, link, node

_LINES = ((style.ACCENT, "o-"), (style.NEUTRAL, "s--"), (style.INK, "^:"))


def _encoder(ax: Axes, source: Sequence[str]) -> list[Text]:
    """Los estados h_j sobre sus tokens, unidos en los dos sentidos."""
    places = np.linspace(0, 1, len(source))
    states = [
        node(ax, (x, 0.9), f"$h_{{{j}}}$", style.BOTH, size=11) for j, x in enumerate(places)
    ]
    for x, token, state in zip(places, source, states, strict=True):
        link(ax, label(ax, (x, 0), token), state, style.INK)
    for left, right in pairwise(places):
        for a, b, y, color in (
            (left + 0.04, right - 0.04, 0.98, style.FORWARD),
            (right - 0.04, left + 0.04, 0.82, style.BACKWARD),
        ):
            arrow(ax, (a, y), (b, y), color)
    return states


def _decoder(ax: Axes, target: Sequence[str]) -> list[Text]:
    """Los estados g_0, g_1…, cada uno bajo la palabra que escribe."""
    places = np.linspace(0, 1, len(target) + 1)
    states = [
        node(ax, (x, 3.5), f"$g_{{{t}}}$", style.INK, size=11) for t, x in enumerate(places)
    ]
    for x, token, (before, state) in zip(places[1:], target, pairwise(states), strict=True):
        link(ax, before, state, style.INK)
        link(ax, state, label(ax, (x, 4.4), token), style.INK)
    return states


def _network(
    source: Sequence[str], target: Sequence[str]
) -> tuple[Figure, Axes, list[Text], list[Text]]:
    figure, ax = style.subplots(height=3.4)
    ax.set(xlim=(-0.08, 1.08), ylim=(-0.3, 4.7))
    ax.set_axis_off()
    return figure, ax, _encoder(ax, source), _decoder(ax, target)


def fixed_vector(source: Sequence[str], target: Sequence[str]) -> Figure:
    """El traductor sin atención: de `source` a `target`, todo pasa por f."""
    figure, ax, encoder, decoder = _network(source, target)
    vector = node(ax, (0.5, 2.4), "$f$", style.ACCENT, size=11)
    link(ax, encoder[-1], vector, style.FORWARD, width=1.8)
    link(ax, encoder[0], vector, style.BACKWARD, width=1.8)
    for state in decoder:
        link(ax, vector, state, style.ACCENT)
    ax.set_title("Toda la oración pasa por un solo vector")
    return figure


def attention_step(source: Sequence[str], target: Sequence[str], weights: ArrayLike) -> Figure:
    """El paso que escribe la última palabra de `target`, con un peso por token de `source`."""
    figure, ax, encoder, decoder = _network(source, target)
    context = node(ax, (0.5, 2.3), rf"$\bar{{h}}_{{{len(target)}}}$", style.ACCENT, size=11)
    for state, weight in zip(encoder, np.asarray(weights), strict=True):
        color = style.tint(style.ACCENT, 0.4 + 0.6 * weight)
        link(ax, state, context, color, width=0.6 + 4 * weight)
    link(ax, decoder[-2], context, style.NEUTRAL)
    link(ax, context, decoder[-1], style.ACCENT, width=1.8)
    middle = (decoder[-2].get_position()[0] + 0.5) / 2
    ax.text(middle - 0.03, 2.95, "consulta", color=style.NEUTRAL, ha="right", va="center")
    ax.set_title("Cada paso elige dónde mirar")
    return figure


def _curves(ax: Axes, x: Sequence[object], runs: Mapping[str, ArrayLike]) -> None:
    """La media de las semillas y una banda de la peor a la mejor."""
    for (name, values), (color, line) in zip(runs.items(), cycle(_LINES)):
        rows = np.atleast_2d(np.asarray(values))
        places = np.asarray(x)
        ax.plot(places, rows.mean(axis=0), line, color=color, label=name, markersize=4)
        ax.fill_between(
            places, rows.min(axis=0), rows.max(axis=0), color=color, alpha=0.2, lw=0
        )
    ax.grid(axis="y")


def accuracy_by_length(bands: Sequence[str], runs: Mapping[str, ArrayLike]) -> Figure:
    """La fracción de aciertos de cada modelo, dada como (semillas, tramos)."""
    figure, ax = style.subplots(height=3.4)
    _curves(ax, bands, runs)
    ax.set(title="Aciertos según la longitud", ylim=(-0.03, 1.03))
    ax.set(xlabel="tokens de la oración en español", ylabel="traducciones exactas")
    ax.yaxis.set_major_formatter(PercentFormatter(1, symbol=" %"))
    figure.legend(loc="outside lower center", ncols=3, frameon=False, fontsize=9)
    return figure


def learning_curves(runs: Mapping[str, ArrayLike]) -> Figure:
    """La pérdida en validación de cada modelo, dada como (semillas, épocas)."""
    figure, ax = style.subplots(height=2.8)
    epochs = np.shape(next(iter(runs.values())))[-1]
    _curves(ax, range(1, epochs + 1), runs)
    ax.set(title="Pérdida en validación", xlabel="época", ylabel="nats por token")
    ax.set_ylim(bottom=0)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.legend(frameon=False)
    return figure


def alignment(source: Sequence[str], target: Sequence[str], weights: ArrayLike) -> Figure:
    """Los pesos α: una fila por token de `target` y una columna por token de `source`."""
    if np.shape(weights) != (len(target), len(source)):
        raise ValueError(
            f"Los pesos son de {np.shape(weights)}, pero hay {len(target)} tokens escritos y "
            f"{len(source)} de origen. Cuenta también las marcas."
        )
    figure, ax = style.subplots(height=1.4 + 0.25 * len(target))
    image = ax.imshow(np.asarray(weights), cmap=style.SEQUENTIAL, vmin=0, vmax=1, aspect="auto")
    slanted = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"}
    ax.set_xticks(range(len(source)), source, parse_math=False, **slanted)
    ax.set_yticks(range(len(target)), target, parse_math=False)
    ax.set_xticks(np.arange(len(source)) + 0.5, minor=True)
    ax.set_yticks(np.arange(len(target)) + 0.5, minor=True)
    ax.tick_params(which="minor", length=0)
    ax.grid(which="minor", color=style.LIGHT, linewidth=0.5)
    ax.set_axisbelow(False)
    ax.set(
        title="Dónde mira el decodificador", xlabel="token que lee", ylabel="token que escribe"
    )
    figure.colorbar(image, label="peso α")
    return figure
