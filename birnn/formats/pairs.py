"""Pares de oración y traducción: un TSV de dos columnas, sin encabezado."""

import os
import re

from birnn.formats.sources import read_as_typed
from birnn.text.tokenizer import tokenize

MAX_WORDS = 200  # en una oración: el costo de la atención crece con el cuadrado
_QUOTED = re.compile(r'"(?:[^"]|"")*+"')


def read_pairs(
    path: str | os.PathLike[str], *, encoding: str = "utf-8"
) -> list[tuple[str, str]]:
    """Un par por línea, separado por un tabulador. Las líneas vacías se omiten.

    De los archivos de manythings.org/anki se descarta la tercera columna, que es el crédito.

    Raises:
        OSError: si el archivo no existe o no se puede leer.
        ValueError: si está vacío, o si una línea no es un par o es demasiado larga.
    """
    text, pairs = read_as_typed(path, encoding), []
    rows = [[cell.strip() for cell in line.rstrip().split("\t")] for line in text.split("\n")]
    always = all(_QUOTED.fullmatch(cell) for row in rows for cell in row if cell)
    for number, row in enumerate(rows, 1):
        cells = [_unquoted(cell, always) for cell in row]
        if len(cells) == 3 and cells[2].startswith("CC-BY"):
            cells.pop()
        if not any(sizes := [len(tokenize(cell)) for cell in cells]):
            continue
        if len(cells) != 2 or not all(sizes):
            raise ValueError(
                f"La línea {number} de «{path}» no es un par: lleva una oración, un tabulador "
                "y su traducción."
            )
        if max(sizes) > MAX_WORDS:
            raise ValueError(
                f"La línea {number} de «{path}» tiene una oración de {max(sizes)} tokens, y el "
                f"límite es {MAX_WORDS}. Divídela."
            )
        pairs.append((cells[0], cells[1]))
    if not pairs:
        raise ValueError(f"«{path}» está vacío: no tiene ningún par.")
    return pairs


def _unquoted(cell: str, always: bool) -> str:
    """Excel entrecomilla las celdas que traen comillas; R, todas (`always`)."""
    quoted = _QUOTED.fullmatch(cell) and (always or '""' in cell[1:-1])
    return cell[1:-1].replace('""', '"') if quoted else cell
