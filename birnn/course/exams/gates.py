"""Problemas del capítulo 8: un paso de la LSTM y otro de la GRU."""

from random import Random

import numpy as np

from birnn import nn
from birnn.course.exams.problem import Part, Problem, dot, draw, factor, number
from birnn.nn.core import Array


def _logit(gate: float) -> float:
    """La preactivación con que la sigmoide vale `gate`."""
    return float(np.log(gate / (1 - gate)))


def _batch(*values: float) -> tuple[Array, ...]:
    return tuple(np.array([[value]], float) for value in values)


def lstm(rng: Random) -> Problem:
    i, f = rng.sample([0.2, 0.4, 0.5, 0.8, 0.9], 2)
    g = rng.choice([-0.5, 0.5])
    before = rng.choice([-2, 2, 3])
    arriving = rng.choice([2, 4, 5])
    cell = nn.LSTM(1, 1, np.random.default_rng(0))
    u = np.array([[_logit(i), _logit(f), np.arctanh(g), 0]])
    (_, memory), backward = cell.step(u, _batch(0, before))
    da, (_, returned) = backward(_batch(0, arriving))
    return Problem(
        "La memoria de una LSTM",
        rf"Una unidad de una LSTM trae la memoria $\kappa_{{t-1}} = {before}$. En este paso, "
        f"sus compuertas de entrada y de olvido valen $i_t = {i}$ y $f_t = {f}$, y su "
        f"candidato, $g_t = {g}$. Al retropropagar, el gradiente total de la memoria nueva es "
        rf"$\delta \kappa_t = {arriving}$.",
        [
            Part(
                r"Calcula $\kappa_t$.",
                memory.item(),
                f"Lo que se conserva más lo que se escribe: ${dot([f, i], [before, g])} = "
                f"{number(memory.item())}$.",
                [i * before + f * g],
            ),
            Part(
                r"¿Qué gradiente le llega a $\kappa_{t-1}$ por el camino de la memoria?",
                returned.item(),
                f"Solo cruza la compuerta de olvido: ${dot([arriving], [f])} = "
                f"{number(returned.item())}$.",
            ),
            Part(
                r"Calcula $\delta a_t^f$, el gradiente de la preactivación del olvido.",
                float(da[0, 1]),
                "Por el otro factor, la memoria anterior, y por la derivada de la sigmoide: "
                rf"${dot([arriving], [before])} \cdot {f} \cdot (1 - {f}) = "
                f"{number(da[0, 1])}$.",
            ),
        ],
    )


def gru(rng: Random) -> Problem:
    keep = rng.choice([0.2, 0.6, 0.8, 0.9])
    arriving = rng.choice([2, 5, 10])
    before, n = draw(rng, [0.2, 0.5, 0.8], 2) * rng.choice([[1, -1], [-1, 1]])
    cell = nn.GRU(1, 1, np.random.default_rng(0))
    cell.V.value[:] = 0  # así solo queda el camino directo
    (h,), backward = cell.step(np.array([[0, _logit(keep), np.arctanh(n)]]), _batch(before))
    du, (returned,) = backward(_batch(arriving))
    return Problem(
        "La mezcla de una GRU",
        f"Una unidad de una GRU trae el estado $h_{{t-1}} = {before}$. En este paso, su "
        rf"compuerta de actualización vale $\zeta_t = {keep}$, donde 1 significa conservar, y "
        rf"su candidato, $n_t = {n}$. Al retropropagar llega $\delta h_t = {arriving}$.",
        [
            Part(
                "Calcula $h_t$.",
                h.item(),
                rf"$(1 - {keep}) \cdot {factor(n)} + {dot([keep], [before])} = "
                f"{number(h.item())}$.",
                [float(keep * n + (1 - keep) * before)],
            ),
            Part(
                "¿Qué gradiente le llega a $h_{t-1}$ por el camino directo?",
                returned.item(),
                f"Solo cruza la compuerta: ${dot([arriving], [keep])} = "
                f"{number(returned.item())}$.",
            ),
            Part(
                r"Calcula $\delta a_t^\zeta$, el gradiente de la preactivación de $\zeta_t$.",
                float(du[0, 1]),
                "La compuerta suma el estado anterior y resta el candidato, y después se cruza "
                rf"la sigmoide: ${arriving} \cdot ({before} - {factor(n)}) \cdot {keep} \cdot "
                f"(1 - {keep}) = {number(du[0, 1])}$.",
            ),
        ],
    )


KINDS = (lstm, gru)
