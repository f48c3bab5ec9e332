"""Del gradiente al paso: SGD, Adam y el recorte de la norma."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from birnn.nn.core import Array, Parameter


def clip_gradients(parameters: Iterable[Parameter], max_norm: float) -> float:
    """Acorta el gradiente conjunto hasta `max_norm`, sin girarlo. Devuelve su norma previa."""
    parameters = list(parameters)
    norm = float(np.linalg.norm([np.linalg.norm(p.grad[p.active]) for p in parameters]))
    if norm > max_norm:
        for p in parameters:
            p.grad[p.active] *= max_norm / norm
    return norm


class SGD:
    """θ ← θ - η g. Cada paso deja los gradientes en cero."""

    def __init__(self, parameters: Iterable[Parameter]) -> None:
        self.parameters = list(parameters)

    def step(self, learning_rate: float) -> None:
        for p in self.parameters:
            p.value[p.active] -= learning_rate * p.grad[p.active]
            p.clear()


class Adam:
    """θ ← θ - η ĝ / (√v̂ + ε), con ĝ y v̂ las medias móviles de g y de g², sin sesgo.

    Cada paso deja los gradientes en cero. De un parámetro disperso solo cambian las columnas
    usadas, con sus medias; como les toca pocas veces, su tasa se multiplica por `boost`.
    """

    beta1, beta2, epsilon, boost = 0.9, 0.999, 1e-8, 2.0

    def __init__(self, parameters: Iterable[Parameter]) -> None:
        self.parameters = list(parameters)
        self.means = [np.zeros_like(p.value) for p in self.parameters]
        self.squares = [np.zeros_like(p.value) for p in self.parameters]
        self.steps = 0

    def step(self, learning_rate: float) -> None:
        self.steps += 1
        for p, mean, square in zip(self.parameters, self.means, self.squares, strict=True):
            if p.used is None:
                for block in _blocks(p.value, p.grad, mean, square):
                    self._update(learning_rate, *block)
            else:
                at = p.active
                value, grad, m, v = p.value[at], p.grad[at], mean[at], square[at]  # copias
                self._update(self.boost * learning_rate, value, grad, m, v)
                p.value[at] = value
                mean[at] = m
                square[at] = v
            p.clear()

    def _update(
        self, rate: float, value: Array, grad: Array, mean: Array, square: Array
    ) -> None:
        mean_bias = 1 - self.beta1**self.steps
        square_bias = 1 - self.beta2**self.steps
        mean += (1 - self.beta1) * (grad - mean)
        square += (1 - self.beta2) * (grad**2 - square)
        value -= rate / mean_bias * mean / (np.sqrt(square / square_bias) + self.epsilon)


def _blocks(*arrays: Array) -> Iterator[Any]:
    """Los arreglos, en trozos que no salen de la caché durante el paso."""
    with np.nditer(
        arrays,
        flags=["external_loop", "buffered"],
        op_flags=[["readwrite"]] * len(arrays),
        buffersize=32_768,
    ) as blocks:
        yield from blocks
