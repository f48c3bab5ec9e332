"""Tu propio texto: de un archivo o una carpeta a oraciones separadas en tokens."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from birnn.checks import check_choice, check_integer
from birnn.formats.bio import holds_bio, read_bio
from birnn.formats.prose import is_gutenberg, paragraphs
from birnn.formats.sources import find_files, log, read_lines
from birnn.formats.subtitles import SUBTITLE_SUFFIXES
from birnn.formats.tables import TABLE_SUFFIXES, is_table, read_table
from birnn.formats.treebank import holds_conllu, read_written_forms
from birnn.text.cleaning import normalize, typeset
from birnn.text.passages import Marked
from birnn.text.sentences import shorten, split_sentences
from birnn.text.tokenizer import Tokenizer

FORMATS = ("lines", "prose", "tokens", "conllu")

_CONLLU = (".conllu",)
_CONLL = (".conll",)
_TEXT = (".txt", ".md")
SUFFIXES = _CONLLU + _CONLL + _TEXT + SUBTITLE_SUFFIXES + TABLE_SUFFIXES


def read_sentences(
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    encoding: str = "utf-8",
    tokenizer: Tokenizer | None = None,
    max_length: int = 200,
    column: str | None = None,
) -> list[list[str]]:
    """Las oraciones de un archivo o de una carpeta, en orden y separadas en tokens.

    Hay cuatro formatos:

    - `lines`: una oración acaba donde lo dice la puntuación, y también al acabar la línea.
    - `prose`: las líneas se unen en párrafos, separados por líneas vacías. De un libro de
      Project Gutenberg se quitan la cabecera y el pie.
    - `tokens`: una oración por línea, ya separada por espacios, que se toma tal cual.
    - `conllu`: las oraciones de un treebank tal como se escriben («del», no «de el»).

    De unos subtítulos (.srt, .vtt) se lee lo que se dice; de una tabla (.csv, .tsv, .xlsx),
    una columna, y de un archivo BIO, las palabras. HTML, JSON, PDF, los archivos comprimidos y
    otros así se rechazan.

    Los avisos (oraciones partidas, archivos omitidos) salen por el registro "birnn" de
    `logging`, que por omisión escribe en stderr.

    Args:
        path: un archivo, una carpeta o "-" (la entrada estándar), de hasta 200 MB. De una
            carpeta y sus subcarpetas se lee el primer tipo que haya: .conllu, .txt y .md,
            .conll, subtítulos o tablas.
        format: por omisión, "conllu" para .conllu y .conll, y "lines" para lo demás.
        encoding: la codificación, como "cp1252" o "utf-16". No se adivina.
        tokenizer: por omisión, las reglas de `tokenize`. Para evaluar un modelo, pasa las
            suyas: `model.vocabulary.tokenizer`.
        max_length: una oración con más tokens se parte en varias, sin perder ninguno.
        column: la columna de una tabla; por omisión, «texto» o la única que haya. Si se
            indica, el archivo se lee como tabla, tenga la extensión que tenga.

    Raises:
        OSError: si la ruta no existe o no se puede leer.
        ValueError: si no hay texto, o no está en ese formato o en esa codificación.
    """
    passages = read_passages(
        path,
        until="file",
        format=format,
        encoding=encoding,
        tokenizer=tokenizer,
        max_length=max_length,
        column=column,
    )
    return [list(sentence) for passage in passages for sentence in passage.sentences]


def read_passages(
    path: str | os.PathLike[str],
    *,
    until: str = "blank",
    format: str | None = None,
    encoding: str = "utf-8",
    tokenizer: Tokenizer | None = None,
    max_length: int = 200,
    column: str | None = None,
) -> list[Marked]:
    """Las oraciones de `read_sentences`, con un `Passage` por cada documento.

    `until` dice dónde acaba un documento: "line", con su línea; "blank", en una línea vacía, y
    "file", con su archivo. En una tabla, cada celda va seguida de una línea vacía.
    """
    check_choice("until", until, ("line", "blank", "file"))
    if format is not None:
        check_choice("format", format, FORMATS)
    if format == "conllu" and column is not None:
        raise ValueError("El formato conllu no tiene columnas con nombre: quita la columna.")
    check_integer("max_length", max_length)
    documents: list[list[list[str]]] = []
    too_long = 0
    for file in find_files(path, *_wanted(format, column)):
        documents.append([])
        for line in _read(file, format, encoding, column, tokenizer or Tokenizer()):
            sentences = [tokens for tokens in line if tokens]
            for tokens in sentences:
                if len(tokens) > max_length:
                    too_long += 1
                documents[-1] += shorten(tokens, max_length)
            if until == "line" or (until == "blank" and not sentences):
                documents.append([])
    if not any(documents):
        raise ValueError(f"«{path}» está vacío: no tiene ningún texto.")
    if too_long:
        log.warning(f"Oraciones partidas por tener más de {max_length} tokens: {too_long}.")
    return [Marked(document) for document in documents if document]


def _texts(file: Path, encoding: str, column: str | None) -> list[str]:
    """El texto limpio de un archivo o, si es una tabla, el de cada celda de una columna."""
    if is_table(file, encoding=encoding, column=column):
        table = read_table(file, encoding=encoding, column=column)
        return [normalize(cell) for cell in table.column(column)]
    text = normalize("\n".join(read_lines(file, encoding)))
    return ["\n".join(text.splitlines())]  # U+2028 y los otros saltos pasan a «\n»


def _wanted(format: str | None, column: str | None) -> list[tuple[str, ...]]:
    """Los tipos de archivo que se buscan en una carpeta, por orden de preferencia."""
    if column is not None:
        return [TABLE_SUFFIXES]
    if format == "conllu":
        return [_CONLLU, _CONLL]
    texts = [_TEXT] if format else [_CONLLU, _TEXT, _CONLL]
    return [*texts, SUBTITLE_SUFFIXES, TABLE_SUFFIXES]


def _read(
    file: Path, format: str | None, encoding: str, column: str | None, tokenizer: Tokenizer
) -> Iterator[list[list[str]]]:
    """Las oraciones de cada línea o de cada párrafo. Una línea vacía no tiene ninguna."""
    if format != "conllu" and column is None and holds_bio(file, encoding):
        yield from ([tokenizer(" ".join(s.words))] for s in read_bio(file, encoding=encoding))
        return
    treebank = column is None and (
        file.suffix.lower() in _CONLL or holds_conllu(file, encoding)
    )
    if format == "conllu" or (treebank and format is None):
        yield from (
            [tokenizer(" ".join(forms))] for forms in read_written_forms(file, encoding)
        )
        return
    if treebank:
        log.warning(f"«{file}» parece un treebank: se lee mejor con el formato conllu.")
    letters = tokenizer.letters if isinstance(tokenizer, Tokenizer) else ""  # o una función
    for text in _texts(file, encoding, column):
        if format == "tokens":
            yield from ([list(map(sys.intern, line.split()))] for line in text.splitlines())
        elif format == "prose":
            for paragraph in paragraphs(text):
                yield list(map(tokenizer, split_sentences(paragraph, letters)))
                yield []
        else:
            if is_gutenberg(text):
                log.warning(
                    f"«{file}» es de Project Gutenberg: se lee mejor con el formato prose."
                )
            # Una cursiva puede abarcar varias líneas, así que se quita antes de separarlas.
            for line in typeset(text).splitlines():
                yield list(map(tokenizer, split_sentences(line, letters)))
        yield []
