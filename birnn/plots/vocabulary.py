"""Figuras del vocabulario: vectores one-hot, conteos, ley de Zipf y suavizado."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from birnn.nn.core import Array
from birnn.plots import diagrams, style
from birnn.text.vocabulary import Sentence, Vocabulary


def _matrix(ax: Axes, values: Array, marked: Array, left: float = 0, top: float = 0) -> None:
    """Una casilla por valor, con las de `marked` destacadas. El eje y crece hacia abajo."""
    for (row, column), value in np.ndenumerate(values):
        x = left + column
        y = top + row
        on = marked[row, column]
        fill = style.ACCENT if on else "white"
        ax.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, fc=fill, ec=style.LIGHT))
        label = f"{value:g}".replace("-", "−")
        color = "white" if on else style.NEUTRAL
        ax.text(x, y, label, ha="center", va="center", color=color, size=9)


def _label_grid(ax: Axes, rows: Sequence[str], columns: Sequence[str]) -> None:
    """Rotula las filas y las columnas de una matriz dibujada desde el origen."""
    ax.set(xlim=(-0.5, len(columns) - 0.5), ylim=(len(rows) - 0.5, -0.5))
    ax.set_xticks(range(len(columns)), columns, size=9, parse_math=False)
    ax.set_yticks(range(len(rows)), rows, size=9, parse_math=False)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


def one_hot(vocabulary: Vocabulary, sentence: Sentence) -> Figure:
    """El vector one-hot de cada token de una oración, uno por columna."""
    ids = vocabulary.encode(sentence)
    vectors = np.arange(len(vocabulary))[:, None] == ids
    figure, ax = style.subplots(height=3.9)
    _matrix(ax, vectors.astype(int), vectors)
    rows = [f"{token} ({i})" for i, token in enumerate(vocabulary)]
    _label_grid(ax, rows, [f"t = {t}\n{w}" for t, w in enumerate(vocabulary.decode(ids))])
    ax.set(title="Un vector one-hot por posición", ylabel="token (índice)")
    return figure


def lookup(vocabulary: Vocabulary, C: Array, word: str) -> Figure:
    """El producto C s = x para una palabra, con la columna elegida destacada."""
    d, N = C.shape
    chosen = np.arange(N)[:, None] == vocabulary.index(word)
    middle = (N - 1) / 2
    top = (N - d) / 2
    figure, ax = style.subplots(height=3.9)
    _matrix(ax, C, np.tile(chosen.T, (d, 1)), top=top)
    _matrix(ax, chosen.astype(int), chosen, left=N + 1)
    _matrix(ax, C @ chosen, np.ones((d, 1), bool), left=N + 3.5, top=top)
    for i, token in enumerate(vocabulary):
        ax.text(i, top + d - 0.3, token, rotation=90, ha="center", va="top", size=9)
    for x, y, text in [
        (middle, top - 1.2, f"$C$  ({d} × {N})"),
        (N + 1, -1.2, f"$s_t$  ({N} × 1)"),
        (N + 3.5, top - 1.2, f"$x_t$  ({d} × 1)"),
        (N, middle, "·"),
        (N + 2.25, middle, "="),
    ]:
        ax.text(x, y, text, ha="center", va="center")
    ax.set(xlim=(-0.6, N + 5.3), ylim=(N - 0.4, -1.8), title=f"El embedding de «{word}»")
    ax.set_axis_off()
    return figure


def prefix_tree(sentences: Sequence[Sequence[str]], highlight: Sequence[str] = ()) -> Figure:
    """El árbol de los comienzos de unas pocas oraciones, con el camino de una destacado.

    Cada rama lleva la fracción de oraciones que, llegadas a ese punto, siguen por ella.
    """
    paths = [("<BOS>", *words, "<EOS>") for words in sentences]
    counts = Counter(path[:end] for path in paths for end in range(1, len(path) + 1))
    leaves = sorted(set(paths))
    chosen = ("<BOS>", *highlight, "<EOS>")
    x = {
        node: np.mean([i for i, leaf in enumerate(leaves) if leaf[: len(node)] == node])
        for node in counts
    }
    figure, ax = style.subplots(height=4.6)
    for node, count in counts.items():
        on = node == chosen[: len(node)]
        color = style.ACCENT if on else style.NEUTRAL
        parent = node[:-1]
        y = -len(node)
        at = float(x[node]), y
        diagrams.box(ax, at, node[-1], color, filled=on, pad=0.25, size=9, parse_math=False)
        if parent:
            ax.plot([x[parent], x[node]], [y + 1, y], color=color, lw=2.5 if on else 0.8)
            middle = float(x[parent] + x[node]) / 2
            diagrams.label(ax, (middle, y + 0.5), f"{count}/{counts[parent]}", size=9)
    ax.set(xlim=(-0.5, len(leaves) - 0.5), title="Cada oración es un camino")
    ax.set_axis_off()
    return figure


def bigram_counts(vocabulary: Vocabulary, counts: Array) -> Figure:
    """La matriz N × N de conteos: una fila por token anterior y una columna por siguiente."""
    figure, ax = style.subplots(height=4.5)
    _matrix(ax, counts, counts > 0)
    _label_grid(ax, vocabulary.tokens, vocabulary.tokens)
    ax.tick_params(axis="x", rotation=90)
    ax.set(
        title="Veces que aparece cada par", xlabel="token siguiente", ylabel="token anterior"
    )
    return figure


def zipf(counts: Mapping[str, int], labels: Sequence[str] = ()) -> Figure:
    """La frecuencia de cada tipo frente a su rango, con los de `labels` rotulados.

    La recta de referencia es K / rango, con K igual a la mediana de rango × frecuencia.
    """
    words = sorted(counts, key=lambda word: (-counts[word], word))
    ranks = np.arange(1, len(words) + 1)
    frequencies = np.array([counts[w] for w in words])
    figure, ax = style.subplots()
    ax.loglog(ranks, frequencies, color=style.ACCENT, lw=2, label="corpus")
    line = np.median(ranks * frequencies) / ranks
    ax.loglog(ranks, line, "--", color=style.NEUTRAL, label="proporcional a 1 / rango")
    for word in labels:
        point = (words.index(word) + 1, counts[word])
        ax.plot(*point, "o", color=style.INK, ms=4)
        ax.annotate(word, point, xytext=(4, 5), textcoords="offset points", size=9)
    ax.set(title="La ley de Zipf", xlabel="rango (1 = el más frecuente)", ylabel="frecuencia")
    ax.legend(frameon=False, loc="lower left")
    return figure


def smoothing(
    ks: Sequence[float], train: Sequence[float], validation: Sequence[float]
) -> Figure:
    """La perplejidad según la k del suavizado, con la mejor de validación señalada."""
    figure, ax = style.subplots(height=3.0)
    ax.semilogx(ks, train, "o-", color=style.ACCENT, label="entrenamiento")
    ax.semilogx(ks, validation, "o--", color=style.NEUTRAL, label="validación")
    best = int(np.argmin(validation))
    ax.annotate(
        f"mínimo: k = {ks[best]:g}",
        (ks[best], validation[best]),
        xytext=(0, 26),
        textcoords="offset points",
        ha="center",
        arrowprops={"arrowstyle": "->", "color": style.INK, "shrinkB": 5},
    )
    ax.set_xticks(ks, [f"{k:g}" for k in ks])
    ax.minorticks_off()
    ax.set(title="¿Cuánto suavizar?", xlabel="k", ylabel="perplejidad", ylim=(0, None))
    ax.legend(frameon=False, loc="upper left")
    return figure
