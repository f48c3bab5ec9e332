"""Las figuras del capítulo «Clasificar»."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from birnn.plots import diagrams, representations, style
from birnn.training.calibration import reliability

_AGAINST = style.DIVERGING(0.0)


def pooling(words: Sequence[str], states: ArrayLike) -> Figure:
    """Los estados de un texto, (tiempo, 2), con una unidad por dirección, y su resumen."""
    h = np.asarray(states, dtype=float)
    n = len(words)
    figure, ax = diagrams.canvas((-1.1, n + 2), (-0.4, 2.9), "De los estados al resumen", 2.5)
    for t, word in enumerate(words):
        diagrams.label(ax, (t, 0), word, style="italic")
    for x, name in enumerate(["máximo", "media"]):
        diagrams.label(ax, (n + 0.4 + x, 2.65), name)
    ax.axvline(n - 0.3, 0.25, 0.85, color=style.NEUTRAL, lw=0.8, ls=":")
    sides = [(2, style.FORWARD, "right"), (1, style.BACKWARD, "left")]
    for unit, (y, color, way) in zip(h.T, sides, strict=True):
        ax.text(-0.9, y, rf"$\over{way}arrow{{h}}_t$", color=color, size=12, va="center")
        nodes = []
        for t, value in enumerate(unit):
            wins = bool(t == unit.argmax())
            width = 2.5 if wins else 1
            nodes.append(
                diagrams.node(ax, (t, y), f"{value:g}", color, filled=wins, width=width)
            )
        if way == "left":
            nodes.reverse()
        for start, end in pairwise(nodes):
            diagrams.link(ax, start, end, color)
        diagrams.node(ax, (n + 0.4, y), f"{unit.max():.2g}", color, width=2.5)
        diagrams.node(ax, (n + 1.4, y), f"{unit.mean():.2g}", color, filled=False)
    return figure


def confusion(counts: ArrayLike, labels: Sequence[str], title: str) -> Figure:
    """Una matriz de confusión pequeña. El color es la fracción de su fila."""
    matrix = np.asarray(counts)
    shares = matrix / np.maximum(1, matrix.sum(axis=1, keepdims=True))
    figure, ax = style.subplots(height=3.0)
    ax.imshow(shares, style.SEQUENTIAL, vmin=0, vmax=1, aspect="auto")
    for (row, column), count in np.ndenumerate(matrix):
        color = "white" if shares[row, column] > 0.45 else style.INK
        ax.text(column, row, str(count), color=color, ha="center", va="center")
    ax.set_xticks(range(len(labels)), labels, parse_math=False)
    ax.set_yticks(range(len(labels)), labels, parse_math=False)
    ax.set(title=title, xlabel="etiqueta predicha", ylabel="etiqueta correcta")
    return figure


def reliability_diagram(answers: Mapping[str, tuple[ArrayLike, ArrayLike]]) -> Figure:
    """Un panel por título, con la confianza de cada respuesta y si fue un acierto."""
    figure, axes = style.subplots(1, len(answers), height=3.1, sharey=True, squeeze=False)
    for ax, (title, (confidence, right)) in zip(axes[0], answers.items(), strict=True):
        bins = reliability(confidence, right)
        ax.plot([0, 1], [0, 1], color=style.NEUTRAL, ls="--", lw=1)
        ax.vlines(bins.confidence, bins.accuracy, bins.confidence, color=style.ACCENT, lw=1)
        areas = 600 * bins.counts / bins.counts.sum()
        ax.scatter(bins.confidence, bins.accuracy, areas, style.ACCENT, clip_on=False, zorder=3)
        ax.set(xlim=(0, 1.1), ylim=(0, 1.1), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
        ax.set(title=title, xlabel="confianza media")
    axes[0, 0].set_ylabel("fracción de aciertos")
    return figure


def word_weights(explanations: Sequence[tuple[str, Sequence[tuple[str, float]]]]) -> Figure:
    """Un panel por texto: su etiqueta predicha y lo que da `Classifier.explain`."""
    longest = max(len(weights) for _, weights in explanations)
    figure, axes = style.subplots(
        1, len(explanations), height=1.1 + 0.24 * longest, sharex=True, squeeze=False
    )
    for ax, (label, weights) in zip(axes[0], explanations, strict=True):
        words, values = zip(*weights, strict=True)
        colors = [style.ACCENT if value > 0 else _AGAINST for value in values]
        ax.barh(range(len(words)), values, color=colors)
        ax.axvline(0, color=style.INK, lw=0.8)
        ax.set_yticks(range(len(words)), words, parse_math=False)
        ax.set_ylim(longest - 0.4, -0.6)
        ax.set_title(f"Predice «{label}»", parse_math=False)
    figure.supxlabel(
        "importancia (nats): en contra, a la izquierda; a favor, a la derecha", size=10
    )
    return figure


def transfer_steps() -> Figure:
    """Los tres pasos de ULMFiT: qué lee cada uno y qué aprende a predecir."""
    figure, ax = diagrams.canvas((-0.5, 2.5), (-0.5, 2.5), "Un codificador, tres pasos", 2.6)
    steps = [
        ("mucho texto\ncualquiera", "1. preentrenar", "predice tokens"),
        ("tus textos,\nsin etiquetas", "2. adaptar", "predice tokens"),
        ("tus textos\netiquetados", "3. clasificar", "predice la etiqueta"),
    ]
    previous = None
    for x, (reads, name, predicts) in enumerate(steps):
        step = diagrams.node(ax, (x, 1.1), name, style.ACCENT, pad=0.5)
        diagrams.link(ax, diagrams.label(ax, (x, -0.1), reads), step, style.NEUTRAL)
        diagrams.link(ax, step, diagrams.label(ax, (x, 2.15), predicts), style.NEUTRAL)
        if previous:
            diagrams.link(ax, previous, step, style.ACCENT, 2)
            ax.text(x - 0.48, 1.3, "pesos", color=style.ACCENT, size=9, ha="center")
        previous = step
    return figure


def label_curves(sizes: Sequence[int], accuracy: Mapping[str, ArrayLike]) -> Figure:
    """La exactitud, de (semillas, tamaños), según los ejemplos etiquetados de cada clase."""
    figure = representations.label_curves(sizes, accuracy, "Aprender de pocas etiquetas")
    figure.axes[0].set_xlabel("ejemplos etiquetados por clase (escala logarítmica)")
    return figure
