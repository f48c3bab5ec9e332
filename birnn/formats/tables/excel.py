"""Los libros de Excel (.xlsx). openpyxl tarda en cargarse, y solo se importa si hace falta."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import Any

from birnn.formats.sources import MAX_BYTES
from birnn.formats.tables.formulas import keep_apostrophes
from birnn.formats.tables.table import Row, width

MAX_ROWS = 1_048_576  # los límites de Excel
MAX_CHARACTERS = 32_767
MAX_COLUMNS = 1000  # el nuestro, al leer

# Lo que XML no admite se guarda como «_x001B_».
_UNWRITABLE = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_ESCAPED = re.compile("_x(00[01][0-9A-F])_")


class Typed(str):
    """El texto de un número o de una fecha, que vuelve a serlo si se escribe en otro libro."""

    value: object
    number_format: str


def read_sheets(data: bytes, source: str) -> dict[str, list[Row]]:
    """Las filas no vacías de cada hoja visible. De una fórmula vale el resultado guardado."""
    import openpyxl

    with _reading(source):
        size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
    if size > MAX_BYTES:
        raise ValueError(f"«{source}» pasa de {MAX_BYTES // 10**6} MB al descomprimirlo.")
    with _reading(source):
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        sheets = {sheet.title: _rows(sheet) for sheet in visible}
    for line, cells in chain.from_iterable(sheets.values()):
        if len(cells) > MAX_COLUMNS:
            raise ValueError(f"La fila {line} de «{source}» pasa de {MAX_COLUMNS} columnas.")
    return sheets


@contextmanager
def _reading(source: str) -> Iterator[None]:
    """openpyxl avisa de cada adorno que no conoce, y sus errores no tienen una clase común."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Exception as error:
        message = f"«{source}» está dañado, cifrado o no es un libro de Excel."
        raise ValueError(message) from error


def _rows(sheet: Any) -> list[Row]:
    sheet.reset_dimensions()  # hay programas que declaran menos filas de las que escriben
    rows = []
    for line, cells in enumerate(sheet.iter_rows(), start=1):
        texts = [_text(cell) for cell in cells]
        if used := width(texts):
            rows.append((line, texts[:used]))
        if used > MAX_COLUMNS:  # se va a rechazar
            break
    return rows


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        text = _ESCAPED.sub(lambda code: chr(int(code[1], 16)), value)
        return text.replace("\r\n", "\n")
    if isinstance(value, float):
        typed = Typed(f"{value:.15g}")  # las cifras que muestra Excel
    elif isinstance(value, datetime.datetime) and value.time() == datetime.time():
        typed = Typed(value.date())
    elif isinstance(value, int) and set(cell.number_format) == {"0"}:
        typed = Typed(str(value).zfill(len(cell.number_format)))  # una matrícula, como 007
    else:
        typed = Typed(value)
    typed.value = value
    typed.number_format = cell.number_format
    return typed


def to_workbook(rows: Sequence[Sequence[object]]) -> bytes:
    """Un libro de una hoja, en el que un texto siempre es un texto y nunca una fórmula."""
    import openpyxl

    if len(rows) > MAX_ROWS:
        raise ValueError(f"En una hoja de Excel no caben {len(rows)} filas. Escribe un .csv.")
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = "birnn"
    sheet.freeze_panes = "A2"
    for line, row in enumerate(rows, start=1):
        for column, value in enumerate(row, start=1):
            _fill(sheet.cell(line, column), value)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def _fill(cell: Any, value: object) -> None:
    if isinstance(value, Typed):
        cell.value = value.value
        cell.number_format = value.number_format
    elif isinstance(value, str):
        text = _UNWRITABLE.sub(lambda c: f"_x{ord(c[0]):04X}_", keep_apostrophes(value))
        if len(text) > MAX_CHARACTERS:
            raise ValueError(
                f"La fila {cell.row} tiene un texto de {len(text)} caracteres, y en una celda "
                f"de Excel caben {MAX_CHARACTERS}. Escribe un .csv."
            )
        cell.value = text
        cell.data_type = "s"
    elif isinstance(value, float):
        cell.value = round(value, 4)
    else:
        cell.value = value
