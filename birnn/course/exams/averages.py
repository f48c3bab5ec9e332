"""Problemas de los capítulos 11 a 13, todos de promedios ponderados: ELMo y la atención."""

from random import Random

import numpy as np

from birnn import nn
from birnn.course.exams import sentences
from birnn.course.exams.problem import (
    Part,
    Problem,
    dot,
    draw,
    factor,
    number,
    table,
    total,
    vector,
)
from birnn.nn.core import Array

VALUES = [-4, 0, 4, 8]


def _average(weights: Array, vectors: Array) -> str:
    return " + ".join(
        rf"{number(w)} \cdot {vector(v)}" for w, v in zip(weights, vectors, strict=True)
    )


def _row(name: str, vectors: Array) -> list[str]:
    return [name, *(f"${vector(v)}$" for v in vectors)]


def mixture(rng: Random) -> Problem:
    alpha = np.array(rng.sample([0.25, 0.25, 0.5], 3))
    gamma = rng.choice([2, 3])
    r = draw(rng, VALUES, 3, 2)
    de = draw(rng, [-1, 1, 2], 2)
    j = rng.randrange(3)
    layer = nn.Mixture(3)
    layer.theta.value[:] = np.log(alpha)
    layer.gamma.value[:] = gamma
    e, backward = layer(r[None, None])
    backward(de[None, None])
    u = r @ de
    mean = layer.gamma.grad.item()
    dtheta = float(layer.theta.grad[j])
    return Problem(
        "La mezcla de ELMo",
        "Estos son los tres niveles de una palabra, ya en la misma escala:"
        + table(["nivel", 0, 1, 2], [_row("$r_j$", r)])
        + rf"Se mezclan con $\alpha = {vector(alpha)}$, que es el softmax de $\theta$, y "
        rf"$\gamma = {gamma}$. Al retropropagar llega $\delta e = {vector(de)}$.",
        [
            Part(
                "Calcula la mezcla $e$.",
                e[0, 0],
                rf"El promedio es ${_average(alpha, r)} = {vector(alpha @ r)}$, y se "
                r"multiplica por $\gamma$.",
                [alpha @ r, gamma * r.mean(axis=0)],
            ),
            Part(
                r"Calcula $\delta \gamma$.",
                mean,
                rf"Los productos $u_j = \delta e^\top r_j$ son ${vector(u)}$, y su media "
                rf"ponderada, $\bar{{u}} = {dot(alpha, u)} = {number(mean)}$.",
                [gamma * mean, float(u.mean())],
            ),
            Part(
                rf"Calcula $\delta \theta_{j}$, el gradiente que corresponde al nivel {j}.",
                dtheta,
                rf"Es $\gamma\, \alpha_{j}\, (u_{j} - \bar{{u}})$, con $\bar{{u}}$ la media "
                rf"ponderada de los $\delta e^\top r_j$: ${dot([gamma], [alpha[j]])} \cdot "
                f"({number(u[j])} - {factor(mean)}) = {number(dtheta)}$.",
                [float(gamma * alpha[j] * u[j]), dtheta / gamma],
            ),
        ],
    )


def attention(rng: Random) -> Problem:
    words = ["el", rng.choice(sentences.NOUNS), rng.choice(sentences.VERBS)]
    exponentials = np.array(rng.sample(rng.choice([[1, 1, 2], [1, 2, 5], [1, 3, 4]]), 3))
    h = draw(rng, VALUES, 3, 2)
    arriving = draw(rng, [-2, 2, 4], 2)
    j = rng.randrange(3)
    alpha = nn.softmax(np.log(exponentials))
    dalpha = h @ arriving
    de = float(alpha[j] * (dalpha[j] - alpha @ dalpha))
    return Problem(
        "Un paso de atención",
        "Un decodificador consulta tres posiciones del origen, sin marcas. La tabla da sus "
        "estados y la exponencial de sus puntuaciones."
        + table(["posición", *words], [_row("$h_j$", h), [r"$\exp(e_j)$", *exponentials]])
        + rf"Al retropropagar, al vector de contexto le llega $\delta \bar{{h}} = "
        f"{vector(arriving)}$.",
        [
            Part(
                "Calcula los pesos de atención.",
                alpha,
                f"Cada exponencial entre su suma, ${total(exponentials)} = "
                f"{exponentials.sum()}$.",
            ),
            Part(
                "Calcula el vector de contexto.",
                alpha @ h,
                f"${_average(alpha, h)} = {vector(alpha @ h)}$.",
                [h.mean(axis=0)],
            ),
            Part(
                rf"Calcula $\delta e_j$, el gradiente de la puntuación de *{words[j]}*.",
                de,
                rf"Los $\delta \alpha_j = h_j^\top \delta \bar{{h}}$ son ${vector(dalpha)}$, y "
                f"su media ponderada, ${dot(alpha, dalpha)} = {number(alpha @ dalpha)}$. Se "
                rf"compara la posición con la media: ${number(alpha[j])} \cdot "
                f"({number(dalpha[j])} - {factor(alpha @ dalpha)}) = {number(de)}$.",
                [float(alpha[j] * dalpha[j]), float(alpha[j] * (1 - alpha[j]) * dalpha[j])],
            ),
        ],
    )


def causal_mask(rng: Random) -> Problem:
    words = ["el", rng.choice(sentences.NOUNS), rng.choice(sentences.VERBS)]
    words.append(rng.choice(sentences.ADVERBS))
    t = rng.choice([2, 3])
    v = draw(rng, [-10, -5, 5, 10, 20], 4)
    if t == 2:  # las exponenciales visibles suman 5, y las ocultas, también
        seen = hidden = [[1, 4], [2, 3]]
    else:
        seen = [[1, 2, 2]]
        hidden = [[5]]
    exponentials = np.array([*rng.sample(rng.choice(seen), t), *rng.choice(hidden)])
    scores = np.log(exponentials)
    free = nn.softmax(scores)
    causal = nn.softmax(np.where(np.arange(4) < t, scores, -np.inf))
    return Problem(
        "La máscara causal",
        f"En una capa de autoatención, *{words[t - 1]}* consulta su oración. Los valores "
        "tienen una sola componente, y las puntuaciones ya están divididas entre la raíz."
        + table(
            ["posición", *words],
            [["$v_j$", *(f"${number(x)}$" for x in v)], [r"$\exp(e_j)$", *exponentials]],
        ),
        [
            Part(
                f"Sin máscara, ¿qué estado recibe *{words[t - 1]}*?",
                float(free @ v),
                f"Los pesos son las exponenciales entre su suma: ${dot(free, v)} = "
                f"{number(float(free @ v))}$.",
            ),
            Part(
                f"Con máscara causal, ¿qué estado recibe *{words[t - 1]}*?",
                float(causal @ v),
                f"Quedan las {t} primeras posiciones, con la suya, y se renormaliza: "
                f"${dot(causal[:t], v[:t])} = {number(float(causal @ v))}$.",
                [float(free[:t] @ v[:t]), float(v[t - 1])],
            ),
            Part(
                "Con máscara causal, ¿qué palabra predice un modelo como GPT desde ese estado?",
                f"La siguiente, *{words[t]}*.",
                "El estado ha leído hasta su propia palabra, incluida, como el de avance.",
            ),
        ],
    )
