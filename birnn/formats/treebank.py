"""Archivos CoNLL-U, el formato de Universal Dependencies: leerlos y escribirlos."""

import re
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING

from birnn.formats.destinations import StrPath
from birnn.formats.sources import blocks, peek, read_as_typed
from birnn.text.cleaning import clean_token, is_clean, normalize, typeset
from birnn.text.tagged import Predict, Tagged, check_sentence

if TYPE_CHECKING:
    from conllu import Token, TokenList

FIRST_WORD = re.compile(r"^1(-\d+)?(\t[^\t\n]+){9}$", re.MULTILINE)
_SEPARATOR = re.compile(r"(\t| {2,})")  # el mismo que usa la biblioteca conllu


def holds_conllu(path: StrPath, encoding: str = "utf-8") -> bool:
    """Lo dice la extensión .conllu, o que tras los comentarios venga una primera palabra."""
    if Path(path).suffix.lower() == ".conllu":
        return True
    lines = peek(path, encoding).split("\n")
    first = next((line for line in lines if line.strip() and not line.startswith("#")), "")
    return FIRST_WORD.match(first) is not None


def read_treebank(path: StrPath, *, encoding: str = "utf-8") -> list[Tagged]:
    """Las oraciones de un archivo CoNLL-U, con la etiqueta UPOS de cada palabra.

    Un token de varias palabras («del», «dámelo») cuenta como las palabras que lo forman. Los
    nodos vacíos y los comentarios se omiten.

    Raises:
        OSError: si el archivo no existe o no se puede leer.
        ValueError: si no es CoNLL-U, o si a alguna palabra le falta la etiqueta.
    """
    sentences = []
    for line, sentence in _sentences_to_tag(read_as_typed(path, encoding), path):
        try:
            sentences.append(_tagged(sentence))
        except ValueError as error:
            raise ValueError(f"En «{path}», oración de la línea {line}: {error}.") from error
    return sentences


def read_written_forms(path: StrPath, encoding: str) -> Iterator[list[str]]:
    """Cada oración tal como se escribe: con «del», no con «de» y «el»."""
    for _, sentence in _parse(read_as_typed(path, encoding), path):
        forms = []
        covered = 0  # la última palabra que abarca un rango
        for row in sentence:
            match row["id"]:
                case (_, "-", last):
                    forms.append(row["form"])
                    covered = last
                case int(position) if position > covered:
                    forms.append(row["form"])
        yield forms


def retag_treebank(path: StrPath, predict: Predict, encoding: str = "utf-8") -> str:
    """El texto de un archivo CoNLL-U, con la columna UPOS que da `predict` y el resto igual.

    Se cambia línea por línea, porque `conllu` descarta los comentarios que no llevan «=».
    """
    text = read_as_typed(path, encoding)
    forms = [_column(sentence, "form") for _, sentence in _sentences_to_tag(text, path)]
    tags = (tag for sentence in predict(forms) for tag in sentence)
    lines = []
    for line in text.split("\n"):
        row = line.lstrip()
        pieces = _SEPARATOR.split(row)  # las columnas, alternadas con sus separadores
        if normalize(pieces[0]).isdecimal():
            pieces[6] = next(tags)
            line = line.removesuffix(row) + "".join(pieces)
        lines.append(line)
    return "\n".join(lines)


def to_conllu(sentence: Tagged, text: str, number: int) -> str:
    """Una oración en CoNLL-U. De `text`, el original, se toma dónde había espacios."""
    chunks = typeset(normalize(text)).split()
    spaces = set(accumulate(map(len, chunks)))  # tras cuántos caracteres va cada uno
    multiwords = {start: (end, form) for start, end, form in sentence.multiwords}
    rows = [f"# sent_id = {number}", f"# text = {' '.join(chunks)}"]
    written = 0
    t = 0
    while t < len(sentence.words):
        end, form = multiwords.get(t, (t + 1, sentence.words[t]))
        written += len(form)
        misc = "_" if written in spaces else "SpaceAfter=No"
        if t in multiwords:
            rows.append(_row(f"{t + 1}-{end}", form, "_", misc))
            misc = "_"
        rows += [_row(i + 1, sentence.words[i], sentence.tags[i], misc) for i in range(t, end)]
        t = end
    return "\n".join(rows) + "\n\n"


def _row(position: int | str, form: str, tag: str, misc: str) -> str:
    return "\t".join([str(position), form, "_", tag, "_", "_", "_", "_", "_", misc])


def _parse(text: str, path: StrPath) -> Iterator[tuple[int, "TokenList"]]:
    """Cada oración, con la línea en que empieza."""
    from conllu import parse_token_and_metadata
    from conllu.exceptions import ParseException

    for first, lines in blocks(text):
        try:
            sentence = parse_token_and_metadata("\n".join(map(_cleaned, lines)))
            ids = [word["id"] for word in _words(sentence)]
            incomplete = any(len(row) < 10 or row["id"] is None for row in sentence)
            if incomplete or ids != list(range(1, len(ids) + 1)):
                raise ParseException
        except ParseException as error:
            raise _invalid(path, first + len(lines) - 1) from error
        if ids:
            yield first, sentence


def _invalid(path: StrPath, line: int) -> ValueError:
    message = (
        f"«{path}» no es CoNLL-U válido en la oración que acaba en la línea {line}: cada "
        "palabra lleva diez columnas separadas por tabuladores y se numera desde 1, y solo "
        "hay líneas vacías entre oraciones."
    )
    if Path(path).suffix.lower() != ".conllu":
        message += " Si es un archivo BIO, su última columna debe ser O, B-TIPO o I-TIPO."
    return ValueError(message)


def _cleaned(line: str) -> str:
    """Se limpia celda por celda, para que una forma invisible no deje la suya vacía."""
    return line if is_clean(line) else "\t".join(map(clean_token, line.split("\t")))


def _sentences_to_tag(text: str, path: StrPath) -> Iterator[tuple[int, "TokenList"]]:
    """Las de `_parse`, si hay alguna y ninguna es demasiado larga para un etiquetador."""
    empty = True
    for line, sentence in _parse(text, path):
        check_sentence(len(_words(sentence)), line, str(path))
        empty = False
        yield line, sentence
    if empty:
        raise ValueError(f"«{path}» está vacío: no tiene ninguna oración.")


def _words(sentence: "TokenList") -> list["Token"]:
    """Las palabras sintácticas, que son las que llevan etiqueta: «de» y «el», no «del»."""
    return [row for row in sentence if isinstance(row.get("id"), int)]


def _column(sentence: "TokenList", name: str) -> list[str]:
    return [row[name].strip() or row[name] for row in _words(sentence)]


def _tagged(sentence: "TokenList") -> Tagged:
    forms = _column(sentence, "form")
    tags = _column(sentence, "upos")
    for form, tag in zip(forms, tags, strict=True):
        if tag in ("", "_"):
            raise ValueError(f"«{form}» no tiene etiqueta en la cuarta columna (UPOS)")
    multiwords = []
    for row in sentence:
        match row["id"]:
            case (first, "-", last):
                if last > len(forms):
                    raise ValueError(f"el rango {first}-{last} abarca palabras que no existen")
                multiwords.append((first - 1, last, row["form"].strip()))
    return Tagged(forms, tags, multiwords=tuple(multiwords))
