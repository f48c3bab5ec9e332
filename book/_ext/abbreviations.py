"""Las abreviaturas de sentencex. No publica su lista, así que se le pregunta una a una."""

from collections.abc import Iterable
from itertools import product
from string import ascii_lowercase

import sentencex

SHORT = 4  # hasta esta longitud se prueban todas las combinaciones de letras
CONTRACTED = ("admón", "almte", "entlo", "excmo", "iltre", "impto", "izqdo")


def abbreviations(words: Iterable[str]) -> list[str]:
    """Aquello tras cuyo punto no corta. Además de lo corto, prueba los comienzos de `words`."""
    candidates = {word[:end] for word in words for end in range(1, len(word) + 1)}
    candidates.update(CONTRACTED)
    for length in range(1, SHORT + 1):
        candidates.update(map("".join, product(ascii_lowercase, repeat=length)))
    return sorted(
        word
        for word in candidates
        if word.isalpha() and len(sentencex.segment("es", f"Ve {word}. Ya")) == 1
    )
