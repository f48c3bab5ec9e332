"""El problema del capítulo 17: los alineamientos de CTC, y su gradiente."""

from itertools import product
from random import Random

import numpy as np

from birnn.course.exams.problem import Part, Problem, number, shares, table, total
from birnn.nn.ctc import collapse


def alignments(rng: Random) -> Problem:
    word = rng.choice(["no", "la", "se", "mi", "un", "el", "tu", "yo"])
    symbols = f"-{word}"
    paths = [y for y in product(range(3), repeat=3) if collapse(np.array(y)).tolist() == [1, 2]]
    while True:
        p = np.array([shares(rng, 3) for _ in range(3)])
        masses = np.array([p[range(3), y].prod() for y in paths])
        through = masses[[y[1] == 1 for y in paths]]  # con la primera letra en el paso 2
        P = masses.sum()
        gamma = through.sum() / P
        if abs(gamma - round(gamma, 2)) < 1e-9:
            break  # la división sale exacta
    names = [f"`{''.join(symbols[k] for k in y)}`" for y in paths]
    listed = "; ".join(f"{name}, ${number(x)}$" for name, x in zip(names, masses, strict=True))
    return Problem(
        "Los alineamientos de CTC",
        f"Un reconocedor oye «{word}» en tres pasos, y da estas probabilidades. El blanco se "
        "escribe `-`."
        + table(
            ["paso", *(f"`{symbol}`" for symbol in symbols)],
            [[t + 1, *(f"${number(x)}$" for x in row)] for t, row in enumerate(p)],
        ),
        [
            Part(
                f"¿Cuántos alineamientos de tres pasos dan «{word}»?",
                len(paths),
                f"Sobra un paso, que es un blanco o alarga una letra: {', '.join(names)}.",
            ),
            Part(
                f"Calcula la probabilidad de «{word}».",
                P,
                f"Cada alineamiento vale el producto de sus tres pasos: {listed}. La suma es "
                f"${number(P)}$.",
                [masses.max()],
            ),
            Part(
                f"Calcula la derivada de la pérdida de «{word}» respecto de la puntuación de "
                f"`{word[0]}` en el paso 2.",
                p[1, 1] - gamma,
                f"Los alineamientos valen: {listed}. Los que llevan `{word[0]}` en el paso 2 "
                f"dan la marginal, $({total(through)}) / {number(P)} = {number(gamma)}$. La "
                f"derivada es la softmax, ${number(p[1, 1])}$, menos la marginal.",
                [gamma - p[1, 1], p[1, 1] - through.sum()],
            ),
        ],
    )
