"""De un vector por posición, (lote, tiempo, n), a uno por texto, (lote, n)."""

import numpy as np

from birnn.nn.core import Array, Backward, Rng


class MeanPool:
    """y = (1/T) Σ_t x_t, sin el relleno. Cada posición recibe 1/T del gradiente."""

    def __call__(
        self, x: Array, mask: Array | None = None, rng: Rng | None = None
    ) -> tuple[Array, Backward]:
        real = _real(x, mask)
        weights = (real / real.sum(axis=1, keepdims=True)).astype(x.dtype)  # (lote, tiempo, 1)
        return (weights * x).sum(axis=1), lambda dy: weights * dy[:, None]


class MaxPool:
    """y_k = max_t x_tk, sin el relleno. Todo el gradiente va a la posición que gana."""

    def __call__(
        self, x: Array, mask: Array | None = None, rng: Rng | None = None
    ) -> tuple[Array, Backward]:
        winner = np.where(_real(x, mask), x, -np.inf).argmax(axis=1, keepdims=True)

        def backward(dy: Array) -> Array:
            dx = np.zeros(x.shape, x.dtype)
            np.put_along_axis(dx, winner, dy[:, None], axis=1)
            return dx

        return np.take_along_axis(x, winner, axis=1)[:, 0], backward


class MaxMeanPool:
    """y = [máximo; media], de (lote, 2n)."""

    def __call__(
        self, x: Array, mask: Array | None = None, rng: Rng | None = None
    ) -> tuple[Array, Backward]:
        top, top_backward = MaxPool()(x, mask)
        mean, mean_backward = MeanPool()(x, mask)
        n = x.shape[-1]
        return np.hstack(
            [top, mean]
        ), lambda dy: top_backward(dy[:, :n]) + mean_backward(dy[:, n:])


def _real(x: Array, mask: Array | None) -> Array:
    return (np.ones(x.shape[:2], dtype=bool) if mask is None else mask)[..., None]
