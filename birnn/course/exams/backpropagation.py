"""Problemas del capítulo 3: los gradientes y el paso de descenso."""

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
    matrix,
    number,
    over,
    shares,
    table,
    total,
    vector,
)


def output(rng: Random) -> Problem:
    words = rng.sample(sentences.NOUNS, 3)
    p = shares(rng, 3)
    target = rng.randrange(3)
    h = draw(rng, [-0.8, -0.5, 0.2, 0.5], 2)
    W = nn.Parameter(np.transpose([rng.sample([-2.0, -1.0, 1.0, 2.0], 3) for _ in range(2)]))
    _, dz = nn.cross_entropy(np.log(p)[None], np.array([target]))
    dh = nn.Linear(W)(h[None])[1](dz)[0]
    row = rng.randrange(3)
    unit = rng.randrange(2)
    s = np.eye(3)[target]
    return Problem(
        "El gradiente de la capa de salida",
        f"Una capa de salida calcula $z = W h + c$ para *{words[0]}*, *{words[1]}* y "
        f"*{words[2]}*, en ese orden, con $h = {vector(h)}$ y\n\n$$W = {matrix(W.value)}$$\n\n"
        f"Softmax da $p = {vector(p)}$. La palabra correcta es *{words[target]}*, y la pérdida "
        "es su sorpresa.",
        [
            Part(
                r"Calcula $\delta z$.",
                dz[0],
                f"Lo que la red dijo menos lo que ocurrió: ${vector(p)} - {vector(s)} = "
                f"{vector(dz[0])}$.",
            ),
            Part(
                rf"Calcula la fila de $\delta W$ que corresponde a *{words[row]}*.",
                W.grad[row],
                rf"Es la fila {row + 1} de $\delta z\, h^\top$: "
                rf"${factor(dz[0, row])} \cdot {vector(h)} = {vector(W.grad[row])}$.",
            ),
            Part(
                rf"Calcula la {('primera', 'segunda')[unit]} componente de $\delta h$.",
                float(dh[unit]),
                rf"Como $\delta h = W^\top \delta z$, se multiplica la columna {unit + 1} de "
                rf"$W$ por $\delta z = {vector(dz[0])}$: ${dot(W.value[:, unit], dz[0])} = "
                f"{number(dh[unit])}$.",
            ),
        ],
    )


def through_time(rng: Random) -> Problem:
    side = rng.choice(["avance", "retroceso"])
    order = [0, 1, 2] if side == "avance" else [2, 1, 0]  # las posiciones, según se leen
    V = rng.choice([-2, -1, 2])
    h = draw(rng, [-0.5, 0.5], 3)
    immediate = draw(rng, [-32, -16, 16, 32], 3)
    cell = nn.Elman(1, 1, np.random.default_rng(0))
    cell.U.value[:] = 1
    cell.V.value[:] = V
    previous = np.append(0, h[order][:-1])
    x = np.arctanh(h[order]) - V * previous  # las entradas que producen esos estados
    _, backward = nn.Recurrent(cell)(x[None, :, None])
    da = backward(immediate[order][None, :, None])[0, :, 0][order]  # con U = 1, dx es da
    dh = da / (1 - h**2)
    last, middle, first = reversed(order)
    steps = rf"$\delta a_{last} = {factor(dh[last])} \cdot 0.75 = {number(da[last])}$"
    for t, later in [(middle, last), (first, middle)]:
        steps += (
            rf"; $\delta a_{t} = ({number(immediate[t])} + {dot([V], [da[later]])}) \cdot 0.75 "
            f"= {number(da[t])}$"
        )
    rows = {"$h_t$": h, r"$\delta^{\text{inm}} h_t$": immediate}
    return Problem(
        "El camino por el tiempo",
        f"Una celda de Elman de {side} tiene una sola unidad, con $V = {V}$, y parte del "
        "estado 0. Estos son sus estados y sus derivadas inmediatas en una secuencia de tres "
        "posiciones:"
        + table(
            ["$t$", 0, 1, 2],
            [[name, *(f"${number(v)}$" for v in row)] for name, row in rows.items()],
        ),
        [
            Part(
                r"Calcula $(\delta a_0,\ \delta a_1,\ \delta a_2)$.",
                da,
                f"El gradiente va contra la lectura, así que empieza en la posición {last}. A "
                r"cada derivada inmediata se le suma $V$ por el $\delta a$ recién calculado, y "
                f"se multiplica por $1 - h_t^2 = 0.75$: {steps}.",
            ),
            Part(
                r"Calcula $\delta b$.",
                float(cell.b.grad[0]),
                rf"Es la suma de los $\delta a_t$: ${total(da)} = {number(cell.b.grad[0])}$.",
                [0.75 * float(immediate.sum())],  # sin el camino por el tiempo
            ),
            Part(
                r"Calcula $\delta V$.",
                float(cell.V.grad[0, 0]),
                rf"Cada $\delta a_t$, de ${vector(da)}$, va por el estado al que multiplicó "
                f"$V$, que es el leído justo antes: ${dot(da, previous[order])} = "
                f"{number(cell.V.grad[0, 0])}$.",
                [float(da @ h)],  # con el estado de la misma posición
            ),
        ],
    )


def descent(rng: Random) -> Problem:
    sides = rng.choice([[3, 4], [6, 8], [12, 16], [15, 20], [30, 40]])
    g = np.array(rng.sample(sides, 2)) * draw(rng, [-1, 1], 2)
    theta = draw(rng, range(-3, 4), 2)
    rate = rng.choice([0.1, 0.5])
    limit = rng.choice([1, 2])
    plain = nn.Parameter(theta.copy())
    adaptive = nn.Parameter(theta.copy())
    plain.grad[:] = adaptive.grad[:] = g
    norm = nn.clip_gradients([plain], limit)
    clipped = plain.grad.copy()
    nn.SGD([plain]).step(rate)
    nn.Adam([adaptive]).step(rate)
    moved = round(float(adaptive.value[1]), 6)  # sin el rastro del épsilon
    return Problem(
        "Del gradiente al paso",
        rf"Dos parámetros valen $\theta = {vector(theta)}$, y su gradiente es "
        rf"$g = {vector(g)}$. La tasa de aprendizaje es $\eta = {rate}$.",
        [
            Part(
                rf"Recorta el gradiente con el umbral $g_{{\max}} = {limit}$.",
                clipped,
                rf"Su norma, $\sqrt{{{total(g**2)}}} = {number(norm)}$, supera el umbral: "
                rf"${over(limit, number(norm))} \cdot {vector(g)} = {vector(clipped)}$.",
            ),
            Part(
                "Sin recortar, ¿cuánto vale el segundo parámetro tras el primer paso de Adam? "
                "Desprecia el $10^{-8}$.",
                moved,
                "En el primer paso, los promedios corregidos son $g$ y $g^2$, y solo queda el "
                f"signo del gradiente: ${number(theta[1])} - {dot([rate], [np.sign(g[1])])} = "
                f"{number(moved)}$.",
            ),
            Part(
                "¿Cuánto vale el primer parámetro tras un paso de SGD, desde el valor inicial "
                rf"y con el gradiente recortado a $g_{{\max}} = {limit}$?",
                float(plain.value[0]),
                f"El gradiente recortado es ${vector(clipped)}$, y ${number(theta[0])} - "
                f"{dot([rate], clipped[:1])} = {number(plain.value[0])}$.",
            ),
        ],
    )


KINDS = (output, through_time, descent)
