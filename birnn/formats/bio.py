"""Archivos BIO: una palabra y su etiqueta por línea, y una línea vacía entre oraciones."""

import os
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

from birnn.formats.sources import log, read_as_typed
from birnn.text.cleaning import normalize
from birnn.text.entities import BIO_TAG, repair
from birnn.text.tagged import MAX_WORDS, Tagged

BIO_SUFFIXES = (".bio", ".iob", ".iob2", ".tsv")


def holds_bio(path: str | os.PathLike[str], encoding: str = "utf-8") -> bool:
    """Lo dice la extensión. Un .conll o un .txt lo son si empiezan con dos columnas."""
    suffix = Path(path).suffix.lower()
    if suffix not in (".conll", ".txt") or not Path(path).expanduser().is_file():
        return suffix in BIO_SUFFIXES
    cells = read_as_typed(path, encoding).lstrip().partition("\n")[0].split()
    return len(cells) == 2 and bool(BIO_TAG.fullmatch(cells[1]))


def read_bio(path: str | os.PathLike[str], *, encoding: str = "utf-8") -> list[Tagged]:
    """Las oraciones de un archivo de dos columnas, separadas por un tabulador o por espacios.

    No hay comentarios: «#» es un token. Una I- que no continúa nada se lee como B-, con un
    aviso, y las líneas «-DOCSTART-» se omiten.

    Raises:
        OSError: si el archivo no existe o no se puede leer.
        ValueError: si está vacío o alguna línea no es una palabra y una etiqueta BIO.
    """
    lines = enumerate(map(str.strip, read_as_typed(path, encoding).split("\n")), 1)
    sentences, stray = [], list[int]()
    for filled, group in groupby(lines, lambda x: bool(x[1]) and x[1][:10] != "-DOCSTART-"):
        if not filled:
            continue
        numbers, words, tags = zip(*(_row(path, *line) for line in group), strict=True)
        if len(words) > MAX_WORDS:
            raise ValueError(
                f"La oración de la línea {numbers[0]} de «{path}» pasa de {MAX_WORDS} "
                "palabras. Deja una línea vacía entre oraciones."
            )
        sentences.append(Tagged(list(words), repair(tags)))
        stray += [n for n, a, b in zip(numbers, tags, repair(tags), strict=True) if a != b]
    if not sentences:
        raise ValueError(f"«{path}» está vacío: no tiene ninguna oración.")
    if stray:
        log.warning(
            f"Etiquetas I- de «{path}» sin su B- delante, que se leen como B-: {len(stray)}; "
            f"la primera, en la línea {stray[0]}."
        )
    return sentences


def _row(path: str | os.PathLike[str], number: int, line: str) -> tuple[int, str, str]:
    cells = [
        cell.strip() for cell in line.split("\t" if "\t" in line else None) if cell.strip()
    ]
    if len(cells) != 2:
        raise ValueError(
            f"La línea {number} de «{path}» no tiene dos columnas, sino {len(cells)}: van la "
            "palabra y su etiqueta, separadas por un tabulador."
        )
    word, tag = map(normalize, cells)
    if not BIO_TAG.fullmatch(tag):
        raise ValueError(
            f"En la línea {number} de «{path}», «{tag:.40}» no es una etiqueta BIO, que son O "
            "(la letra), B-TIPO e I-TIPO. El archivo no lleva encabezado ni comentarios."
        )
    # Excel escribe las comillas duplicadas y entre otras. Un token invisible se queda igual.
    return number, '"' if word == '""""' else word or cells[0], tag


def to_bio(sentences: Iterable[Tagged]) -> str:
    """El texto que lee `read_bio`."""
    rows = (zip(s.words, s.tags, strict=True) for s in sentences)
    return "".join("".join(f"{word}\t{tag}\n" for word, tag in row) + "\n" for row in rows)
