"""Archivos BIO: una palabra y su etiqueta por línea, y una línea vacía entre oraciones.

La palabra va en la primera columna y la etiqueta en la última, como en CoNLL-2002 y 2003.
"""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from birnn.formats.destinations import StrPath
from birnn.formats.sources import BIO_SUFFIXES, blocks, log, peek, read_as_typed
from birnn.text.cleaning import clean_token
from birnn.text.entities import repair, spans
from birnn.text.tagged import Predict, Tagged, check_sentence

_TAG = re.compile(r"O|[BIESLU]-\S+")
# BIOES y BILOU marcan aparte la última palabra de una entidad, y la que va sola.
_AS_BIO = {"E": "I", "S": "B", "L": "I", "U": "B"}
_NOT_A_WORD = re.compile(r"\W?-DOCSTART-|# [\w ]+ = ")
_HEADER = re.compile(r"\W?(token|palabra|word)s?\W", re.IGNORECASE)
_QUOTED_SIGN = re.compile(r'"(?:[,;]|"")+"')  # así guarda Excel una coma o unas comillas


@dataclass(frozen=True)
class _Row:
    line: int
    cells: list[str]

    @property
    def tag(self) -> str:
        return self.cells[-1] if len(self.cells) > 1 else ""


def holds_bio(path: StrPath, encoding: str = "utf-8") -> bool:
    """Lo dice la extensión o, si no, que casi todas sus primeras líneas acaben en etiqueta."""
    if Path(path).suffix.lower() in BIO_SUFFIXES:
        return True
    rows = [row for sentence in _sentences(peek(path, encoding)) for row in sentence][:50]
    tags = [row.tag for row in rows if _TAG.fullmatch(row.tag)]
    return len(tags) > max(1, 0.7 * len(rows))


def read_bio(path: StrPath, *, encoding: str = "utf-8") -> list[Tagged]:
    """Las oraciones de un archivo de columnas, separadas por tabuladores o por espacios.

    La palabra es la primera columna, y la etiqueta, la última. Las etiquetas BIOES y BILOU
    pasan a BIO. Una I- que no continúa nada se lee como B-, con un aviso. Las líneas
    «-DOCSTART-» se omiten, y «#» es un token.

    Raises:
        OSError: si el archivo no existe o no se puede leer.
        ValueError: si está vacío o alguna línea no es una palabra y una etiqueta BIO.
    """
    sentences = _sentences(read_as_typed(path, encoding))
    _check(sentences, path, may_lack_tags=False)
    found = []
    stray = []
    for rows, words in zip(sentences, _words(sentences), strict=True):
        written = [_AS_BIO.get(row.tag[0], row.tag[0]) + row.tag[1:] for row in rows]
        tags = repair(written)
        stray += [row.line for row, a, b in zip(rows, written, tags, strict=True) if a != b]
        found.append(Tagged(words, tags))
    if stray:
        log.warning(
            f"Etiquetas I- de «{path}» sin su B- delante, que se leen como B-: {len(stray)}; "
            f"la primera, en la línea {stray[0]}."
        )
    return found


def retag_bio(path: StrPath, predict: Predict, encoding: str = "utf-8") -> str:
    """El texto de un archivo BIO, con las etiquetas que da `predict` y el resto igual.

    Se escriben en el esquema que traía. Una etiqueta puede faltar, o ser «_».
    """
    text = read_as_typed(path, encoding)
    sentences = _sentences(text)
    _check(sentences, path, may_lack_tags=True)
    prefixes = {row.tag[:1] for rows in sentences for row in rows}
    lines = text.split("\n")
    for rows, tags in zip(sentences, predict(_words(sentences)), strict=True):
        for row, tag in zip(rows, _in_scheme(tags, prefixes), strict=True):
            lines[row.line - 1] = _with_tag(lines[row.line - 1], row.tag, tag)
    return "\n".join(lines)


def _with_tag(line: str, old: str, new: str) -> str:
    if not old:
        return f"{line.rstrip()}\t{new}"
    return re.sub(r'[^\s"]+(?="?\s*$)', lambda _: new, line, count=1)


def _in_scheme(tags: list[str], prefixes: set[str]) -> list[str]:
    """Unas etiquetas BIO, en BIOES o en BILOU si el archivo tiene sus prefijos."""
    tags = repair(tags)
    for last, alone in ("ES", "LU"):
        if last in prefixes or alone in prefixes:
            for first, end, kind in spans(tags):
                tags[end - 1] = f"{alone if end - first == 1 else last}-{kind}"
            break
    return tags


def _sentences(text: str) -> list[list[_Row]]:
    """Las filas de cada oración, sin el encabezado, los «-DOCSTART-» ni los comentarios."""
    sentences = []
    for first, lines in blocks(text):
        numbered = enumerate(lines, start=first)
        rows = [_Row(n, _cells(line)) for n, line in numbered if not _NOT_A_WORD.match(line)]
        if first == 1 and rows and _HEADER.match(lines[0]) and not _is_tag_or_gap(rows[0].tag):
            rows = rows[1:]
        if rows:
            sentences.append(rows)
    return sentences


def _is_tag_or_gap(tag: str) -> bool:
    return tag in ("", "_") or _TAG.fullmatch(tag) is not None


def _cells(line: str) -> list[str]:
    typed = line.split("\t") if "\t" in line.strip() else re.split("[ \t]+", line)
    cells = [clean_token(cell) for cell in typed if cell.strip(" ")]
    all_quoted = len(cells) > 1 and cells[-1].startswith('"')  # como los escribe R
    return [_unquoted(c) if all_quoted or _QUOTED_SIGN.fullmatch(c) else c for c in cells]


def _unquoted(cell: str) -> str:
    return cell.removeprefix('"').removesuffix('"').replace('""', '"')


def _words(sentences: list[list[_Row]]) -> list[list[str]]:
    """La primera columna o, si esa solo numera las palabras, la segunda."""
    numbered = all(
        len(row.cells) > 2 and row.cells[0].isdecimal() for s in sentences for row in s
    )
    column = 1 if numbered else 0
    return [[row.cells[column] for row in rows] for rows in sentences]


def _check(sentences: list[list[_Row]], path: StrPath, may_lack_tags: bool) -> None:
    if not sentences:
        raise ValueError(f"«{path}» está vacío: no tiene ninguna oración.")
    widths = Counter(len(row.cells) for rows in sentences for row in rows)
    usual = max(2, widths.most_common(1)[0][0])
    for rows in sentences:
        check_sentence(
            len(rows), rows[0].line, str(path), "Deja una línea vacía entre oraciones."
        )
        for row in rows:
            if may_lack_tags and row.tag in ("", "_"):
                continue
            where = f"la línea {row.line} de «{path}»"
            if not row.tag:
                raise ValueError(
                    f"En {where} faltan las dos columnas: la palabra y su etiqueta, separadas "
                    "por un tabulador o por espacios."
                )
            if not _TAG.fullmatch(row.tag):
                raise ValueError(
                    f"En {where}, «{row.tag:.40}» no es una etiqueta BIO, que son O (la "
                    "letra), B-TIPO e I-TIPO. Debe ir en la última columna."
                )
            if len(row.cells) > usual:
                raise ValueError(
                    f"En {where} hay {len(row.cells)} columnas, y en las demás, {usual}. Si "
                    "una palabra lleva espacios, separa las columnas con tabuladores."
                )
