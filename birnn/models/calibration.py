"""De las puntuaciones de un clasificador a probabilidades que se cumplen."""

import math
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from birnn.checks import check_number
from birnn.models.files import Header
from birnn.nn.core import Array
from birnn.text.labelled import is_punctuation

Words = Sequence[str]

FAMILIAR = 0.6  # con esta parte de sus trozos ya vista, un texto es como los del entrenamiento
LEAST_EVIDENCE = 1e-4  # con cero empatarían todas las clases, y cambiaría la predicción


@dataclass(frozen=True)
class Calibration:
    """Lo que se midió con textos que el clasificador no había ajustado.

    Attributes:
        temperature: τ, entre la que se dividen las puntuaciones antes de la softmax.
        accuracy: la fracción de esos textos que se clasificó bien.
        macro_f1: su macro-F1.
        examples: cuántos eran. Con una tabla diminuta pueden ser cero.
        seen: los trozos de letras que había en el entrenamiento.
    """

    temperature: float
    accuracy: float
    macro_f1: float
    examples: int
    seen: frozenset[str] = field(repr=False)

    def __post_init__(self) -> None:
        check_number("temperature", self.temperature)

    def scale(self, z: Array, texts: Sequence[Words]) -> Array:
        """Las puntuaciones cuya softmax está calibrada. No cambian de orden."""
        return discount(z, texts, self.seen) / self.temperature

    def summary(self) -> str:
        """Lo que cabe esperar con textos nuevos, para decirlo al acabar de entrenar."""
        n = self.examples
        if not n:
            return "Hay tan pocos textos que no se puede estimar cuánto acertará."
        # El intervalo del 95 % de Agresti y Coull: añade dos aciertos y dos fallos.
        center = (self.accuracy * n + 2) / (n + 4)
        margin = 2 * math.sqrt(center * (1 - center) / (n + 4))
        low, high = 100 * np.clip([center - margin, center + margin], 0, 1)
        return (
            f"Con textos como estos, espera una exactitud del {100 * self.accuracy:.0f} % "
            f"(entre {low:.0f} y {high:.0f}) y un macro-F1 del {100 * self.macro_f1:.0f} %. "
            f"Se han medido con {n} textos apartados."
        )

    def to_json(self) -> Header:
        return vars(self) | {"seen": sorted(self.seen)}

    @classmethod
    def from_json(cls, data: Header) -> Self:
        fields: Header = {**data, "seen": frozenset(data["seen"])}
        return cls(**fields)


def fragments(words: Words) -> list[str]:
    """Los trozos de cuatro letras de cada palabra, contando sus bordes. La puntuación no da.

    >>> fragments(["pan", "y", "?"])
    [' pan', 'pan ', ' y ']
    """
    padded = [f" {word} " for word in words if not is_punctuation(word)]
    return [word[i : i + 4] for word in padded for i in range(max(1, len(word) - 3))]


def seen_in(texts: Iterable[Words]) -> frozenset[str]:
    """Todos los trozos de unos textos."""
    return frozenset(fragments(list({word for words in texts for word in words})))


def evidence(words: Words, seen: Set[str]) -> float:
    """1 para un texto corriente, y casi 0 si apenas tiene trozos que ya se hayan visto."""
    known = [fragment in seen for fragment in fragments(words)]
    share = sum(known) / len(known) if known else 0
    return max(LEAST_EVIDENCE, min(1, share / FAMILIAR) ** 2)


def discount(z: Array, texts: Sequence[Words], seen: Set[str]) -> Array:
    """Multiplica cada fila de z por la `evidence` de su texto.

    Una temperatura solo vale para textos como aquellos con que se ajustó. Con «???» o «xqzw»
    las puntuaciones son ruido, y así la probabilidad se reparte por igual entre las clases.
    """
    return z * np.array([evidence(words, seen) for words in texts])[:, None]
