"""El texto tal como se dice: letras en minúscula y espacios, sin puntuación."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from birnn.text.cleaning import normalize
from birnn.text.vocabulary import Ids

MAX_LETTERS = 300  # las distintas


def spoken(text: str) -> str:
    """Las palabras del texto, en minúsculas y con un espacio entre cada dos."""
    import regex

    return " ".join(regex.findall(r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*", normalize(text).lower()))


def _bare(letter: str) -> str:
    return unicodedata.normalize("NFD", letter)[0]


@dataclass(frozen=True)
class Alphabet:
    """Las letras de un modelo, numeradas desde 1, que es el espacio. El 0 es el blanco."""

    letters: str

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Alphabet":
        letters = sorted({" ", *"".join(map(spoken, texts))})
        if not 1 < len(letters) <= MAX_LETTERS:
            raise ValueError(
                f"Los textos deben tener de 1 a {MAX_LETTERS - 1} letras distintas, y tienen "
                f"{len(letters) - 1}."
            )
        return cls("".join(letters))

    def __len__(self) -> int:
        return len(self.letters) + 1

    def spell(self, text: str) -> str:
        """`spoken(text)`, sin los acentos que el alfabeto no tiene."""
        return "".join(c if c in self.letters else _bare(c) for c in spoken(text))

    def encode(self, text: str) -> Ids:
        text = self.spell(text)
        if unknown := sorted(set(text) - set(self.letters)):
            raise ValueError(f"El modelo no conoce estos signos: {' '.join(unknown)}.")
        return np.array([self.letters.index(c) + 1 for c in text], dtype=np.int32)

    def decode(self, ids: Iterable[int]) -> str:
        return " ".join("".join(self.letters[i - 1] for i in ids).split())
