"""La atención: la aditiva de Bahdanau, como una celda más, y la de producto escalar."""

from collections.abc import Callable

import numpy as np
from numpy.typing import DTypeLike

from birnn.nn.cells import Cell, State, StepBackward
from birnn.nn.core import Array, Parameter, Rng, uniform
from birnn.nn.layers import Linear
from birnn.nn.losses import softmax


class Attention:
    """Los pesos con que una celda de estado g consulta unos estados h_j de tamaño n.

    Q (k × m), K (k × n) y v (k) dan las puntuaciones e_j = v · tanh(Q g + K h_j). R, que
    tiene las filas de U y n columnas, lleva el vector de contexto a la entrada de la celda.
    """

    def __init__(
        self, cell: Cell, n: int, k: int, rng: Rng, dtype: DTypeLike = np.float64
    ) -> None:
        self.Q = uniform((k, cell.m), cell.m**-0.5, rng, dtype)
        self.K = uniform((k, n), n**-0.5, rng, dtype)
        self.v = uniform((k,), k**-0.5, rng, dtype)
        self.R = uniform((cell.blocks * cell.m, n), n**-0.5, rng, dtype)

    def parameters(self) -> dict[str, Parameter]:
        return {"Q": self.Q, "K": self.K, "v": self.v, "R": self.R}


class AttentionCell:
    """Una celda que, antes de cada paso, consulta los estados `h` y acumula su gradiente.

    `h` es de (lote, tiempo, n), y `mask` señala su relleno. Sirve para un solo recorrido:
    `alignment` guarda los pesos α de cada paso y, tras retropropagar, `gradient()` da dh.
    """

    def __init__(self, cell: Cell, attention: Attention, h: Array, mask: Array) -> None:
        self.cell = cell
        self.attention = attention
        self.h = h
        self.mask = mask
        self.keys, self._keys_backward = Linear(attention.K)(h)  # K h_j no depende del paso
        self.dh, self.dkeys = np.zeros_like(h), np.zeros_like(self.keys)
        self.alignment: list[Array] = []

    def attend(self, g: Array) -> tuple[Array, Callable[[Array], Array]]:
        """El vector de contexto Σ α_j h_j. `backward` devuelve el gradiente de g."""
        v = self.attention.v
        query, query_backward = Linear(self.attention.Q)(g)  # (lote, k)
        o = np.tanh(query[:, None] + self.keys)  # (lote, tiempo, k)
        alpha = softmax(np.where(self.mask, o @ v.value, -np.inf))  # (lote, tiempo)
        context = (alpha[:, None] @ self.h)[:, 0]  # (lote, n)
        self.alignment.append(alpha)

        def backward(dcontext: Array) -> Array:
            self.dh += alpha[..., None] * dcontext[:, None]
            dalpha = (self.h @ dcontext[..., None])[..., 0]
            de = alpha * (dalpha - (alpha * dalpha).sum(axis=1, keepdims=True))
            v.grad += (de[:, None] @ o).sum(axis=(0, 1))
            da = de[..., None] * v.value * (1 - o**2)
            self.dkeys += da
            return query_backward(da.sum(axis=1))

        return context, backward

    def step(self, u: Array, state: State) -> tuple[State, StepBackward]:
        """Un paso de la celda, con R · contexto sumado a su entrada."""
        context, attend_backward = self.attend(state[0])
        extra, extra_backward = Linear(self.attention.R)(context)
        new_state, cell_backward = self.cell.step(u + extra, state)

        def backward(dstate: State) -> tuple[Array, State]:
            du, (dg, *rest) = cell_backward(dstate)
            return du, (dg + attend_backward(extra_backward(du)), *rest)

        return new_state, backward

    def gradient(self) -> Array:
        """dh: lo que le llegó a cada h_j como valor y como clave. Suma el gradiente de K."""
        return self.dh + self._keys_backward(self.dkeys)


def dot_attention(
    g: Array, h: Array, mask: Array
) -> tuple[Array, Array, Callable[[Array], tuple[Array, Array]]]:
    """La atención de Luong, para todos los pasos a la vez: α_ij ∝ exp(g_i · h_j).

    `g` es de (lote, pasos, n); `h`, de (lote, tiempo, n), y `mask` señala el relleno de `h`.
    Da los contextos Σ_j α_ij h_j, los pesos α y un `backward` que devuelve dg y dh.
    """
    alpha = softmax(np.where(mask[:, None], g @ h.mT, -np.inf))  # (lote, pasos, tiempo)

    def backward(dcontext: Array) -> tuple[Array, Array]:
        dalpha = dcontext @ h.mT
        de = alpha * (dalpha - (alpha * dalpha).sum(axis=-1, keepdims=True))
        return de @ h, alpha.mT @ dcontext + de.mT @ g  # h es valor y también clave

    return alpha @ h, alpha, backward
