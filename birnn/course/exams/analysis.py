"""Problemas de los capítulos 9 y 10: pares mínimos y etiquetado."""

from random import Random

import numpy as np

from birnn import nn
from birnn.course.exams.problem import (
    Part,
    Problem,
    dot,
    draw,
    factor,
    fraction,
    number,
    over,
    shares,
    table,
)


def margins(rng: Random) -> Problem:
    while True:
        left, right = draw(rng, [-3, -2, -1, 1, 2, 3], 2, 4)
        prior = np.repeat(draw(rng, [1, 2], 2), 2) * [1, -1, 1, -1]
        if (both := left + right - prior).all():
            break
    rows = [
        [rf"$\Delta_{{{name}}}$", *(f"${number(x)}$" for x in values)]
        for name, values in [(r"\text{left}", left), (r"\text{right}", right), ("q", prior)]
    ]
    sums = ", ".join(
        f"${number(a)} + {factor(b)} - {factor(c)} = {number(d)}$"
        for a, b, c, d in zip(left, right, prior, both, strict=True)
    )
    return Problem(
        "Pares mínimos",
        "Estos son los márgenes de un modelo en cuatro pares mínimos. Cada uno es el logaritmo "
        "de la probabilidad de la forma buena menos el de la mala."
        + table(["par", *"ABCD"], rows),
        [
            Part(
                "¿Qué fracción de los pares acierta la vista `left`?",
                float(np.mean(left > 0)),
                f"Acierta donde su margen es positivo: en {np.sum(left > 0)} de 4.",
            ),
            Part(
                "¿Qué fracción de los pares acierta la vista `both`?",
                float(np.mean(both > 0)),
                f"Su margen suma los dos lados y resta el de $q$: {sums}.",
                [float(np.mean(m > 0)) for m in (left + right + prior, left + right, right)],
            ),
            Part(
                "¿Para qué se acompaña cada par de un gemelo, con los papeles cambiados?",
                "Para que no baste con preferir la forma más frecuente.",
                "Quien no mira el contexto acierta exactamente uno de los dos.",
            ),
        ],
    )


def two_taggers(rng: Random) -> Problem:
    word = rng.choice(["vino", "cuenta", "canto", "cocina", "camino"])
    counts = 10 * np.array(rng.sample(range(1, 5), 2))
    left = shares(rng, 2)
    right = shares(rng, 2)
    prior = counts / counts.sum()
    weights = (10 * left) * (10 * right) / (counts / 10)  # en décimas y en decenas
    joined = float(nn.softmax(np.log(weights))[0])
    first, second = map(number, weights)
    quotients = " y ".join(
        f"${over(dot([10 * left[j]], [10 * right[j]]), counts[j] // 10)} = "
        f"{number(weights[j])}$"
        for j in range(2)
    )
    rows = [
        ["veces en el entrenamiento", *counts],
        ["etiquetador `left`", *map(number, left)],
        ["etiquetador `right`", *map(number, right)],
    ]
    return Problem(
        "Unir dos etiquetadores",
        f"La tabla da las etiquetas que llevó *{word}* en el entrenamiento, y lo que opinan "
        "dos etiquetadores sobre una aparición nueva."
        + table([word, "`NOUN`", "`VERB`"], rows),
        [
            Part(
                f"¿Qué exactitud logra con *{word}*, en el entrenamiento, la etiqueta más "
                "frecuente?",
                float(prior.max()),
                f"${over(counts.max(), counts.sum())} = {fraction(prior.max())}$.",
            ),
            Part(
                "Une los dos etiquetadores, suponiendo que los lados son independientes dadas "
                "la palabra y su etiqueta. ¿Qué probabilidad recibe `NOUN`?",
                joined,
                f"Se multiplican y se divide entre lo que dice la palabra sola. Los factores "
                f"comunes se cancelan, así que contamos en décimas y en decenas: {quotients}. "
                f"Al renormalizar, ${over(first, f'{first} + {second}')} = "
                f"{fraction(joined)}$.",
                [float(p) for p in (left[0], right[0], left[0] * right[0] / (left @ right))],
            ),
            Part(
                "Los dos etiquetadores han leído la palabra. ¿Hay fuga? Explica por qué.",
                "No.",
                "Se pregunta la etiqueta, y la etiqueta no está en la entrada.",
            ),
        ],
    )
