"""Mapas de palabras: PCA, t-SNE y puntos con rótulos que no se pisan."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle
from typing import NamedTuple, cast

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patches import Arc, Circle
from matplotlib.path import Path
from matplotlib.transforms import Bbox
from numpy.typing import ArrayLike
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE
from threadpoolctl import threadpool_limits

from birnn.nn.core import Array
from birnn.plots import style
from birnn.plots.diagrams import arrow
from birnn.similarity import normalize

# Ni azul, ni naranja ni morado, que significan una dirección.
_COLORS = (style.ACCENT, "#b0286b", style.INK, "#7a6500", style.NEUTRAL, "#7b3326")
_MARKERS = "os^DvXP"
_GAPS = (3, 8, 13, 19, 26, 34, 44, 56, 70)  # del punto a su rótulo, en puntos tipográficos
_ANGLES = (0, 180, 90, 270, 45, 135, 315, 225, 22, 158, 338, 202, 68, 112, 292, 248)


class _Place(NamedTuple):
    """Un sitio para un rótulo, en píxeles: su caja y la guía que la une a su punto."""

    box: Bbox
    guide: Path
    gap: int


def _places(point: Array, size: Array, scale: float) -> Iterator[_Place]:
    """Cajas de tamaño `size` en torno a un punto, de la más cercana a la más lejana."""
    for gap in _GAPS:
        for angle in np.radians(_ANGLES):
            direction = np.array([np.cos(angle), np.sin(angle)])
            anchor = point + gap * scale * direction
            center = anchor + direction / np.abs(direction).max() * size / 2
            box = Bbox([center - size / 2, center + size / 2])
            yield _Place(box, Path([point, anchor]), gap)


def _choose(
    places: Iterator[_Place], frame: Bbox, dots: list[Bbox], taken: list[_Place], scale: float
) -> _Place | None:
    """El primer sitio libre, mejor si no cruza guías ni parece de otro punto."""
    fallback = None
    obstacles = [*dots, *(other.box for other in taken)]
    for place in places:
        box, guide, gap = place
        point = np.asarray(guide.vertices)[0]
        if frame.count_contains(box.corners()) < 4 or box.count_overlaps(obstacles):
            continue
        fallback = fallback or place
        ambiguous = gap == _GAPS[0] and box.padded(4 * scale).count_overlaps(dots)
        crosses = any(
            guide.intersects_bbox(other) and not other.contains(*point) for other in obstacles
        )
        if not (ambiguous or crosses or any(old.guide.intersects_bbox(box) for old in taken)):
            return place
    return fallback


def label_points(
    ax: Axes, points: ArrayLike, labels: Sequence[str], colors: Sequence[str] | None = None
) -> None:
    """Rotula cada punto sin tapar otro punto ni otro rótulo; un rótulo vacío se omite.

    Llámala al final, con los títulos y los límites ya puestos: fija la posición de los ejes.
    Un rótulo que queda lejos lleva una guía hasta su punto. Si no cabe, es un error.
    """
    figure = cast(Figure, ax.figure)
    FigureCanvasAgg(figure)
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    scale = figure.dpi / 72
    frame = ax.get_window_extent()
    to_data = ax.transData.inverted()
    xy = ax.transData.transform(np.asarray(points, dtype=float))
    dots = [Bbox([p - 3 * scale, p + 3 * scale]) for p in xy]
    taken: list[_Place] = []
    # Primero los puntos más apretados, que tienen menos sitio donde elegir.
    crowding = np.exp(-np.linalg.norm(xy[:, None] - xy, axis=-1) / (20 * scale)).sum(axis=1)
    for i in (i for i in np.argsort(-crowding, kind="stable") if labels[i]):
        color = colors[i] if colors else style.INK
        text = ax.text(0, 0, labels[i], size=9, color=color, parse_math=False)
        size = text.get_window_extent().size + np.array([4, 1]) * scale
        place = _choose(
            _places(xy[i], size, scale), frame, dots[:i] + dots[i + 1 :], taken, scale
        )
        if place is None:
            raise ValueError(f"No cabe «{labels[i]}»: rotula menos puntos o aumenta height.")
        taken.append(place)
        center = to_data.transform(place.box.min + size / 2)
        text.set(position=center, ha="center", va="center")
        text.set_bbox({"color": "white", "lw": 0, "pad": 0})  # una guía ajena pasa por detrás
        if place.gap > _GAPS[0]:
            x, y = to_data.transform(place.guide.vertices).T
            ax.plot(x, y, color=color, lw=0.5, zorder=0.9, scalex=False, scaley=False)


def _points(ax: Axes, points: Array, groups: Sequence[str] | None, size: float) -> list[str]:
    """Dibuja cada grupo con su color y su marcador, y devuelve el color de cada punto."""
    names = np.array([""] * len(points) if groups is None else groups)
    colors = {}
    for name, color, marker in zip(dict.fromkeys(names), cycle(_COLORS), cycle(_MARKERS)):
        x, y = points[names == name].T
        ax.scatter(x, y, s=size, c=color, marker=marker, lw=0, label=name)
        colors[name] = color
    margin = 0.08 * np.ptp(points, axis=0).max()  # sitio para los rótulos de la orilla
    ax.update_datalim([points.min(axis=0) - margin, points.max(axis=0) + margin])
    ax.autoscale_view()
    ax.set_aspect("equal", adjustable="datalim")  # si no, las distancias se deforman
    return [colors[name] for name in names]


def scatter(
    panels: Mapping[str, ArrayLike],
    labels: Sequence[str] | None = None,
    groups: Sequence[str] | None = None,
    *,
    axis_labels: tuple[str, str] = ("componente 1", "componente 2"),
    height: float = 3.4,
) -> Figure:
    """Los mismos n objetos en uno o varios planos, con dos paneles por fila.

    Args:
        panels: el título de cada panel y sus puntos, de (n, 2), como los de `pca` o `tsne`.
        labels: el rótulo de cada punto; "" lo deja sin rotular.
        groups: el grupo de cada punto, que decide su color y su marcador.
        axis_labels: los nombres de los dos ejes.
        height: la altura de la figura, en pulgadas.
    """
    planes = [np.asarray(points, dtype=float) for points in panels.values()]
    sizes = {len(each) for each in (*planes, labels, groups) if each is not None}
    if len(sizes) != 1 or {points.shape[1:] for points in planes} != {(2,)}:
        raise ValueError("Cada panel necesita puntos de (n, 2), con n rótulos y n grupos.")
    columns = min(2, len(planes))
    figure, _ = style.subplots(-(-len(planes) // columns), columns, height=height)
    for spare in figure.axes[len(planes) :]:
        spare.remove()
    for ax, title, points in zip(figure.axes, panels, planes, strict=True):
        colors = _points(ax, points, groups, 12 if labels is None else 24)
        ax.set_title(title, size=11, parse_math=False)
        ax.set(xlabel=axis_labels[0], ylabel=axis_labels[1])
    if groups is not None:
        handles = figure.axes[0].collections
        figure.legend(handles=handles, loc="outside lower center", ncols=3, frameon=False)
    if labels is not None:
        for ax, points in zip(figure.axes, planes, strict=True):
            label_points(ax, points, labels, colors)
    return figure


def pca(vectors: ArrayLike) -> Array:
    """Las dos primeras componentes principales de n vectores: de (n, d) a (n, 2)."""
    return PCA(2, svd_solver="full").fit_transform(np.asarray(vectors, dtype=float))


def tsne(vectors: ArrayLike, *, perplexity: float = 30, seed: int = 0) -> Array:
    """Un mapa t-SNE de n vectores, desde posiciones al azar: de (n, d) a (n, 2)."""
    x = np.asarray(vectors, dtype=float)
    if not 0 < perplexity < len(x):
        raise ValueError(f"perplexity debe ser positiva y menor que los {len(x)} puntos.")
    with threadpool_limits(1):  # con pocos puntos, repartir el trabajo cuesta más que hacerlo
        return TSNE(perplexity=perplexity, init="random", random_state=seed).fit_transform(x)


def arrows(vectors: Mapping[str, Sequence[float]]) -> Figure:
    """Vectores del plano, tal cual y normalizados, con el ángulo entre los dos primeros."""
    figure, axes = style.subplots(1, 2, height=3.0)
    raw = np.array(list(vectors.values()), dtype=float)
    planes = {"Tal cual": raw, "Normalizados": normalize(raw)}
    first, second = sorted(np.degrees(np.arctan2(raw[:2, 1], raw[:2, 0])))
    for ax, (title, points) in zip(axes, planes.items(), strict=True):
        reach = np.abs(points).max()
        for word, point in zip(vectors, points, strict=True):
            arrow(ax, (0, 0), point, style.INK, shrinkA=0, shrinkB=0)
            ax.annotate(word, point, (2, 4), textcoords="offset points", parse_math=False)
        for point in points[1:]:
            ax.plot(*np.transpose([points[0], point]), "--", color=style.ACCENT)
        ax.add_patch(Arc((0, 0), reach / 2, reach / 2, theta1=first, theta2=second))
        limits = (min(0, points.min()) - 0.2 * reach, 1.45 * reach)
        ax.set(xlim=limits, ylim=limits, aspect="equal")
        ax.set(title=title, xlabel="coordenada 1", ylabel="coordenada 2")
    axes[1].add_patch(Circle((0, 0), 1, fill=False, color=style.LIGHT, lw=2, zorder=0))
    return figure


def projection(points: ArrayLike, directions: Mapping[str, Sequence[float]]) -> Figure:
    """La sombra de unos puntos centrados sobre cada dirección, y lo que se pierde con ella."""
    x = np.asarray(points, dtype=float)
    figure, _ = style.subplots(1, len(directions), height=3.0)
    reach = 1.25 * np.linalg.norm(x, axis=1).max()
    for ax, (title, direction) in zip(figure.axes, directions.items(), strict=True):
        u = normalize(direction)
        shadows = np.outer(x @ u, u)
        ax.axline((0, 0), tuple(u), color=style.NEUTRAL, lw=1, zorder=0)
        for point, shadow in zip(x, shadows, strict=True):
            ax.plot(*np.transpose([point, shadow]), ":", color=style.NEUTRAL, zorder=0)
        ax.scatter(x[:, 0], x[:, 1], s=70, c="white", edgecolors=style.INK, label="punto")
        ax.scatter(shadows[:, 0], shadows[:, 1], s=20, color=style.ACCENT, label="sombra")
        ax.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal")
        ax.set(title=title, xlabel="coordenada 1", ylabel="coordenada 2")
    figure.axes[0].legend(frameon=False, loc="upper left")
    return figure
