"""Qué es un problema, y cómo se escriben sus números. Los textos son Markdown con LaTeX."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from random import Random

import numpy as np

from birnn.nn.core import Array

Answer = int | float | Array | str  # un entero es un recuento: no admite redondeo


@dataclass(frozen=True)
class Part:
    """Un apartado. Se entiende con el enunciado, sin haber leído los otros apartados."""

    question: str
    answer: Answer
    steps: str
    mistakes: Sequence[Answer] = ()  # lo que se obtiene con los errores típicos


@dataclass(frozen=True)
class Problem:
    """Un enunciado y sus apartados. El banco usa el último cuya respuesta es un número."""

    title: str
    statement: str
    parts: list[Part]


Kind = Callable[[Random], Problem]


def fair(kind: Kind, rng: Random) -> Problem:
    """Un problema de respuestas redondas, que no se aciertan con un error típico ni copiando
    otro apartado."""
    while True:
        problem = kind(rng)
        answers = [part.answer for part in problem.parts]
        pairs = [(part.answer, wrong) for part in problem.parts for wrong in part.mistakes]
        pairs += combinations(answers, 2)
        if all(map(_by_hand, answers)) and not any(_alike(*pair) for pair in pairs):
            return problem


def _by_hand(answer: Answer) -> bool:
    """Solo tiene enteros, decimales de tres cifras como mucho y fracciones pequeñas."""
    if isinstance(answer, str):
        return True
    for x in np.ravel(answer).tolist():
        short = round(float(f"{x:.3g}"), 3)
        small = Fraction(x).limit_denominator(60)
        if min(abs(x - short), abs(x - small)) > 1e-9:
            return False
    return True


def _alike(one: Answer, other: Answer) -> bool:
    """Tan cerca que un redondeo, o la tolerancia del banco, las confundiría."""
    if isinstance(one, str) or isinstance(other, str) or np.shape(one) != np.shape(other):
        return False
    return np.allclose(one, other, rtol=0, atol=0.004)


def decimal(x: float) -> str:
    """Con cuatro decimales como mucho, y sin ceros de sobra."""
    return f"{x:z.4f}".rstrip("0").rstrip(".")


def fraction(x: float) -> str:
    """Como fracción irreducible, si lo es."""
    exact = Fraction(float(x)).limit_denominator(20_000)
    if exact.denominator == 1 or abs(exact - x) > 1e-12:
        return decimal(x)
    sign = "-" if x < 0 else ""
    return sign + over(abs(exact.numerator), exact.denominator)


def number(x: float) -> str:
    """Como decimal, si le bastan tres decimales; si no, como fracción."""
    return decimal(x) if abs(round(x, 3) - x) < 1e-12 else fraction(x)


def factor(x: float) -> str:
    """Entre paréntesis si es negativo, para escribirlo dentro de una cuenta."""
    return f"({number(x)})" if round(x, 9) < 0 else number(x)


def over(numerator: object, denominator: object) -> str:
    return rf"\frac{{{numerator}}}{{{denominator}}}"


def vector(values: Iterable[float], write: Callable[[float], str] = number) -> str:
    return "(" + r",\ ".join(map(write, values)) + ")"


def matrix(rows: Array) -> str:
    body = r" \\ ".join(" & ".join(map(number, row)) for row in rows)
    return rf"\begin{{pmatrix}} {body} \end{{pmatrix}}"


def total(values: Iterable[float]) -> str:
    return " + ".join(map(factor, values))


def dot(a: Iterable[float], b: Iterable[float]) -> str:
    """Un producto escalar, término a término."""
    return " + ".join(rf"{factor(x)} \cdot {factor(y)}" for x, y in zip(a, b, strict=True))


def table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n\n" + "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines) + "\n"


def token(text: str) -> str:
    return f"`{text}`" if text.startswith("<") else f"*{text}*"


def draw(rng: Random, values: Sequence[float], *shape: int) -> Array:
    """Un arreglo con valores de `values`, que pueden repetirse."""
    return np.reshape(rng.choices(values, k=int(np.prod(shape))), shape).astype(float)


def shares(rng: Random, count: int, whole: int = 10) -> Array:
    """`count` probabilidades positivas que suman 1, todas múltiplos de 1 / `whole`."""
    cuts = sorted(rng.sample(range(1, whole), count - 1))
    return np.diff([0, *cuts, whole]) / whole


def result(answer: Answer) -> str:
    """La respuesta como aparece en la clave: exacta y, si hace falta, también en decimales."""
    if isinstance(answer, str):
        return answer
    if isinstance(answer, np.ndarray):
        exact, rounded = vector(answer), vector(answer, decimal)
    else:
        exact = number(answer)
        rounded = decimal(answer)
    if exact == rounded:
        return f"${exact}$"
    return rf"${exact} \approx {rounded}$"
