"""Los problemas del capítulo 15: el resumen con su gradiente, y el macro-F1."""

from random import Random

import numpy as np

from birnn import nn
from birnn.course.exams.problem import (
    Part,
    Problem,
    draw,
    factor,
    fraction,
    number,
    over,
    table,
    total,
    vector,
)
from birnn.training.classification import compare_labels

CLASSES = ("queja", "duda", "elogio")


def pooling(rng: Random) -> Problem:
    values = [k / 10 for k in range(-8, 10)]
    t = rng.randrange(4)
    while True:
        h = np.array([rng.sample(values, 4) for _ in range(2)]).T  # sin empates
        if (h.argmax(axis=0) == t).sum() == 1:
            break  # la posición t gana en una sola unidad
    dr = np.concatenate([draw(rng, [-3, -2, -1, 1, 2, 3], 2), draw(rng, [-6, -2, 2, 4, 6], 2)])
    r, backward = nn.MaxMeanPool()(h[None])
    dh = backward(dr[None])[0]
    winners = h.argmax(axis=0)  # la posición que gana en cada unidad
    won = winners.tolist().index(t)
    shares = [over(number(x), 4) for x in dr[2:]]
    padded = h[:3].mean(axis=0)
    return Problem(
        "El resumen y su gradiente",
        "Un texto ocupa cuatro posiciones, contando las marcas, y sus estados tienen dos "
        "unidades:"
        + table(
            ["$t$", *range(4)], [[f"unidad {i + 1}", *map(number, h[:, i])] for i in (0, 1)]
        )
        + "El resumen $r$ lleva primero los dos máximos y después las dos medias. Su gradiente "
        rf"es $\delta r = {vector(dr)}$.",
        [
            Part(
                "Calcula $r$.",
                r[0],
                "Cada unidad va por separado. Las medias son "
                + " y ".join(f"${over(total(x), 4)} = {number(x.mean())}$" for x in h.T)
                + ".",
            ),
            Part(
                f"Calcula la derivada inmediata del estado de la posición $t = {t}$.",
                dh[t],
                f"Esa posición gana el máximo solo en la unidad {won + 1}, que recibe "
                f"${shares[won]} + {factor(dr[won])} = {number(dh[t, won])}$. La otra recibe "
                f"solo su parte de la media, ${shares[1 - won]} = {number(dh[t, 1 - won])}$.",
                [dr[2:] / 4 + dr[:2], dr[2:] + np.where(winners == t, dr[:2], 0)],
            ),
            Part(
                "Si la última posición fuera relleno, ¿cuánto valdría la media de la unidad 1?",
                float(padded[0]),
                "El relleno no entra en la suma ni en la cuenta: "
                f"${over(total(h[:3, 0]), 3)} = {number(padded[0])}$.",
                [float(h[:, 0].mean()), float(h[:3, 0].sum() / 4)],
            ),
        ],
    )


def macro_f1(rng: Random) -> Problem:
    while True:
        M = draw(rng, range(5), 3, 3).astype(int)
        # Cada fila más su columna suma un número redondo: el denominador de su F1.
        errors = M.sum(axis=1) + M.sum(axis=0) - 2 * M.diagonal()
        sums = np.array([rng.choice([50, 60]), 20, 10])
        M[np.diag_indices(3)] = (sums - errors) // 2
        rows = M.sum(axis=1)
        columns = M.sum(axis=0)
        if (rows + columns == sums).all() and M.diagonal().min() > 0:
            break
    pairs = [(CLASSES[i], CLASSES[j]) for (i, j), n in np.ndenumerate(M) for _ in range(n)]
    measured = compare_labels(*zip(*pairs, strict=True))
    f1 = [measured.f1[measured.labels.index(name)] for name in CLASSES]
    each = [
        f"${over(2 * M[k, k], f'{rows[k]} + {columns[k]}')} = {fraction(f1[k])}$"
        for k in range(3)
    ]
    return Problem(
        "De la matriz de confusión al macro-F1",
        "En la matriz de confusión de un clasificador de mensajes, cada fila es una etiqueta "
        "correcta, y cada columna, una predicha:"
        + table(["correcta", *CLASSES], [[name, *M[k]] for k, name in enumerate(CLASSES)]),
        [
            Part(
                "Calcula la exactitud.",
                measured.accuracy,
                f"La diagonal entre el total: ${over(total(M.diagonal()), M.sum())} = "
                f"{number(measured.accuracy)}$.",
            ),
            Part(
                f"Calcula la precisión y la exhaustividad de *{CLASSES[2]}*, en ese orden.",
                M[2, 2] / np.array([columns[2], rows[2]]),
                f"Sus aciertos entre su columna, ${over(M[2, 2], columns[2])}$, y entre su "
                f"fila, ${over(M[2, 2], rows[2])}$.",
                [M[2, 2] / np.array([rows[2], columns[2]])],
            ),
            Part(
                "Calcula el macro-F1.",
                measured.macro_f1,
                "El F1 de una clase es el doble de sus aciertos, entre la suma de su fila y su "
                f"columna: {', '.join(each)}. El macro-F1 es la media de los tres.",
                [float((M.diagonal() / rows).mean()), float(rows @ f1 / M.sum())],
            ),
        ],
    )


KINDS = (pooling, macro_f1)
