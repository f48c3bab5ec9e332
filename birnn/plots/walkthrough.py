"""La red que el capítulo 2 calcula a mano, con todos sus números de ida y de vuelta."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from matplotlib.figure import Figure

from birnn import nn
from birnn.nn.core import Array
from birnn.plots import style
from birnn.plots.cells import _COLORS, _HEIGHTS, _NAMES, _STATES, _place
from birnn.plots.diagrams import link

_VOCABULARY = ("<BOS>", "<EOS>", "<unk>", "come", "el", "gato", "perro")
_SENTENCE = ("<BOS>", "el", "perro", "come", "<EOS>")
_CORPUS = (_SENTENCE, ("<BOS>", "el", "gato", "come", "<EOS>"))
_UPDATES, _RATE = 100, 0.1  # lo justo para aprender sin que el gradiente se quede en 0.000
_STEPS = {"left": 1, "right": -1}  # el sentido de la lectura

_C = np.array([[1, -1, 0, 1, 0, -1, -1], [0, 0, 0, -1, 1, -0.5, -1]])
_W = np.pad(_C.T, ((0, 0), (0, 1)))  # cada fila: el embedding del token y un cero
_CELLS = {
    "left": {
        "V": np.array([[0, 0.5, 0], [-1, 0, 0.5], [0.5, 0, 1]]),
        "U": np.array([[1, 0], [0, 1], [0.5, -0.5]]),
        "b": np.array([0, 0.5, 0]),
    },
    "right": {
        "V": np.array([[0.5, 0, -1], [0, 1, 0], [1, 0, 0.5]]),
        "U": np.array([[0, 1], [1, 0], [-0.5, 0.5]]),
        "b": np.array([0.5, 0, 0]),
    },
}


@dataclass(frozen=True)
class _Weights:
    cells: Mapping[str, Mapping[str, Array]]
    W: Array


_BY_HAND = _Weights(_CELLS, _W)


@dataclass(frozen=True)
class _Trace:
    """Los arreglos de cada celda, con una fila por posición. La pérdida es la de `both`."""

    offsets: dict[str, int]  # w_t se predice con el estado t + offset de cada celda
    u: dict[str, Array]  # U x_t + b
    memory: dict[str, Array]  # V por el estado anterior
    h: dict[str, Array]
    loss: float  # la suma de las sorpresas
    p: Array  # (T, N): la fila t - 1 predice w_t
    dz: Array
    immediate: dict[str, Array]
    carried: dict[str, Array]  # lo que vuelve por el tiempo
    da: dict[str, Array]


def _trace(
    tokens: Sequence[str] = _SENTENCE, leak: bool = False, weights: _Weights = _BY_HAND
) -> _Trace:
    """Con `leak`, w_t se predice desde los dos estados de t - 1, como en el modelo ingenuo."""
    ids = np.array([_VOCABULARY.index(token) for token in tokens])
    offsets = {"left": -1, "right": -1 if leak else 1}
    words = np.arange(1, len(ids) - 1)
    u = {}
    memory = {}
    h = {}
    backwards = {}
    for side, step in _STEPS.items():
        cell = nn.Elman(2, 3, np.random.default_rng(0))
        for name, parameter in cell.parameters().items():
            parameter.value[:] = weights.cells[side][name]
        u[side] = cell.project(_C.T[ids])[0]
        mask = np.ones((1, len(ids)), dtype=bool)
        states, backwards[side] = nn.unroll(
            cell, u[side][None, ::step], mask, cell.zero_state(1)
        )
        h[side] = states[0, ::step]
        memory[side] = nn.Shift()(states)[0][0, ::step] @ cell.V.value.T

    z = sum(h[side][words + offsets[side]] for side in _STEPS) @ weights.W.T
    z[:, :2] = -np.inf  # las marcas no caben en un hueco
    dz = nn.cross_entropy(z, ids[words])[1]

    immediate = {}
    carried = {}
    da = {}
    for side, step in _STEPS.items():
        immediate[side] = np.zeros_like(h[side])
        immediate[side][words + offsets[side]] = dz @ weights.W
        da[side] = backwards[side](immediate[side][None, ::step])[0][0, ::step]
        later = nn.Shift()(da[side][None, ::-step])[0][0, ::-step]
        carried[side] = later @ weights.cells[side]["V"]
    p = nn.softmax(z)
    loss = -np.log(p[words - 1, ids[words]]).sum()
    return _Trace(offsets, u, memory, h, loss, p, dz, immediate, carried, da)


def _descend(weights: _Weights, leak: bool) -> _Weights:
    """Un paso de descenso por gradiente sobre las dos oraciones. Los embeddings no cambian."""
    cells = {
        side: {k: v.copy() for k, v in cell.items()} for side, cell in weights.cells.items()
    }
    W = weights.W.copy()
    for tokens in _CORPUS:
        trace = _trace(tokens, leak, weights)
        x = _C.T[[_VOCABULARY.index(token) for token in tokens]]
        for side, step in _STEPS.items():
            da = trace.da[side]
            h = trace.h[side]
            cells[side]["V"] -= _RATE * da[::step][1:].T @ h[::step][:-1]
            cells[side]["U"] -= _RATE * da.T @ x
            cells[side]["b"] -= _RATE * da.sum(axis=0)
            W -= _RATE * trace.dz.T @ h[np.arange(1, len(tokens) - 1) + trace.offsets[side]]
    return _Weights(cells, W)


@cache
def _trained(leak: bool) -> _Weights:
    """La fuga solo se nota en una red que ha aprendido a aprovecharla."""
    weights = _BY_HAND
    for _ in range(_UPDATES):
        weights = _descend(weights, leak)
    return weights


def _number(value: float) -> str:
    return f"{value:z.3f}".replace("-", "−")


def _diagram(trace: _Trace, values: Mapping[str, Array], gradient: bool) -> Figure:
    figure, ax = style.subplots(height=4.2)
    last = len(_SENTENCE) - 1
    boxes = {}
    for t, token in enumerate(_SENTENCE):
        if 0 < t < last:
            token += f"\np = {trace.p[t - 1, _VOCABULARY.index(token)]:.3f}"
        boxes["token", t] = _place(ax, ("token", t), token, style.INK)
        for side in _STEPS:
            name = "$" + (r"\delta " if gradient else "") + f"{_STATES[side]}_{t}$"
            label = "\n".join([name, *map(_number, values[side][t])])
            boxes[side, t] = _place(ax, (side, t), label, _COLORS[side])
            boxes[side, t].set(size=10, color=style.INK, multialignment="right")
    for side, step in _STEPS.items():
        for t in range(last + 1):
            link(
                ax,
                boxes["token", t],
                boxes[side, t],
                style.LIGHT if gradient else _COLORS[side],
            )
            links = (
                [((side, t - step), (side, t), _COLORS[side])] if 0 <= t - step <= last else []
            )
            if 0 < t < last:
                links.append(((side, t + trace.offsets[side]), ("token", t), style.BOTH))
            for start, end, color in links:
                if gradient:
                    start, end, color = end, start, style.ACCENT
                link(ax, boxes[start], boxes[end], color, width=1.6)
        y = 1.52 * _HEIGHTS[side]
        ax.text(last / 2, y, _NAMES[side], color=_COLORS[side], ha="center", va="center")
    ax.set(xlim=(-0.45, last + 0.45), ylim=(-1.65, 1.65))
    ax.set_axis_off()
    return figure


def states() -> Figure:
    """Los estados sobre «el perro come», y la probabilidad que `both` da a cada palabra."""
    trace = _trace()
    return _diagram(trace, trace.h, gradient=False)


def gradients() -> Figure:
    """La derivada total de las sorpresas de `both` respecto de cada estado."""
    trace = _trace()
    total = {side: trace.immediate[side] + trace.carried[side] for side in _STEPS}
    return _diagram(trace, total, gradient=True)
