"""Comprobaciones de la tarea «proyecto»: solapamiento, franjas de frecuencia y bootstrap."""

from typing import Any

import numpy as np

from birnn.course.checks.common import Answer, array, call, expect, require, visible
from birnn.nn.core import Array


def overlaps(answer: Answer, train: list[str], held_out: list[str], n: int) -> Array:
    """El solapamiento de cada oración. Los tokens van separados por espacios."""
    got = call(answer, [s.split() for s in train], [s.split() for s in held_out], n)
    return array(got, (len(held_out),))


def bands(answer: Answer, surprisals: list[float], counts: list[int], edges: Any) -> Array:
    """La sorpresa media de cada franja, según la respuesta."""
    got = call(answer, np.array(surprisals, float), np.array(counts), edges)
    return array(got, (len(edges) - 1,))


def ratios(answer: Answer, a: Any, b: Any, sizes: Any, samples: Any) -> Array:
    """El cociente de perplejidades de cada remuestra, según la respuesta."""
    got = call(
        answer, np.array(a, float), np.array(b, float), np.array(sizes), np.array(samples)
    )
    return array(got, (len(samples),))


@visible
def overlap(answer: Answer) -> None:
    """Ejercicio 1."""
    train = ["el gato come", "un perro ladra"]
    for text, wanted, hint in [
        ("el gato duerme", 1 / 2, "Divide entre el número de n-gramas, sin añadir marcas."),
        ("ese gato come", 1 / 2, "¿Llegas hasta el último n-grama de cada oración?"),
        ("come un", 0, "Un n-grama no cruza de una oración a otra."),
        ("el gato el gato", 2 / 3, "Un n-grama repetido cuenta todas las veces."),
        ("gato", 0, "Una oración de menos de n tokens da 0."),
    ]:
        expect(overlaps(answer, train, [text], 2), [wanted], hint)


@visible
def by_frequency(answer: Answer) -> None:
    """Ejercicio 2."""
    got = bands(answer, [8, 1, 6, 3], [2, 50, 3, 20], [0, 10, 100])
    expect(got, [7, 2], "Promedia dentro de cada franja.", {"Sumas sin promediar.": [14, 4]})
    got = bands(answer, [8, 1, 3], [2, 10, 20], [0, 10, 100])
    expect(got, [8, 2], "Cada franja incluye su borde inferior, pero no el superior.")
    got = bands(answer, [8], [2], [0, 10, np.inf])
    require(
        np.isnan(got[1]),
        "Una franja vacía da np.nan: un 0 parecería un acierto perfecto.",
        "`[8, nan]`",
    )


@visible
def bootstrap(answer: Answer) -> None:
    """Ejercicio 3."""
    a = [4, 14]
    b = [6, 8]
    sizes = [2, 6]
    mistakes = {
        "El cociente está al revés: arriba va A.": np.exp([-0.5]),
        "Devuelves el logaritmo del cociente.": [0.5],
        "Promedias por oraciones: junta antes toda la sorpresa y todos los tokens.": [1],
        "Divides entre el número de oraciones, y no entre el de predicciones.": np.exp([2]),
    }
    got = ratios(answer, a, b, sizes, [[0, 1]])
    expect(got, np.exp([0.5]), "Calcula las dos perplejidades y divídelas.", mistakes)
    got = ratios(answer, [*a, 1], [*b, 1], [*sizes, 1], [[0, 0, 1], [1, 1, 2]])
    hint = "Una oración repetida cuenta todas las veces, también en el divisor."
    expect(got, np.exp([2 / 10, 12 / 13]), hint)
