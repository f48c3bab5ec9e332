"""Lo que da un traductor."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from birnn.nn.core import Array


@dataclass(frozen=True, eq=False)
class Translation:
    """Una traducción.

    Attributes:
        tokens: sus palabras, en minúsculas y sin marcas.
        finished: si terminó con `<EOS>`. Si no, se cortó a los 2T + 10 tokens.
        alignment: los pesos α, con una fila por paso (el de `<EOS>` incluido) y una columna
            por token de origen (con sus dos marcas). `None` si el traductor no tiene atención.
        text: el texto. Solo llevan mayúsculas los nombres propios.
        pieces: lo que escribió la red en cada paso: los rótulos de las filas de `alignment`.
        read: lo que leyó: los de sus columnas. En los dos, un nombre o un número aparece como
            su sustituto.
    """

    tokens: list[str]
    finished: bool
    alignment: Array | None
    text: str = ""
    pieces: Sequence[str] = ()
    read: Sequence[str] = ()


def concatenate(sentences: Sequence[Translation]) -> Translation:
    """La traducción de un texto, hecha con las de sus oraciones."""
    maps = [each.alignment for each in sentences if each.alignment is not None]
    return Translation(
        tokens=[token for each in sentences for token in each.tokens],
        finished=all(each.finished for each in sentences),
        alignment=_diagonal(maps) if maps else None,
        text=" ".join(each.text for each in sentences),
        pieces=[piece for each in sentences for piece in each.pieces],
        read=[piece for each in sentences for piece in each.read],
    )


def _diagonal(maps: Sequence[Array]) -> Array:
    """Unos mapas a continuación de otros: ninguna oración mira a las demás."""
    whole = np.zeros(np.sum([alpha.shape for alpha in maps], axis=0), maps[0].dtype)
    row = column = 0
    for alpha in maps:
        whole[row : row + alpha.shape[0], column : column + alpha.shape[1]] = alpha
        row += alpha.shape[0]
        column += alpha.shape[1]
    return whole
