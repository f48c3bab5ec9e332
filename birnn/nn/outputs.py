"""La softmax de un lote sobre el vocabulario: entera, o solo con una muestra de tokens.

Las dos se usan igual. `scores` es la capa que da las puntuaciones z, `loss` les suma un sesgo
y da la entropía cruzada con su gradiente, y `backward`, al final, suma lo que falta. Son
rápidas porque trabajan por bloques de filas y en el sitio, de modo que z acaba siendo dz.
"""

from collections.abc import Sequence

import numpy as np

from birnn.nn.core import Array, Backward, Layer, Parameter, Rng
from birnn.nn.losses import cross_entropy

BLOCK_SIZE = 100_000  # puntuaciones que se procesan juntas, para que quepan en la caché


def blocked_cross_entropy(z: Array, c: Array, targets: Array) -> tuple[float, Array]:
    """`cross_entropy(z + c, targets)`, con dz escrito sobre z. Da la pérdida y dc."""
    loss = 0.0
    dc = np.zeros_like(c)
    size = max(1, BLOCK_SIZE // len(c))
    for start in range(0, len(z), size):
        block = z[start : start + size]
        block += c
        loss += cross_entropy(block, targets[start : start + size], out=block)[0]
        dc += np.ones(len(block), z.dtype) @ block
    return loss, dc


def without(c: Array, impossible: Sequence[int]) -> Array:
    """Una copia del sesgo, con -inf en los tokens que no pueden aparecer."""
    c = c.copy()
    c[list(impossible)] = -np.inf
    return c


class FullSoftmax:
    """Cada objetivo compite con los N tokens, que puntúa la capa `output`."""

    def __init__(self, output: Layer) -> None:
        self.output = output
        self.gradients: list[tuple[Parameter, Array]] = []

    def scores(self, targets: Array) -> Layer:
        return self.output

    def loss(
        self, z: Array, c: Parameter, impossible: Sequence[int], targets: Array
    ) -> tuple[float, Array]:
        loss, dc = blocked_cross_entropy(z, without(c.value, impossible), targets)
        self.gradients.append((c, dc))
        return loss, z

    def backward(self) -> None:
        for c, dc in self.gradients:
            c.grad += dc


def inclusion_probabilities(counts: Array, samples: int) -> Array:
    """π: la probabilidad de que cada token entre en la muestra, que tendrá unos `samples`.

    Los más frecuentes, hasta un quinto de la muestra, entran siempre; los demás, en proporción
    a su conteo (más uno) elevado a 0.75.
    """
    head = np.argsort(-counts, kind="stable")[: samples // 5]
    weights = (counts + 1.0) ** 0.75
    weights[head] = 0
    pi = np.minimum(1, (samples - len(head)) * weights / (weights.sum() or 1))
    pi[head] = 1
    return pi


class SampledSoftmax:
    """Cada objetivo compite con una muestra de tokens, la misma para todo el lote.

    El token j entra en ella con probabilidad π_j, y por eso se puntúa con z_j - log π_j. La
    columna 0 de z es el objetivo de cada fila, y las demás, la muestra. Los pesos están atados.
    """

    def __init__(self, C: Parameter, pi: Array, rng: Rng) -> None:
        self.C = C
        self.log_pi = np.log(pi).astype(C.value.dtype)
        self.sample = np.flatnonzero(rng.random(len(pi)) < pi)
        self.gradients: list[tuple[Parameter, Array, Array]] = []  # los suma `backward`

    def scores(self, targets: Array) -> Layer:
        own, shared = self.C.value.T[targets], self.C.value.T[self.sample]
        d_own, d_shared = np.zeros_like(own), np.zeros_like(shared)
        self.gradients += [(self.C, targets, d_own), (self.C, self.sample, d_shared)]

        def layer(
            x: Array, mask: Array | None = None, rng: Rng | None = None
        ) -> tuple[Array, Backward]:
            z = np.empty((len(x), 1 + len(shared)), x.dtype)
            z[:, 0] = (x * own).sum(axis=1)
            np.matmul(x, shared.T, out=z[:, 1:])
            z[:, 1:][targets[:, None] == self.sample] = -np.inf  # no compite consigo mismo

            def backward(dz: Array) -> Array:
                d_own[:] = dz[:, :1] * x
                d_shared[:] = dz[:, 1:].T @ x
                return dz[:, :1] * own + dz[:, 1:] @ shared

            return z, backward

        return layer

    def loss(
        self, z: Array, c: Parameter, impossible: Sequence[int], targets: Array
    ) -> tuple[float, Array]:
        bias = without(c.value, impossible) - self.log_pi
        z[:, 0] += bias[targets]
        shared = np.insert(bias[self.sample], 0, 0)
        loss, dc = blocked_cross_entropy(z, shared, np.zeros_like(targets))
        self.gradients += [(c, targets, z[:, 0].copy()), (c, self.sample, dc[1:])]
        return loss, z

    def backward(self) -> None:
        for p, tokens, gradient in self.gradients:
            p.add_columns(tokens, gradient)
