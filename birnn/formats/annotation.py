"""Las etiquetas UPOS de un archivo CoNLL-U: leerlas y escribirlas."""

import os
import re
from collections.abc import Callable, Iterator
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING

from birnn.formats.sources import find_files
from birnn.formats.treebank import conllu_text, parse_conllu, words
from birnn.text.cleaning import normalize, typeset
from birnn.text.tagged import Tagged

if TYPE_CHECKING:
    from conllu import TokenList

_SEPARATOR = re.compile(r"(\t| {2,})")  # el mismo que usa la biblioteca conllu


def read_treebank(path: str | os.PathLike[str], *, encoding: str = "utf-8") -> list[Tagged]:
    """Las oraciones de un archivo CoNLL-U, con la etiqueta UPOS de cada palabra.

    Un token de varias palabras («del», «dámelo») cuenta como las palabras que lo forman. Los
    nodos vacíos y los comentarios se omiten.

    Raises:
        OSError: si el archivo no existe o no se puede leer.
        ValueError: si no es CoNLL-U, o si a alguna palabra le falta la etiqueta.
    """
    file, sentences = _file(path), []
    for number, sentence in enumerate(_sentences(conllu_text(file, encoding), file), start=1):
        try:
            sentences.append(_tagged(sentence))
        except ValueError as error:
            raise ValueError(f"En «{path}», oración {number}: {error}.") from error
    return sentences


def _file(path: str | os.PathLike[str]) -> Path:
    file = Path(path).expanduser()
    if file.exists() and not file.is_file():  # una carpeta mezclaría entrenamiento y prueba
        raise OSError(f"«{path}» no es un archivo. Indica un archivo .conllu.")
    return find_files(path)[0]


def _sentences(text: str, file: Path) -> Iterator["TokenList"]:
    sentences = parse_conllu(text, file)
    if (first := next(sentences, None)) is None:
        raise ValueError(f"«{file}» está vacío: no tiene ninguna oración.")
    yield first
    yield from sentences


def _tagged(sentence: "TokenList") -> Tagged:
    forms, tags = ([row[key].strip() for row in words(sentence)] for key in ("form", "upos"))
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


def retag(
    path: str | os.PathLike[str],
    predict: Callable[[list[list[str]]], list[list[str]]],
    encoding: str = "utf-8",
) -> str:
    """El texto de un archivo CoNLL-U, con la columna UPOS que da `predict` y el resto igual.

    Se cambia línea por línea, porque `conllu` descarta los comentarios que no llevan «=».
    """
    file = _file(path)
    text = conllu_text(file, encoding)
    forms = [[row["form"].strip() for row in words(s)] for s in _sentences(text, file)]
    tags = (tag for sentence in predict(forms) for tag in sentence)
    lines = []
    for line in text.rstrip().split("\n"):
        pieces = _SEPARATOR.split(line.strip())  # las columnas, alternadas con sus separadores
        if pieces[0].isdecimal():
            pieces[6] = next(tags)
            line = "".join(pieces)
        lines.append(line)
    return "\n".join(lines) + "\n\n"


def to_conllu(sentence: Tagged, text: str, number: int) -> str:
    """Una oración en CoNLL-U. De `text`, el original, se toma dónde había espacios."""
    chunks = typeset(normalize(text)).split()
    spaces = set(accumulate(map(len, chunks)))  # sin contar los espacios
    spans = {start: (end, form) for start, end, form in sentence.multiwords}
    rows, written, length, t = [], "", 0, 0
    while t < len(sentence.words):
        end, form = spans.get(t, (t + 1, sentence.words[t]))
        length += len(form)
        written += form + " " * (length in spaces)
        misc = "_" if length in spaces else "SpaceAfter=No"
        if t in spans:
            rows.append(_row(f"{t + 1}-{end}", form, "_", misc))
            misc = "_"
        rows += [_row(i + 1, sentence.words[i], sentence.tags[i], misc) for i in range(t, end)]
        t = end
    return "\n".join([f"# sent_id = {number}", f"# text = {written.strip()}", *rows, "", ""])


def _row(position: int | str, form: str, tag: str, misc: str) -> str:
    return "\t".join([str(position), form, "_", tag, "_", "_", "_", "_", "_", misc])
