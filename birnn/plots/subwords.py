"""Subpalabras: cómo se parte un texto, cuánto cuesta predecirlo y qué entra en la muestra."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from birnn.plots import style
from birnn.plots.diagrams import box, canvas, label
from birnn.text.pieces import END, Pair, characters, merge


def segmentations(words: Sequence[str], rows: Mapping[str, Sequence[Sequence[str]]]) -> Figure:
    """Una fila por tokenizador, con los tokens de cada palabra sobre las letras que cubren."""
    starts = np.cumsum([0, *(len(word) + 1.2 for word in words)])
    figure, ax = canvas(
        (-0.2, starts[-1] - 0.2),
        (len(rows) - 0.3, -0.7),
        "Una oración y sus tokens",
        height=0.4 + 0.7 * len(rows),
    )
    for y, (name, spellings) in enumerate(rows.items()):
        ax.text(0, y - 0.25, f"{name}: {sum(map(len, spellings))} tokens", color=style.INK)
        for x, word, tokens in zip(starts, words, spellings, strict=False):
            widths = np.array([len(token.removesuffix(END)) or 1 for token in tokens], float)
            widths *= len(word) / widths.sum()
            widths[-1] += 0.8  # el sitio de la marca
            for token, width in zip(tokens, widths, strict=True):
                color = style.NEUTRAL if token == "<unk>" else style.ACCENT
                frame = Rectangle((x, y - 0.15), width, 0.45, fc=style.tint(color), ec=color)
                ax.add_patch(frame)
                ax.text(
                    x + width / 2, y + 0.08, token, ha="center", va="center", parse_math=False
                )
                x += width
    return figure


def merge_trees(words: Sequence[str], merges: Sequence[Pair]) -> Figure:
    """Cómo se unen los caracteres de cada palabra. Cada unión lleva el número de su fusión."""
    figure, ax = canvas((-0.7, len("".join(words)) + len(words) - 1.3), (0, 1), "", height=2.7)
    start, top = 0, 1
    for word in words:
        nodes = [(piece, float(start + i), 0) for i, piece in enumerate(characters(word))]
        drawn = list(nodes)
        for number, pair in enumerate(merges, 1):
            for i, piece in enumerate(merge([node[0] for node in nodes], pair)):
                if piece != nodes[i][0]:
                    (_, x0, y0), (_, x1, y1) = nodes[i : i + 2]
                    x = (x0 + x1) / 2
                    y = max(y0, y1) + 1
                    ax.plot([x0, x, x1], [y0, y, y1], color=style.NEUTRAL, linewidth=1)
                    label(ax, (x, y + 0.4), str(number), style.ACCENT, size=9, weight="bold")
                    nodes[i : i + 2] = [(piece, x, y)]
                    drawn.append(nodes[i])
                    top = max(top, y)
        for node in drawn:
            color = style.ACCENT if node in nodes else style.NEUTRAL
            box(ax, node[1:], node[0], color, filled=node in nodes, pad=0.2, parse_math=False)
        start += len(word) + 1
    ax.set(ylim=(-0.4, top + 0.7), title="De los caracteres a las piezas")
    return figure


def bits_by_language(
    bits: Mapping[str, Mapping[str, float]], spelling: Mapping[str, float]
) -> Figure:
    """Un panel por lengua y una barra por tokenizador.

    De la primera barra se raya lo que cuesta deletrear las palabras desconocidas.
    """
    rows = -(-len(bits) // 2)
    figure, _ = style.subplots(rows, 2, height=0.8 + 1.35 * rows, sharex=True, sharey=True)
    for ax, (language, found) in zip(figure.axes, bits.items(), strict=False):
        values = list(found.values())
        paid = spelling[language]
        bars = ax.barh(list(found), values, 0.7, color=style.ACCENT)
        ax.bar_label(bars, fmt="%.2f", padding=3, fontsize=9, color=style.INK)
        hatched = ax.barh(
            0, paid, 0.7, left=values[0] - paid, fc="white", ec=style.ACCENT, hatch="////"
        )
        ax.set_title(language, fontsize=10)
        ax.yaxis.set_inverted(True)
        ax.margins(x=0.25)
    ax.set_xlim(left=0)
    figure.supxlabel("bits por carácter (menos es mejor)", fontsize=10)
    figure.legend(
        [hatched[0]], ["deletrear cada <unk>"], loc="outside upper center", frameon=False
    )
    return figure


def inclusion(pi: ArrayLike) -> Figure:
    """La probabilidad de entrar en la muestra, de la pieza que más entra a la que menos."""
    ordered = np.sort(pi)[::-1]
    figure, ax = style.subplots(height=2.8)
    ax.loglog(np.arange(1, len(ordered) + 1), ordered, color=style.ACCENT)
    ax.set(title="Las piezas raras casi nunca compiten", xlabel="rango de la pieza")
    ax.set_ylabel(r"probabilidad de entrar, $\pi_j$")
    ax.grid()
    return figure
