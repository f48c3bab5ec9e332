"""Comprobaciones de la tarea «similitud»: conteos, PPMI, alineación y CSLS."""

import numpy as np

from birnn.course.checks.common import Answer, array, call, close, expect, require, visible
from birnn.nn.core import Array
from birnn.similarity import normalize


def twins(n: int, d: int, seed: int, *, mirror: bool = False) -> tuple[Array, Array]:
    """n vectores de norma 1 y los mismos tras un giro, con reflejo si `mirror`."""
    rng = np.random.default_rng(seed)
    X = normalize(rng.normal(size=(n, d)))
    Q = np.linalg.qr(rng.normal(size=(d, d)))[0]
    Q[:, 0] *= np.sign(np.linalg.det(Q)) * (-1 if mirror else 1)
    return X, X @ Q


@visible
def cooccurrences(answer: Answer) -> None:
    """Ejercicio 1."""

    def counted(sentences: list[list[int]], window: int) -> Array:
        return array(call(answer, sentences, 3, window), (3, 3))

    got = counted([[0, 1, 2]], 1)
    if got.diagonal().any():
        hint = "Una posición no es vecina de sí misma."
    elif not close(got, got.T):
        hint = "La ventana mira a los dos lados: M debe ser simétrica."
    else:
        hint = "Con window = 1 cuentan las vecinas inmediatas. ¿Usas algún índice negativo?"
    expect(got, [[0, 1, 0], [1, 0, 1], [0, 1, 0]], hint)
    expect(
        counted([[0, 1, 2]], 2)[0, 2], 0.5, "Una vecina a distancia k suma 1/k.", what="M[0, 2]"
    )
    hint = "La ventana no cruza a otra oración."
    expect(counted([[0, 1], [2, 0]], 2)[1, 2], 0, hint, what="M[1, 2]")
    hint = "Un par repetido cuenta todas las veces. Con índices repetidos, += suma solo una."
    expect(counted([[0, 1, 0, 1]], 1)[0, 1], 3, hint, what="M[0, 1]")
    hint = "Dos apariciones de una palabra sí son vecinas, y cada una cuenta a la otra."
    expect(counted([[2, 2]], 1)[2, 2], 2, hint, what="M[2, 2]")


@visible
def ppmi(answer: Answer) -> None:
    """Ejercicio 2."""
    got = array(call(answer, np.array([[3.0, 1.0], [1.0, 3.0]])), (2, 2))
    require(not (got < 0).any(), "Los valores negativos se cambian por 0.", "ninguno negativo")
    mistakes = {"Usa el logaritmo natural.": np.log2(1.5), "¿Falta el total de M?": 0}
    expect(
        got[0, 0],
        np.log(1.5),
        "Compara cada conteo con el esperado por azar.",
        mistakes,
        what="la casilla [0, 0]",
    )
    got = call(answer, np.array([[3.0, 1.0], [2.0, 4.0]]))
    hint = "La palabra usa la suma de su fila, y el contexto, la de su columna."
    expect(got, np.log([[3 / 2, 1], [1, 4 / 3]]), hint)
    got = call(answer, np.diag([1.0, 0.0, 1.0]))
    expect(
        got, np.diag([1, 0, 1]) * np.log(2), "Un conteo nulo da 0, aunque toda su fila lo sea."
    )


@visible
def align(answer: Answer) -> None:
    """Ejercicio 3."""
    X = np.array([[1.0, 0], [0.6, 0.8]])
    Y = X @ [[0, 1], [-1, 0]]  # un cuarto de vuelta
    hint = "Y es un giro exacto de X. ¿Qué devuelve np.linalg.svd, B o Bᵀ?"
    backwards = "Giras en sentido contrario: revisa las transpuestas."
    expect(call(answer, X, Y, [0, 1]), Y, hint, {backwards: -Y})
    X, Y = twins(8, 3, seed=0)
    got = array(call(answer, X, Y, list(range(8))), X.shape)
    products = "los productos escalares entre filas"
    expect(
        got @ got.T, X @ X.T, "Un giro de X conserva sus normas y sus cosenos.", what=products
    )
    expect(got, Y, hint, {backwards: X @ np.linalg.pinv(Y) @ X})
    spoiled = np.vstack([-Y[:3], Y[3:]])
    got = call(answer, X, spoiled, [3, 4, 5, 6, 7])
    expect(got, Y, "Calcula el giro solo con las anclas, y aplícalo a todas las filas.")
    got = array(call(answer, X, spoiled, list(range(8))), X.shape)
    hint = "Deformas X para acercarla a Y: R debe ser ortogonal."
    expect(got @ got.T, X @ X.T, hint, what=products)


@visible
def csls(answer: Answer) -> None:
    """Ejercicio 4."""
    S = np.array([[0.9, 0.1, 0.5], [0.8, 0.7, 0.0], [0.6, 0.2, 0.4]])
    got = array(call(answer, S, 1), S.shape)
    mistakes = {
        "Falta el factor 2.": -0.7,
        "Promedias los cosenos menores, y los vecinos son los mayores.": 0.6,
        "Promedias toda la fila o la columna, y no sus k mayores.": 0.8 - 0.4 - 0.3,
    }
    expect(
        got[2, 2],
        -0.3,
        "Resta una corrección por fila y otra por columna.",
        mistakes,
        what="la casilla [2, 2]",
    )
    expect(
        got[2, 0],
        -0.3,
        "Cruzas los ejes: a va por filas, y b, por columnas.",
        what="la casilla [2, 0]",
    )
    got = array(call(answer, S, 2), S.shape)
    expect(
        got[1, 1],
        0.2,
        "Cada corrección es la media de los k mayores cosenos.",
        what="la casilla [1, 1]",
    )
    array(call(answer, S[:2], 2), (2, 3))
