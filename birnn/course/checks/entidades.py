"""Comprobaciones de la tarea «entidades»: otras preguntas a los caminos de un CRF."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np

from birnn.course.checks.common import (
    Answer,
    array,
    call,
    close,
    expect,
    parts,
    require,
    visible,
)
from birnn.course.checks.examples import brief
from birnn.nn import crf
from birnn.nn.core import Array
from birnn.text.entities import spans

TAGS = ("O", "B-x", "I-x")
_TRANSPOSED = "Lees A al revés: la fila es la etiqueta anterior."


def random_chain(T: int, E: int, seed: int) -> tuple[Array, Array]:
    """z y A, al azar."""
    rng = np.random.default_rng(seed)
    return rng.normal(size=(T, E)), rng.normal(0, 2, (E, E))


def all_paths(z: Array, A: Array) -> dict[tuple[int, ...], float]:
    """La puntuación de cada uno de los E^T caminos."""
    paths = product(range(len(A)), repeat=len(z))
    return {y: _score(z, A, y) for y in paths}


def enumerated(z: Array, A: Array) -> Array:
    """log α según su definición, camino por camino."""
    alpha = np.zeros(z.shape)
    for t in range(len(z)):
        for y, score in all_paths(z[: t + 1], A).items():
            alpha[t, y[-1]] += np.exp(score)
    return np.log(alpha)


def decoded(answer: Answer, z: Array, A: Array) -> tuple[Array, Array]:
    """El camino y la puntuación de la respuesta, con sus formas comprobadas."""
    path, score = parts(call(answer, z, A), "camino", "puntuación")
    path, score = array(path, (len(z),), "El camino"), array(score, (), "La puntuación")
    right, transposed = _best(z, A), _best(z, A.T)
    if close(path, transposed[0]) and not close(path, right[0]) and not close(score, right[1]):
        require(not close(score, transposed[1]), _TRANSPOSED, f"`{brief(right)}`")
    return path, score


def _best(z: Array, A: Array) -> tuple[Array, float]:
    no_ends = np.zeros(len(A))
    (y,) = crf.viterbi(z[None], np.ones((1, len(z)), bool), A, no_ends, no_ends)
    return y, _score(z, A, y)


def _score(z: Array, A: Array, y: Any) -> float:
    return np.trace(z[:, y]) + np.trace(A[np.ix_(y, y)], offset=1)


def masses_by_count(z: Array, A: Array) -> Array:
    """El logaritmo de la masa de los caminos con 0, 1… T entidades, camino por camino."""
    masses = np.full(len(z) + 1, -np.inf)
    for y, score in all_paths(z, A).items():
        masses[y.count(1)] = np.logaddexp(masses[y.count(1)], score)
    return masses


def ranking(z: Array, A: Array, k: int) -> list[tuple[list[int], float]]:
    """Los k mejores caminos posibles con sus puntuaciones, tras ordenarlos todos."""
    possible = [(list(y), score) for y, score in all_paths(z, A).items() if score > -np.inf]
    return sorted(possible, key=lambda pair: -pair[1])[:k]


def ranked(answer: Answer, z: Array, A: Array, k: int, count: int) -> tuple[Array, Array]:
    """Los `count` caminos de la respuesta y sus puntuaciones, con sus formas comprobadas."""
    got = call(answer, z, A, k)
    wanted = f"una lista de {count} pares `(camino, puntuación)`"
    pairs = isinstance(got, list | tuple) and all(isinstance(x, list | tuple) for x in got)
    require(pairs, "Devuelve una lista de pares, aunque solo haya uno.", wanted)
    hint = "Devuelve k caminos o, si hay menos posibles, solo esos. Ninguno vale -inf."
    require(len(got) == count, hint, wanted, f"{len(got)}")
    paths, scores = zip(*(parts(pair, "camino", "puntuación") for pair in got), strict=True)
    return array(paths, (count, len(z)), "La lista de caminos"), array(scores, (count,))


def expect_restricted(
    answer: Answer, kept: Sequence[str], start: int, end: int, hint: str
) -> None:
    """Exige que en cada palabra queden justo las etiquetas de `kept`, con su puntuación."""
    z, _ = random_chain(len(kept), 3, seed=start)
    wanted = np.where([[tag in row for tag in "OBI"] for row in kept], z, -np.inf)
    got = array(call(answer, z, start, end), z.shape)
    if got[0, 2] == -np.inf:  # ningún camino empieza por I: da igual prohibirla otra vez
        wanted[0, 2] = -np.inf
    expect(
        got, wanted, hint, {"Lo que sigue siendo posible conserva su puntuación.": wanted - z}
    )


def entities(path: Sequence[int]) -> list[tuple[int, int]]:
    """El comienzo y el fin de cada entidad de un camino."""
    return [(start, end) for start, end, _ in spans([TAGS[int(j)] for j in path])]


def simulate(count: int, T: int) -> tuple[Array, list[tuple[Array, list[int]]]]:
    """A, y las puntuaciones y las etiquetas de unas oraciones de un modelo oculto de Markov."""
    rng = np.random.default_rng(0)
    sentences = []
    steps = np.array([[0.8, 0.2, 0], [0.3, 0.1, 0.6], [0.5, 0.1, 0.4]])
    with np.errstate(divide="ignore"):
        A = np.log(steps)
    for _ in range(count):
        y = [0]  # empezar es como venir de una O
        for _ in range(T):
            y.append(int(rng.choice(3, p=steps[y[-1]])))
        # Con x ~ N(2 · one-hot, 1), log p(x | j) es 2 x_j, salvo una constante.
        z = 2 * rng.normal(2 * np.eye(3)[y[1:]])
        z[0] += A[0]
        sentences.append((z, y[1:]))
    return A, sentences


@visible
def path_score(answer: Answer) -> None:
    """Ejercicio 1."""
    z, A = np.array([[1.0, 2], [3, 4], [5, 6]]), np.array([[10.0, 20], [40, 80]])
    mistakes = {
        "Faltan las transiciones.": 11,
        _TRANSPOSED: 131,
        "Sobra una transición: en t = 0, y[t - 1] es la última etiqueta.": 151,
    }
    expect(call(answer, z, A, [0, 1, 1]), 111, "Suma las palabras y los pasos.", mistakes)
    expect(call(answer, z[:1], A, [1]), 2, "Con una sola palabra no hay ninguna transición.")


@visible
def count_entities(answer: Answer) -> None:
    """Ejercicio 2."""
    masses = "las masas, que son la exponencial del resultado"
    got = array(call(answer, np.log([[2, 3, 5]]), np.zeros((3, 3))), (2,))
    mistakes = {
        "Devuelve los logaritmos, no las masas.": np.exp([7, 3]),
        "No dividas entre Z: se piden masas, no probabilidades.": [0.7, 0.3],
        "Una I no empieza ninguna entidad: solo cuentan las B.": [2, 8],
    }
    expect(
        np.exp(got), [7, 3], "Con una palabra, solo la B es una entidad.", mistakes, what=masses
    )
    z, A = np.log([[1, 2, 1], [1, 3, 1]]), np.log([[1, 2, 1], [3, 1, 4], [1, 1, 2]])
    got = array(call(answer, z, A), (3,))
    mistakes = {_TRANSPOSED: np.exp(masses_by_count(z, A.T))}
    hint = "Suma los nueve caminos según sus B: solo pasar a una B aumenta la cuenta."
    expect(np.exp(got), [5, 23, 6], hint, mistakes, what=masses)
    z, A = random_chain(4, 3, seed=0)
    hint = "Cada paso parte de lo acumulado con cada número de entidades, no de z."
    expect(call(answer, z, A), masses_by_count(z, A), hint)
    got = call(answer, np.full((2, 3), -1000.0), np.full((3, 3), 1000.0))
    hint = "No salgas de los logaritmos: con puntuaciones grandes, exp se desborda."
    expect(array(got, (3,)) + 1000, np.log([4, 4, 1]), hint, what="el resultado más 1000")
    z, A = np.zeros((2, 3)), np.zeros((3, 3))
    A[1, 1] = -np.inf
    hint = "Un número de entidades imposible vale -inf. Cuidado: -inf menos -inf es NaN."
    expect(call(answer, z, A), [np.log(4), np.log(4), -np.inf], hint)


@visible
def best_paths(answer: Answer) -> None:
    """Ejercicio 3."""
    z, A = np.array([[2.0, 0], [1, 0], [0, 9]]), np.array([[0, -8.0], [-2, 1]])
    paths, scores = ranked(answer, z, A, 1, 1)
    mistakes = {
        "Eliges paso a paso, sin guardar el mejor comienzo de cada etiqueta.": [4],
        _TRANSPOSED: [ranking(z, A.T, 1)[0][1]],
    }
    expect(
        scores, [11], "Con k = 1 es el algoritmo de Viterbi.", mistakes, what="las puntuaciones"
    )
    cases = [(np.array([[5.0, 0], [0, 7]]), np.zeros((2, 2)))]
    cases += [random_chain(T, 3, seed=T) for T in (1, 2, 3, 5)]
    for z, A in cases:
        wanted_paths, wanted_scores = zip(*ranking(z, A, 3), strict=True)
        paths, scores = ranked(answer, z, A, 3, 3)
        mistakes = {
            "Ordénalos de mejor a peor.": list(wanted_scores[::-1]),
            _TRANSPOSED: [score for _, score in ranking(z, A.T, 3)],
        }
        hint = "Guarda k comienzos por etiqueta: no basta uno, ni k entre todas."
        expect(scores, wanted_scores, hint, mistakes, what="las puntuaciones")
        hint = "Las puntuaciones están bien, pero cada una debe ir con su camino."
        backwards = {"Los caminos están al revés.": np.fliplr(wanted_paths)}
        expect(paths, wanted_paths, hint, backwards, what="los caminos")
    ranked(answer, np.array([[1, -np.inf], [0, 2]]), np.zeros((2, 2)), 3, 2)


@visible
def forward(answer: Answer) -> None:
    """Ejercicio 2 de las copias repartidas con la versión 1.0.0."""
    got = array(call(answer, np.log([[1, 2], [5, 1]]), np.log([[1, 2], [3, 4]])), (2, 2))
    mistakes = {"Devuelve los logaritmos, no las masas.": [1, 2]}
    expect(got[0], np.log([1, 2]), "La primera fila es la de z.", mistakes, what="la fila 0")
    mistakes = {
        "Lees A al revés: se suma sobre la fila, que es la etiqueta anterior.": [25, 11],
        "Falta la puntuación de la palabra.": [7, 10],
        "Tomas el máximo, y aquí hay que sumar las masas.": [30, 8],
    }
    expect(
        np.exp(got[1]),
        [35, 10],
        "Suma las masas que llegan a cada etiqueta, y multiplica por la suya.",
        mistakes,
        what="exp de la fila 1",
    )
    z, A = random_chain(4, 3, seed=0)
    expect(call(answer, z, A), enumerated(z, A), "Cada paso parte de α, no de z.")
    got = call(answer, np.full((2, 2), -1000.0), np.full((2, 2), 1000.0))
    hint = "No salgas de los logaritmos: con puntuaciones grandes, exp se desborda."
    expect(array(got, (2, 2))[1] + 1000, np.log([2, 2]), hint, what="la fila 1, más 1000")
    got = call(answer, np.zeros((2, 2)), np.array([[0, -np.inf], [0, -np.inf]]))
    hint = "Si a una etiqueta no llega nada, vale -inf. Cuidado: -inf menos -inf es NaN."
    expect(got, [[0, 0], [np.log(2), -np.inf]], hint)


@visible
def viterbi(answer: Answer) -> None:
    """Ejercicio 3 de esas copias."""
    z, A = np.array([[2.0, 0], [1, 0], [0, 9]]), np.array([[0, -8.0], [-2, 1]])
    path, score = decoded(answer, z, A)
    mistakes = {"Eliges paso a paso, sin guardar el mejor comienzo de cada etiqueta.": 4}
    expect(
        score,
        11,
        "La puntuación es el máximo de la última fila.",
        mistakes,
        what="la puntuación",
    )
    by_row = {"No elijas lo mejor de cada fila: sigue las notas desde el final.": [0, 0, 1]}
    expect(
        path, [1, 1, 1], "Anota de qué etiqueta viene cada máximo.", by_row, what="el camino"
    )
    path, _ = decoded(answer, np.array([[5.0, 0], [0, 5]]), np.zeros((2, 2)))
    expect(
        path,
        [0, 1],
        "Con A = 0, gana lo mejor de cada fila.",
        {"El camino está al revés.": [1, 0]},
        what="el camino",
    )
    for T in (1, 4, 5):
        scores = all_paths(*(chain := random_chain(T, 3, seed=T)))
        hint = "Parte del máximo de la última fila, y sigue las notas hasta la primera."
        expect(
            decoded(answer, *chain)[0],
            max(scores, key=scores.__getitem__),
            hint,
            what="el camino",
        )


@visible
def restrict(answer: Answer) -> None:
    """Ejercicio 4."""
    hint = "Dentro de la entidad queda una etiqueta por palabra; antes de ella, todas."
    expect_restricted(answer, ["OBI", "B", "I"], 1, 3, hint)
    hint = "¿Qué etiquetas de la palabra siguiente dejan que la entidad termine ahí?"
    expect_restricted(answer, ["B", "OB", "OBI"], 0, 1, hint)
    z = np.zeros((1, 3))
    call(answer, z.copy(), 0, 1)  # la llamada del ejemplo; la siguiente no recibe una copia
    answer(z, 0, 1)
    expect(z, np.zeros((1, 3)), "Modificas z. Trabaja sobre una copia.", what="z")
