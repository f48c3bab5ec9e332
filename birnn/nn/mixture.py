"""La mezcla de ELMo: un promedio de varios vectores, con pesos que se aprenden."""

import numpy as np
from numpy.typing import DTypeLike

from birnn.nn.core import Array, Backward, Parameter, Rng
from birnn.nn.losses import softmax


class Mixture:
    """y = γ Σ_j α_j x_j, con α = softmax(θ). Empieza con pesos iguales y γ = 1.

    x trae un vector por nivel en cada posición, (lote, tiempo, niveles, rasgos), y la salida
    es de (lote, tiempo, rasgos).
    """

    def __init__(self, levels: int, dtype: DTypeLike = "float64") -> None:
        self.theta = Parameter(np.zeros(levels, dtype))
        self.gamma = Parameter(np.ones(1, dtype))

    def parameters(self) -> dict[str, Parameter]:
        """θ y γ, por nombre."""
        return {"theta": self.theta, "gamma": self.gamma}

    def __call__(
        self, x: Array, mask: Array | None = None, rng: Rng | None = None
    ) -> tuple[Array, Backward]:
        alpha = softmax(self.theta.value)
        gamma = self.gamma.value
        if x.shape[-2:-1] != alpha.shape:
            raise ValueError(f"x debe ser de (…, {len(alpha)}, rasgos), y es de {x.shape}.")

        def backward(dy: Array) -> Array:
            dy = dy[..., None, :]  # el mismo para todos los niveles
            u = (dy * x).sum(axis=-1).reshape(-1, len(alpha)).sum(axis=0)  # Σ_t dy_t · x_tj
            self.gamma.grad += alpha @ u
            self.theta.grad += gamma * alpha * (u - alpha @ u)
            return gamma * alpha[:, None] * dy

        return gamma * (alpha @ x), backward
