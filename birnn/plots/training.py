"""Curvas de aprendizaje y los caminos del gradiente."""

from collections.abc import Mapping, Sequence
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter, StrMethodFormatter
from numpy.typing import ArrayLike

from birnn.plots import style
from birnn.plots.diagrams import arrow, box, canvas
from birnn.training.progress import History

_STROKES = ("-", "--", "-.", ":")


def learning_curves(
    history: History,
    *,
    floor: float | None = None,
    perplexity: bool = True,
    title: str = "Curva de aprendizaje",
) -> Figure:
    """Entrenamiento y, si la hay, validación con su mejor época.

    Con `perplexity=False` dibuja la pérdida. `floor` va en las unidades de lo dibujado.
    """
    losses = {"entrenamiento": history.train_loss}
    if history.validation_loss:
        losses["validación"] = history.validation_loss
    figure, ax = _losses(losses, floor, perplexity, title)
    if history.validation_loss:
        ax.axvline(history.best_epoch, color=style.INK, linewidth=0.8, label="mejor época")
    _legend(figure)
    return figure


def compare(
    histories: Mapping[str, History],
    *,
    validation: bool = False,
    floor: float | None = None,
    perplexity: bool = True,
    title: str = "Curvas de aprendizaje",
) -> Figure:
    """Una curva por entrenamiento: la de entrenamiento o, si se pide, la de validación."""
    losses = {
        name: history.validation_loss if validation else history.train_loss
        for name, history in histories.items()
    }
    figure, ax = _losses(losses, floor, perplexity, title)
    ax.set_ylabel(f"{ax.get_ylabel()} en {'validación' if validation else 'entrenamiento'}")
    _legend(figure)
    return figure


def gradient_by_distance(norms: Mapping[str, ArrayLike]) -> Figure:
    """Cada curva da la norma del gradiente a 0, 1, 2… pasos de la pérdida."""
    figure, ax = style.subplots()
    for (name, values), stroke in zip(norms.items(), cycle(_STROKES)):
        ax.semilogy(values, stroke, label=name)
    ax.set(
        title="Cuánto gradiente llega al pasado",
        xlabel="pasos hacia atrás desde la pérdida",
        ylabel="norma relativa del gradiente",
    )
    ax.grid(axis="y")
    _legend(figure)
    return figure


def error_by_step(errors: Mapping[float, float]) -> Figure:
    """El error relativo de las diferencias finitas, según su paso ε."""
    figure, ax = style.subplots(height=2.8)
    ax.loglog(list(errors), list(errors.values()), "o-")
    ax.set(title="Ni muy grande ni muy pequeño", xlabel="paso ε", ylabel="error relativo")
    ax.grid(axis="y")
    return figure


def gradient_paths(tokens: Sequence[str], t: int) -> Figure:
    """La celda de avance sobre `tokens`, con los caminos de vuelta hasta el estado t."""
    last = len(tokens) - 2  # el último estado que predice algo
    if not 0 <= t <= last:
        raise ValueError(f"La posición debe estar entre 0 y {last}, y es {t}.")
    figure, ax = canvas((-0.5, last + 0.5), (-0.2, 2.3), "Los caminos de la pérdida al estado")
    for k in range(last + 1):
        ax.text(k, 0, tokens[k], ha="center", va="center")
        box(ax, (k, 1), rf"$\overrightarrow{{h}}_{k}$", style.FORWARD)
        box(ax, (k, 2), f"$\\ell_{k + 1}$\n{tokens[k + 1]}", style.NEUTRAL)
        arrow(ax, (k, 0.15), (k, 0.76), style.NEUTRAL)
        arrow(ax, (k - 0.06, 1.24), (k - 0.06, 1.72), style.NEUTRAL)
        if k >= t:
            arrow(ax, (k + 0.06, 1.72), (k + 0.06, 1.24), style.ACCENT, 2)
        if k < last:
            arrow(ax, (k + 0.2, 1.07), (k + 0.8, 1.07), style.NEUTRAL)
        if t <= k < last:
            arrow(ax, (k + 0.8, 0.93), (k + 0.2, 0.93), style.ACCENT, 2)
    ax.text(t + 0.14, 1.48, "inmediato", color=style.ACCENT, va="center")
    if t < last:
        ax.text(t + 0.52, 0.8, "por el\ntiempo", color=style.ACCENT, ha="center", va="top")
    return figure


def shared_outputs() -> Figure:
    """Los dos productos de la capa de salida y las vistas que usan cada uno."""
    figure, ax = canvas((-0.5, 2.5), (-0.25, 1.25), "Dos productos, tres vistas", 2.2)
    for column, (view, color) in zip((0, 2, 1), style.CONTEXT_COLORS.items(), strict=True):
        box(ax, (column, 1), f"pérdida {view}", color)
    for x, accent, index, color in (
        (0.5, r"\overrightarrow", "t-1", style.FORWARD),
        (1.5, r"\overleftarrow", "t+1", style.BACKWARD),
    ):
        box(ax, (x, 0), f"${accent}{{W}}\\,{accent}{{h}}_{{{index}}}$", color)
        for side in (-1, 1):
            arrow(ax, (x + 0.12 * side, 0.22), (x + 0.42 * side, 0.84), color)
    return figure


def _by_epoch(curves: Mapping[str, Sequence[float]]) -> tuple[Figure, Axes]:
    figure, ax = style.subplots()
    for (name, values), stroke in zip(curves.items(), cycle(_STROKES)):
        if not values:
            raise ValueError(f"El historial no tiene valores para la curva «{name}».")
        marker = "o" if len(values) <= 20 else ""
        ax.plot(range(1, len(values) + 1), values, stroke, marker=marker, ms=4, label=name)
    ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    ax.set_xlabel("época")
    ax.grid(axis="y")
    return figure, ax


def _losses(
    losses: Mapping[str, Sequence[float]], floor: float | None, perplexity: bool, title: str
) -> tuple[Figure, Axes]:
    if perplexity:
        losses = {name: np.exp(values).tolist() for name, values in losses.items()}
    figure, ax = _by_epoch(losses)
    if floor is not None:
        ax.axhline(floor, color=style.INK, linestyle=":", linewidth=1, label="piso de entropía")
    low, high = ax.dataLim.intervaly
    if perplexity and high > 5 * low:  # en escala lineal, el principio aplastaría el final
        ax.set_yscale("log")
        ax.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if high < 1000 * low else (1,)))
        ax.yaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
        ax.yaxis.set_minor_formatter(NullFormatter())
    ax.set(title=title, ylabel="perplejidad" if perplexity else "pérdida")
    return figure, ax


def _legend(figure: Figure) -> None:
    columns = 3 if len(figure.axes[0].lines) <= 3 else 2
    figure.legend(loc="outside lower center", ncols=columns, frameon=False)
