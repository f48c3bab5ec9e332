"""Figuras para trabajar con un corpus propio: reparto, curvas y asociaciones."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure

from birnn.plots import style
from birnn.training.progress import History


def blocks(parts: Sequence[str]) -> Figure:
    """Un texto cortado en bloques; `parts` da la partición de cada uno, en orden."""
    figure, ax = style.subplots(height=1.7)
    looks = [(style.LIGHT, ""), (style.ACCENT, ""), (style.INK, "////")]
    for name, (color, hatch) in zip(dict.fromkeys(parts), looks, strict=False):
        places = [k for k, part in enumerate(parts) if part == name]
        ax.bar(places, 1, 1, color=color, hatch=hatch, edgecolor="white", label=name)
    ax.set(title="El reparto por bloques", xlabel="bloque, del principio al final del texto")
    ax.set(xlim=(-0.5, len(parts) - 0.5), xticks=range(len(parts)), yticks=[])
    ax.tick_params(labelsize=9, length=0)
    ax.spines[:].set_visible(False)
    figure.legend(loc="outside lower center", ncols=3, frameon=False)
    return figure


def diagnosis(histories: Mapping[str, History], baseline: float) -> Figure:
    """Un panel por entrenamiento, con sus dos curvas y la perplejidad de la línea base."""
    figure, _ = style.subplots(
        len(histories), height=0.8 + 1.5 * len(histories), sharex=True, sharey=True
    )
    for ax, (name, history) in zip(figure.axes, histories.items(), strict=True):
        epochs = range(1, history.epochs + 1)
        train, validation = history.train_perplexity, history.validation_perplexity
        ax.plot(epochs, train, "o-", ms=4, color=style.ACCENT, label="entrenamiento")
        ax.plot(epochs, validation, "o--", ms=4, color=style.NEUTRAL, label="validación")
        ax.axhline(baseline, ls=":", lw=1, color=style.INK, label="línea base")
        ax.set_title(name, fontsize=10)
        ax.set_ylabel("perplejidad")
        ax.locator_params(integer=True)
    figure.axes[-1].set_xlabel("época")
    handles, names = figure.axes[0].get_legend_handles_labels()
    figure.legend(handles, names, loc="outside lower center", ncols=3, frameon=False)
    return figure


def adaptation(
    panels: Mapping[str, tuple[Sequence[int], Mapping[str, Sequence[float]]]],
) -> Figure:
    """`{lengua: (tamaños, {modelo: bits por carácter con cada tamaño})}`: hasta 4 modelos."""
    figure, _ = style.subplots(1, len(panels), height=3.5)
    looks = [
        (style.NEUTRAL, "--"),
        (style.ACCENT, "o-"),
        (style.INK, "^-"),
        (style.NEUTRAL, "s:"),
    ]
    for ax, (title, (sizes, models)) in zip(figure.axes, panels.items(), strict=True):
        for (name, bits), (color, line) in zip(models.items(), looks, strict=False):
            ax.plot(sizes, bits, line, color=color, ms=5, label=name)
        ax.set(xscale="log", xlabel="miles de tokens propios")
        ax.set_title(title, fontsize=10)
        ax.set_xticks(sizes, [f"{size / 1000:g}" for size in sizes])
        ax.minorticks_off()
    figure.axes[0].set_ylabel("bits por carácter")
    handles, names = figure.axes[0].get_legend_handles_labels()
    figure.legend(handles, names, loc="outside lower center", ncols=2, frameon=False)
    return figure


def associations(groups: Mapping[str, Mapping[str, float]], poles: tuple[str, str]) -> Figure:
    """Un panel por grupo y una barra por frase. `poles` nombra los lados − y +."""
    sizes = [len(values) for values in groups.values()]
    height = 0.7 + 0.3 * len(sizes) + 0.17 * sum(sizes)
    figure, _ = style.subplots(len(sizes), height=height, sharex=True, height_ratios=sizes)
    for ax, (name, values) in zip(figure.axes, groups.items(), strict=True):
        phrases = sorted(values, key=values.__getitem__)
        ax.barh(phrases, [values[phrase] for phrase in phrases], 0.7, color=style.ACCENT)
        ax.axvline(0, color=style.NEUTRAL, lw=0.8)
        ax.axvline(float(np.mean(list(values.values()))), color=style.INK, ls="--", lw=1)
        ax.set_title(name, fontsize=10)
        ax.tick_params(labelsize=9)
        ax.margins(y=0.02)
    figure.axes[-1].set_xlabel(
        f"← hacia «{poles[0]}»      asociación      hacia «{poles[1]}» →"
    )
    return figure
