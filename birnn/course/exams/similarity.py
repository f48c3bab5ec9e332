"""Problemas del capítulo 6: coseno y distancia, PCA y pesos atados."""

from random import Random

import numpy as np

import birnn
from birnn import nn
from birnn.course.exams import sentences
from birnn.course.exams.problem import (
    Part,
    Problem,
    dot,
    draw,
    matrix,
    number,
    over,
    table,
    total,
    vector,
)

# Vectores de norma entera.
ROUND = [(3, 4), (4, 3), (6, 8), (8, 6), (0, 5), (5, 0), (0, 2), (2, 0), (9, 12), (12, 9)]


def neighbors(rng: Random) -> Problem:
    word, *others = rng.sample(sentences.NOUNS, 3)
    while True:
        x = np.array(rng.sample(ROUND, 3)) * draw(rng, [-1, 1], 2)
        cosines = birnn.cosine(x[1:], x[0])
        distances = birnn.euclidean(x[1:], x[0])
        disagree = np.diff(cosines) * np.diff(distances) > 1e-6
        if disagree and cosines.min() > 0 and cosines.max() < 0.999:
            break
    norms = np.linalg.norm(x, axis=1)
    i = rng.randrange(2)
    unit = float(birnn.euclidean(birnn.normalize(x[0]), birnn.normalize(x[i + 1])) ** 2)
    lengths = [dot(norms[:1], norms[[j]]) for j in (1, 2)]
    quotients = " y ".join(
        f"${over(dot(x[0], x[j + 1]), lengths[j])} = {number(cosines[j])}$" for j in range(2)
    )
    squares = " y ".join(
        f"${total((x[j + 1] - x[0]) ** 2)} = {number(distances[j] ** 2)}$" for j in range(2)
    )
    return Problem(
        "Dos medidas del parecido",
        "Estos son los embeddings de tres palabras:"
        + table(["palabra", word, *others], [["$x$", *(f"${vector(v)}$" for v in x)]]),
        [
            Part(
                f"Calcula la similitud coseno de *{word}* con *{others[0]}* y con "
                f"*{others[1]}*.",
                cosines,
                f"El producto escalar entre las dos normas: {quotients}.",
            ),
            Part(
                f"¿Cuál es el vecino más cercano de *{word}* según el coseno, y cuál según la "
                "distancia euclidiana?",
                f"Según el coseno, *{others[cosines.argmax()]}*; según la distancia, "
                f"*{others[distances.argmin()]}*.",
                f"Los cuadrados de las distancias son {squares}. Gana el coseno mayor, pero la "
                "distancia menor, que depende también de las longitudes.",
            ),
            Part(
                f"¿Cuánto vale el cuadrado de la distancia entre *{word}* y *{others[i]}* "
                "después de normalizarlos?",
                unit,
                rf"Entre vectores de norma 1 es $2 - 2\,\cos(a, b)$: $2 - 2 \cdot "
                f"{number(cosines[i])} = {number(unit)}$.",
            ),
        ],
    )


def components(rng: Random) -> Problem:
    from sklearn.decomposition import PCA  # tarda en cargarse

    a, b = rng.sample(range(1, 5), 2)
    sign = rng.choice([-1, 1])
    mean = draw(rng, range(1, 6), 2)
    centered = np.array(rng.sample([(a, b), (b, a), (-a, -b), (-b, -a)], 4)) * [1, sign]
    points = centered + mean
    analysis = PCA().fit(points)
    S = analysis.get_covariance() * 3 / 4
    variances = analysis.explained_variance_ * 3 / 4
    explained = float(analysis.explained_variance_ratio_[0])
    direction = vector(np.sign(analysis.components_[0] * analysis.components_[0, 0]))
    return Problem(
        "La mejor sombra",
        "Queremos proyectar sobre una recta, con PCA, estos cuatro puntos:"
        + table(["punto", *"ABCD"], [["$x$", *(f"${vector(p)}$" for p in points)]])
        + r"Los vectores propios de su matriz de covarianza $S$ tienen las direcciones "
        r"$(1,\ 1)$ y $(1,\ -1)$.",
        [
            Part(
                r"Calcula la primera fila de $S$. Divide entre $n = 4$.",
                S[0],
                f"La media es ${vector(mean)}$. Al restarla quedan "
                f"{', '.join(f'${vector(p)}$' for p in centered)}, y el promedio de cada "
                rf"uno por su transpuesto es $S = {matrix(S)}$.",
            ),
            Part(
                "¿Qué dirección tiene la primera componente principal?",
                f"${direction}$",
                f"$S$ multiplica ${direction}$ por ${number(variances[0])}$, y la otra "
                f"dirección, por ${number(variances[1])}$. Gana el mayor valor propio. Vale "
                "cualquier múltiplo no nulo, también el opuesto.",
            ),
            Part(
                "¿Qué fracción de la varianza explica la primera componente principal?",
                explained,
                f"El mayor valor propio entre la suma de los dos: "
                f"${over(number(variances[0]), total(variances))} = {number(explained)}$.",
            ),
        ],
    )


def tied_weights(rng: Random) -> Problem:
    words = rng.sample(sentences.NOUNS, 3)
    i = rng.randrange(3)
    C = draw(rng, [-2, -1, 1, 2, 3], 2, 3)
    P = draw(rng, [-2, 0, 2, 4], 2, 3)
    h = draw(rng, [-0.5, 0.5], 3)
    c = draw(rng, [-1, 0, 1], 3)
    portrait = nn.Linear(nn.Parameter(P))(h[None])[0]
    z = nn.Unembedding(nn.Parameter(C))(portrait)[0][0] + c
    N = 1000 * rng.randint(1, 8)
    return Problem(
        "Pesos atados",
        rf"Una red ata sus pesos, con $W = C^\top P$. Su vocabulario tiene $N = {N}$ tokens; "
        "estos son los embeddings y los sesgos de salida de tres de ellos:"
        + table(
            ["palabra", *words],
            [["$x$", *(f"${vector(x)}$" for x in C.T)], ["$c$", *(f"${v:z.0f}$" for v in c)]],
        )
        + f"La vista `left` predice desde el estado $h = {vector(h)}$, con\n\n"
        f"$$P = {matrix(P)}$$",
        [
            Part(
                "¿Cuántos pesos de salida ahorra esta dirección por estar atada?",
                N * 3 - P.size,
                rf"Aprende $P$, de $d \times m$, en vez de $W$, de $N \times m$: ${N} \cdot 3 "
                rf"- 2 \cdot 3 = {N * 3 - P.size}$.",
            ),
            Part(
                "Calcula $P h$, el retrato de la palabra esperada.",
                portrait[0],
                " y ".join(f"${dot(row, h)} = {number(row @ h)}$" for row in P) + ".",
            ),
            Part(
                f"¿Qué puntuación recibe *{words[i]}*?",
                float(z[i]),
                f"Su embedding por $P h = {vector(portrait[0])}$, más su sesgo: "
                f"${dot(C[:, i], portrait[0])} + {total([c[i]])} = {number(z[i])}$.",
                [float(z[i] - c[i]), float(c[i])],
            ),
        ],
    )


KINDS = (neighbors, components, tied_weights)
