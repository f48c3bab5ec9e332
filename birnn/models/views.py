"""La capa de salida: tres distribuciones a partir de las puntuaciones de dos lados."""

from collections.abc import Callable

import numpy as np

from birnn.nn import Layer, Parameter, Select, Stack, log_softmax
from birnn.nn.core import Array
from birnn.nn.outputs import FullSoftmax, SampledSoftmax, without
from birnn.nn.threads import side_by_side
from birnn.text.vocabulary import BOS, EOS

VIEWS = ("left", "right", "both")
TARGETS = {"left": slice(1, None), "right": slice(None, -1), "both": slice(1, -1)}
IMPOSSIBLE = {"left": [BOS], "right": [EOS], "both": [BOS, EOS]}


def is_target(ids: Array, view: str) -> Array:
    """Qué posiciones predice una vista. En una oración sola son las de `TARGETS`."""
    return ~np.isin(ids, IMPOSSIBLE[view])


class Views:
    """left: softmax(W→ h→ + c→); right: softmax(W← h← + c←); both: las dos W h más c.

    W h se calcula en dos pasos: la capa de su lado, y después `output`, común a los dos.
    """

    def __init__(
        self, left: Layer, right: Layer, output: Layer, c: dict[str, Parameter]
    ) -> None:
        self.left = left
        self.right = right
        self.output = output
        self.c = c
        self.impossible = IMPOSSIBLE

    def bias(self, view: str) -> Array:
        """El sesgo de una vista, con -inf en los tokens que no pueden aparecer en ella."""
        return without(self.c[view].value, self.impossible[view])

    def __call__(self, h: Array, view: str) -> Array:
        """log p, de (filas, N), para los contextos h = [h→_{t-1}; h←_{t+1}], de (filas, 2m)."""
        h_left, h_right = np.split(h, 2, axis=-1)
        y_left = self.left(h_left)[0] if view != "right" else 0
        y_right = self.right(h_right)[0] if view != "left" else 0
        return log_softmax(self.output(np.add(y_left, y_right))[0] + self.bias(view))

    def loss(
        self, h: Array, ids: Array, mask: Array, softmax: FullSoftmax | SampledSoftmax
    ) -> tuple[dict[str, float], Callable[[], Array]]:
        """Las tres entropías cruzadas de un lote; `backward()` da el gradiente de h."""
        left, right, n = _positions(ids, mask)  # las n primeras de cada lado son las palabras
        w = {"left": ids[left], "right": ids[right], "both": ids[left][:n]}
        h_left, h_right = np.split(h, 2, axis=-1)
        score_left = Stack(Select(left), self.left, softmax.scores(w["left"]))
        score_right = Stack(Select(right), self.right, softmax.scores(w["right"]))

        z_left, z_right, z_backward = side_by_side((score_left, score_right), (h_left, h_right))
        z = {"left": z_left, "right": z_right, "both": z_left[:n] + z_right[:n]}
        loss = {}
        dz = {}
        for v in VIEWS:
            loss[v], dz[v] = softmax.loss(z[v], self.c[v], self.impossible[v], w[v])
        dz["left"][:n] += dz["both"]  # `both` es una suma: su gradiente llega a los dos lados
        dz["right"][:n] += dz["both"]

        def backward() -> Array:
            dh = np.dstack(z_backward(dz["left"], dz["right"]))
            softmax.backward()
            return dh

        return loss, backward


def _positions(ids: Array, mask: Array) -> tuple[tuple[Array, ...], tuple[Array, ...], int]:
    """Dónde predice cada lado: en las n palabras, y después en su marca de cada oración."""
    words = np.nonzero(mask & (ids != BOS) & (ids != EOS))
    left = np.hstack([words, np.nonzero(mask & (ids == EOS))])
    right = np.hstack([words, np.nonzero(mask & (ids == BOS))])
    return tuple(left), tuple(right), len(words[0])
