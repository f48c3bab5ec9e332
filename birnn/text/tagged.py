"""Oraciones con una etiqueta por palabra."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from numpy.typing import ArrayLike

CONTRACTIONS = ("del", "al")
MAX_WORDS = 2000  # en una oración

Multiword = tuple[int, int, str]
Predict = Callable[[list[list[str]]], list[list[str]]]  # de unas oraciones a sus etiquetas


@dataclass(frozen=True)
class Tagged:
    """Una oración etiquetada: `Tagged(["la", "compro"], ["PRON", "VERB"])`.

    Attributes:
        words: las palabras sintácticas, con sus mayúsculas: «de» y «el», no «del».
        tags: una etiqueta por palabra.
        vectors: un vector fijo por palabra, de (T, k), para un `Tagger` con `extra_dim=k`.
        multiwords: (inicio, fin, forma) si `words[inicio:fin]` se escribe junto, como «del».
    """

    words: Sequence[str]
    tags: Sequence[str]
    vectors: ArrayLike | None = field(default=None, repr=False, compare=False)
    multiwords: Sequence[Multiword] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        check_strings("Las palabras", self.words)
        check_strings("Las etiquetas", self.tags)
        if not 0 < len(self.words) == len(self.tags):
            raise ValueError(
                "Una oración lleva alguna palabra y una etiqueta por cada una, pero hay "
                f"{len(self.words)} palabras y {len(self.tags)} etiquetas."
            )


def check_strings(name: str, values: Sequence[str]) -> None:
    if isinstance(values, str) or not all(isinstance(value, str) for value in values):
        raise TypeError(f"{name} van en una lista de textos, no en {values!r:.60}.")


def check_sentence(size: int, line: int, source: str, advice: str = "Divídela.") -> None:
    """Rechaza una oración de demasiadas palabras, y dice dónde está."""
    if size > MAX_WORDS:
        raise ValueError(
            f"La oración de la línea {line} de «{source}» tiene {size} palabras, y el límite "
            f"es {MAX_WORDS}. {advice}"
        )


def tagged_list(sentences: Iterable[Tagged]) -> list[Tagged]:
    """Las oraciones en una lista, tras comprobar que hay alguna y que llevan etiquetas."""
    sentences = list(sentences)
    if not sentences:
        raise ValueError("Hace falta al menos una oración etiquetada.")
    if not all(isinstance(sentence, Tagged) for sentence in sentences):
        raise TypeError(
            "Se esperaban oraciones etiquetadas: Tagged(palabras, etiquetas), o las que da "
            "read_treebank."
        )
    return sentences
