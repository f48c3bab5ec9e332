"""Pares de oración y traducción: dos columnas de una tabla, con encabezado o sin él."""

import os
import re

from birnn.formats.sources import log
from birnn.formats.tables import Table, read_table
from birnn.formats.tables.table import numbers
from birnn.text.spelling import MAX_MERGED
from birnn.text.tokenizer import tokenize

MAX_WORDS = 200  # en una oración: el costo de la atención crece con el cuadrado
MAX_PIECES = 3 * MAX_WORDS

# Una primera fila con alguno de estos nombres es un encabezado.
SOURCE_NAMES = ("origen", "original", "fuente", "source", "src", "oración", "frase", "texto")
TARGET_NAMES = ("traducción", "destino", "referencia", "translation", "target", "tgt")
_LANGUAGES = """
    español castellano inglés francés alemán portugués italiano catalán gallego euskera náhuatl
    maya quechua guaraní aimara otomí mixteco zapoteco chino japonés ruso árabe spanish english
    french german portuguese italian es en fr pt spa esp eng ing fra deu ita nah
    es-es es-mx en-us
"""
LANGUAGES = _LANGUAGES.split()
HEADER_NAMES = (*SOURCE_NAMES, *TARGET_NAMES, *LANGUAGES, "sentence", "text", "id")
_NOT_TEXT = re.compile(r"\d+|CC[- ]BY.*")  # un número de fila, o el crédito de manythings.org


def read_pairs(
    path: str | os.PathLike[str],
    *,
    source_column: str | None = None,
    target_column: str | None = None,
    encoding: str = "utf-8",
) -> list[tuple[str, str]]:
    """Los pares (oración, traducción) de un TSV, un CSV o un .xlsx.

    Las columnas se eligen por su nombre o por su número. Por omisión son las dos que haya, por
    orden, sin contar las de números ni el crédito de los archivos de manythings.org/anki.

    Raises:
        OSError: si el archivo no existe o no se puede leer.
        ValueError: si está vacío, o si una fila no es un par o es demasiado larga.
    """
    named = [name for name in (source_column, target_column) if name and not name.isdigit()]
    table = read_table(path, encoding=encoding, names=(*HEADER_NAMES, *named))
    source, target = _positions(table, source_column, target_column)
    pairs = [(row[source].strip(), row[target].strip()) for row in table.rows]
    for line, pair in zip(table.lines, pairs, strict=True):
        for text in pair:
            _check(text, f"La línea {line} de «{path}»")
    if table.columns == numbers(len(table.columns)) and _starts_with_labels(pairs):
        log.warning(
            f"La primera fila de «{path}», «{pairs[0][0]}» y «{pairs[0][1]}», se lee como un "
            "par. Si es el encabezado, nombra una columna con --source-column (en Python, "
            "source_column=)."
        )
    return pairs


def _positions(table: Table, source_name: str | None, target_name: str | None) -> list[int]:
    """Los lugares de las dos columnas: las pedidas, o las que queden con texto."""
    source = table.find(*SOURCE_NAMES)
    target = table.find(*TARGET_NAMES)
    if source_name or target_name:
        source = table.position(source_name, option="source_column") if source_name else None
        target = table.position(target_name, option="target_column") if target_name else None
    if source is not None and source == target:
        raise ValueError("La oración y su traducción deben estar en columnas distintas.")
    if source is not None and target is not None:
        return [source, target]
    left = [i for i in _text_columns(table) if i not in (source, target)]
    needed = [source, target].count(None)
    if len(left) > needed:  # sobran columnas, como una de notas
        languages = {table.find(name) for name in LANGUAGES}
        left = [i for i in left if i in languages]
    if len(left) != needed:
        raise _not_two_columns(table)
    return [left.pop(0) if position is None else position for position in (source, target)]


def _text_columns(table: Table) -> list[int]:
    columns = [[cell.strip() for cell in column] for column in zip(*table.rows, strict=True)]
    filled = [i for i, cells in enumerate(columns) if any(cells)]
    if len(filled) <= 2:
        return filled
    return [i for i in filled if not all(map(_NOT_TEXT.fullmatch, filter(None, columns[i])))]


def _not_two_columns(table: Table) -> ValueError:
    """Señala la primera fila que no tiene dos textos."""
    columns = _text_columns(table)
    sizes = (sum(1 for i in columns if row[i].strip()) for row in table.rows)
    odd = (line for line, size in zip(table.lines, sizes, strict=True) if size != 2)
    return ValueError(
        f"La línea {next(odd, table.lines[0])} de «{table.source}» no es un par: lleva una "
        "oración y su traducción, en dos columnas. Si hay más, elige las dos con "
        "--source-column y --target-column (en Python, source_column= y target_column=)."
    )


def _check(text: str, place: str) -> None:
    words = tokenize(text)
    if not words:
        raise ValueError(f"{place} no es un par: le falta la oración o su traducción.")
    if len(words) > MAX_WORDS:
        raise ValueError(
            f"{place} tiene una oración de {len(words)} tokens, y el límite es {MAX_WORDS}. "
            "Divídela."
        )
    if sum(len(word) if len(word) > MAX_MERGED else 1 for word in words) > MAX_PIECES:
        raise ValueError(f"{place} tiene palabras tan largas que pasa de {MAX_PIECES} piezas.")


def _starts_with_labels(pairs: list[tuple[str, str]]) -> bool:
    """Si la primera fila son dos palabras sueltas, y ninguna de las veinte siguientes."""
    loose = [all(re.fullmatch(r"\w+", text) for text in pair) for pair in pairs[:21]]
    return len(loose) > 1 and loose[0] and not any(loose[1:])
