"""Las celdas: un paso de la recurrencia, con su derivada.

`step` recibe `u = U x_t + b` ya calculado, porque no depende del estado y se obtiene de una
vez para toda la oración. El orden de las compuertas es el de PyTorch.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np
from numpy.typing import DTypeLike

from birnn.nn.core import Array, Parameter, Rng, uniform
from birnn.nn.layers import Linear

State = tuple[Array, ...]  # (h,) o (h, c), cada uno de (lote, m)
StepBackward = Callable[[State], tuple[Array, State]]  # d estado -> (du, d estado anterior)


def sigmoid(a: Array) -> Array:
    """1 / (1 + exp(-a)), escrita de una forma que nunca se desborda."""
    return 0.5 + 0.5 * np.tanh(0.5 * a)


class Cell(ABC):
    """Lo común a las celdas: U (k·m × d), V (k·m × m) y b (k·m), en k bloques de m filas."""

    blocks = 1  # k
    state_parts = 1

    def __init__(self, d: int, m: int, rng: Rng, dtype: DTypeLike = np.float64) -> None:
        self.m = m
        self.U = uniform((self.blocks * m, d), m**-0.5, rng, dtype)
        self.V = uniform((self.blocks * m, m), m**-0.5, rng, dtype)
        self.b = Parameter(np.zeros(self.blocks * m, dtype))
        self.project = Linear(self.U, self.b)

    def parameters(self) -> dict[str, Parameter]:
        return {name: p for name, p in vars(self).items() if isinstance(p, Parameter)}

    def zero_state(self, batch_size: int) -> State:
        return (np.zeros((batch_size, self.m), self.V.value.dtype),) * self.state_parts

    @abstractmethod
    def step(self, u: Array, state: State) -> tuple[State, StepBackward]:
        """El estado siguiente, cuya primera parte es la salida h, y su retropropagación."""


class Elman(Cell):
    """h_t = tanh(V h_{t-1} + U x_t + b)."""

    def step(self, u: Array, state: State) -> tuple[State, StepBackward]:
        (h_prev,) = state
        h = np.tanh(h_prev @ self.V.value.T + u)

        def backward(dstate: State) -> tuple[Array, State]:
            (dh,) = dstate
            da = dh * (1 - h**2)
            self.V.grad += da.T @ h_prev
            return da, (da @ self.V.value,)

        return (h,), backward


class LSTM(Cell):
    """c_t = f ⊙ c_{t-1} + i ⊙ g y h_t = o ⊙ tanh(c_t). Los bloques son i, f, g, o."""

    blocks = 4
    state_parts = 2

    def gates(self, u: Array, h_prev: Array) -> tuple[Array, Array, Array, Array]:
        """Las compuertas de entrada (i) y de olvido (f), el candidato (g) y la salida (o)."""
        a = h_prev @ self.V.value.T + u
        m = self.m
        a_i, a_f, a_g, a_o = (a[:, k * m : (k + 1) * m] for k in range(4))
        return sigmoid(a_i), sigmoid(a_f), np.tanh(a_g), sigmoid(a_o)

    def step(self, u: Array, state: State) -> tuple[State, StepBackward]:
        h_prev, c_prev = state
        i, f, g, o = self.gates(u, h_prev)
        c = f * c_prev + i * g
        tanh_c = np.tanh(c)
        h = o * tanh_c

        def backward(dstate: State) -> tuple[Array, State]:
            dh, dc = dstate
            dc = dc + dh * o * (1 - tanh_c**2)
            da_i = dc * g * i * (1 - i)
            da_f = dc * c_prev * f * (1 - f)
            da_g = dc * i * (1 - g**2)
            da_o = dh * tanh_c * o * (1 - o)
            da = np.concatenate([da_i, da_f, da_g, da_o], axis=1)
            self.V.add_product(da, h_prev)  # V.grad += da.T @ h_prev
            return da, (da @ self.V.value, dc * f)

        return (h, c), backward


class GRU(Cell):
    """h_t = (1 - z) ⊙ n + z ⊙ h_{t-1}, con n = tanh(u_n + r ⊙ (V_n h_{t-1} + e)).

    Los bloques son r, z, n. El sesgo `e` va aparte de `b` porque r lo multiplica.
    """

    blocks = 3

    def __init__(self, d: int, m: int, rng: Rng, dtype: DTypeLike = np.float64) -> None:
        super().__init__(d, m, rng, dtype)
        self.e = Parameter(np.zeros(m, dtype))

    def step(self, u: Array, state: State) -> tuple[State, StepBackward]:
        (h_prev,) = state
        v = h_prev @ self.V.value.T
        m = self.m
        r = sigmoid(u[:, :m] + v[:, :m])
        z = sigmoid(u[:, m : 2 * m] + v[:, m : 2 * m])
        q = v[:, 2 * m :] + self.e.value
        n = np.tanh(u[:, 2 * m :] + r * q)
        h = (1 - z) * n + z * h_prev

        def backward(dstate: State) -> tuple[Array, State]:
            (dh,) = dstate
            da_n = dh * (1 - z) * (1 - n**2)
            da_z = dh * (h_prev - n) * z * (1 - z)
            da_r = da_n * q * r * (1 - r)
            dq = da_n * r
            dv = np.concatenate([da_r, da_z, dq], axis=1)
            self.e.grad += dq.sum(axis=0)
            self.V.add_product(dv, h_prev)  # V.grad += dv.T @ h_prev
            return np.concatenate([da_r, da_z, da_n], axis=1), (dv @ self.V.value + dh * z,)

        return (h,), backward


CELLS: dict[str, type[Cell]] = {"elman": Elman, "gru": GRU, "lstm": LSTM}
