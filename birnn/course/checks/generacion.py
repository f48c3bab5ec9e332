"""Comprobaciones de la tarea «generacion»: cortes, prohibiciones y pesos de importancia."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from birnn.course.checks.common import (
    Answer,
    array,
    call,
    expect,
    parts,
    require,
    setting,
    visible,
)
from birnn.course.checks.examples import brief
from birnn.nn.core import Array
from birnn.text.vocabulary import BOS, EOS

Words = tuple[int, ...]
_N = 8  # el vocabulario de los modelos de prueba


def expect_banned(answer: Answer, text: str, n: int, tokens: str, hint: str) -> None:
    """Exige el conjunto de tokens vetados. Los tokens van separados por espacios."""
    got = call(answer, text.split(), n)
    wanted = f"`{brief(set(tokens.split()))}`"
    require(isinstance(got, set | frozenset), f"Devuelve un conjunto, no {got!r:.60}.", wanted)
    require(got == set(tokens.split()), hint, wanted)


def draws(
    answer: Answer,
    follow: Callable[[Words], Mapping[int, float] | None],
    forbidden: Sequence[int] = (),
    count: int = 1,
    max_length: int = 10,
) -> list[tuple[Words, float]]:
    """Oraciones y log-pesos muestreados de un modelo: `follow(palabras)` es {token: p}."""

    def next_p(ids: Sequence[int]) -> Array:
        """El modelo."""
        require(len(ids) and ids[0] == BOS, "lo que lee el modelo empieza por BOS")
        require(EOS not in ids, "tras muestrear EOS hay que parar")
        require(len(ids) <= max_length + 5, "el bucle no respeta max_length")
        following = follow(tuple(map(int, ids[1:])))
        require(following, f"llegas a {list(ids)}, que es imposible o está prohibido")
        return np.array([(following or {}).get(token, 0.0) for token in range(_N)])

    allowed = ~np.isin(range(_N), forbidden)
    rng = np.random.default_rng(0)
    found = []
    for _ in range(count):
        got = call(answer, next_p, allowed, rng, max_length)
        ids, log_weight = parts(got, "ids", "log_weight")
        require(
            isinstance(ids, list | tuple | np.ndarray)
            and all(isinstance(token, int | np.integer) for token in ids),
            "El primer resultado es una lista de índices enteros.",
            "una lista como `[3, 4]`",
        )
        found.append((tuple(map(int, ids)), float(array(log_weight, (), "El log-peso"))))
    return found


def summary(answer: Answer, log_weights: Any, values: Any) -> tuple[float, float]:
    """La media ponderada y el tamaño efectivo, según la respuesta."""
    got = call(answer, np.array(log_weights, float), np.array(values, float))
    mean, size = parts(got, "media", "tamaño efectivo")
    return float(array(mean, (), "La media")), float(array(size, (), "El tamaño efectivo"))


@visible
def min_p(answer: Answer) -> None:
    """Ejercicio 1."""
    z = np.log([0.15, 0.5, 0.05, 0.3])
    mistakes = {
        "Tu umbral es fijo: debe ser una fracción de la mayor probabilidad.": [
            0,
            5 / 8,
            0,
            3 / 8,
        ],
        "Después de cortar hay que renormalizar.": [0.15, 0.5, 0, 0.3],
        "Cada probabilidad debe quedar en el lugar de su token.": [10 / 19, 6 / 19, 3 / 19, 0],
    }
    wanted = np.array([3, 10, 0, 6]) / 19
    expect(call(answer, z, 0.2), wanted, "Compara probabilidades, no puntuaciones.", mistakes)
    hint = (
        "Restar 2000 a todas las puntuaciones no debe cambiar nada: ¿se anula tu exponencial?"
    )
    expect(call(answer, z - 2000, 0.2), wanted, hint)
    got = call(answer, np.array([1.0, -np.inf, 1.0]), 1.0)
    expect(got, [0.5, 0, 0.5], "Un token que iguala el umbral se queda.")


@visible
def banned(answer: Answer) -> None:
    """Ejercicio 2."""
    for case in [
        ("la ley de la", 2, "ley", "Busca qué siguió antes al último token."),
        ("la ley y la paz y la", 2, "ley paz", "Hay que mirar todas las apariciones."),
        ("de la ley y la paz de la", 3, "ley", "Deben coincidir los n - 1 últimos tokens."),
        ("no no", 2, "no", "El último n-grama escrito también cuenta."),
        ("la ley", 4, "", "Con menos de n tokens no hay nada que repetir."),
        ("la ley", 1, "la ley", "Cuidado con n = 1: tokens[-0:] es la lista entera."),
    ]:
        expect_banned(answer, *case)


@visible
def sample_allowed(answer: Answer) -> None:
    """Ejercicio 3."""
    chain: dict[Words, dict[int, float]] = {(): {3: 1}, (3,): {4: 1}, (3, 4): {EOS: 1}}
    [(ids, _)] = draws(answer, chain.get)
    setting("con un modelo que siempre escribe 3, 4 y EOS")
    require(ids == (3, 4), "Devuelve las palabras, sin marcas.", "`([3, 4], 0)`")
    [(ids, _)] = draws(answer, lambda _: {3: 1}, max_length=4)
    setting("con un modelo que siempre escribe 3")
    require(len(ids) == 4, "El tope es de palabras: BOS no cuenta.", "`([3, 3, 3, 3], 0)`")

    tree: dict[Words, dict[int, float]] = {
        (): {3: 0.6, 4: 0.2, 5: 0.2},
        (3,): {EOS: 0.5, 5: 0.5},
        (4,): {EOS: 1},
    }
    found = draws(answer, tree.get, [5], count=400)
    share = np.mean([ids == (3,) for ids, _ in found])
    setting(
        f"400 veces, con un modelo que da estas probabilidades (EOS es {EOS}): `{brief(tree)}`"
    )
    if share == 1:
        hint = "Siempre sale lo mismo: muestrea, y hazlo con el `rng` que recibes."
    else:
        hint = "Los tokens permitidos deben conservar sus proporciones."
    require(abs(share - 0.75) < 0.1, hint, "`[3]` unas 300 veces", f"{400 * share:.0f} veces")
    mistakes = {
        "Al peso le falta el paso en que sale EOS.": np.log(0.8),
        "Devuelves el peso, y no su logaritmo.": 0.4,
        "Mides Z después de renormalizar, cuando ya vale 1.": 0,
        "Solo conservas la Z del último paso.": np.log(0.5),
        "Acumulas la probabilidad del token muestreado, y no Z.": np.log(0.3),
    }
    hint = "El log-peso suma el logaritmo de la masa permitida en cada paso."
    expect(dict(found).get((3,)), np.log(0.4), hint, mistakes, what="el log-peso de `[3]`")


@visible
def estimate(answer: Answer) -> None:
    """Ejercicio 4."""
    log_weights = np.log([0.1, 0.1, 0.2])
    values = [2, 4, 9]
    mean, size = summary(answer, log_weights, values)
    mistakes = {"No usas los pesos.": 5, "Divide entre la suma de los pesos, no entre n.": 0.8}
    expect(mean, 6, "Revisa la media: recibes logaritmos de pesos.", mistakes, what="la media")
    expect(
        size,
        8 / 3,
        "Revisa el tamaño efectivo: ¿qué va al cuadrado arriba, y qué abajo?",
        what="el tamaño efectivo",
    )
    expect(
        summary(answer, log_weights - 900, values),
        (mean, size),
        "Con pesos diminutos, la exponencial da cero. ¿Qué puedes restar sin cambiar nada?",
    )
