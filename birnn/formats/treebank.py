"""Archivos CoNLL-U, el formato de Universal Dependencies."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from birnn.formats.sources import read_as_typed
from birnn.text.cleaning import normalize

if TYPE_CHECKING:
    from conllu import Token, TokenList


def read_conllu(file: Path, encoding: str = "utf-8") -> Iterator["TokenList"]:
    """Las oraciones de un archivo, con todas sus filas y sus diez columnas."""
    return parse_conllu(conllu_text(file, encoding), file)


def conllu_text(file: Path, encoding: str) -> str:
    """Aquí solo «\\n» acaba una línea: un comentario puede llevar U+2028 y otros saltos."""
    return normalize(read_as_typed(file, encoding))


def parse_conllu(text: str, file: Path) -> Iterator["TokenList"]:
    import conllu
    from conllu.exceptions import ParseException

    stream = io.StringIO(text)
    try:
        for sentence in conllu.parse_incr(stream):
            ids = [word["id"] for word in words(sentence)]
            if ids != list(range(1, len(ids) + 1)) or any(
                len(row) < 10 or row["id"] is None for row in sentence
            ):
                raise ParseException
            if ids:
                yield sentence
    except ParseException as error:
        line = text[: stream.tell()].rstrip().count("\n") + 1
        raise ValueError(
            f"«{file}» no es CoNLL-U válido en la oración que acaba en la línea {line}: cada "
            "palabra lleva diez columnas separadas por tabuladores y se numera desde 1, y "
            "solo hay líneas vacías entre oraciones."
        ) from error


def words(sentence: "TokenList") -> list["Token"]:
    """Las palabras sintácticas, que son las que llevan etiqueta: «de» y «el», no «del»."""
    return [row for row in sentence if isinstance(row.get("id"), int)]


def surface_forms(sentence: "TokenList") -> list[str]:
    """Las formas tal como se escriben: «del», no «de» y «el»."""
    forms, covered = [], 0
    for row in sentence:
        match row["id"]:
            case (_, "-", last):
                forms.append(row["form"])
                covered = last
            case int(position) if position > covered:
                forms.append(row["form"])
    return forms
