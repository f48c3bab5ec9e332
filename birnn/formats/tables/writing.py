"""De unas filas a un CSV, un TSV o un .xlsx que `read_table` lee tal como eran."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from birnn.formats.destinations import StrPath, write_atomically
from birnn.formats.sources import read_bytes
from birnn.formats.tables import excel
from birnn.formats.tables.formulas import guard
from birnn.formats.tables.table import PLAIN, Dialect

Rows = Iterable[Sequence[object]]  # la primera es el encabezado


def write_table(path: StrPath, rows: Rows, dialect: Dialect = PLAIN) -> None:
    """Guarda un .xlsx, un .csv o, con otra extensión, un TSV. `dialect` es el de la entrada."""
    suffix = Path(path).suffix.lower()
    if suffix == ".xlsx":
        data = excel.to_workbook(list(rows))
    elif suffix == ".csv":
        semicolons = dialect.separator == ";" or dialect.decimal_comma
        data = encode_table(rows, replace(dialect, separator=";" if semicolons else ","))
    else:
        data = encode_table(rows, replace(dialect, separator="\t"))
    write_atomically(path, data)


def encode_table(rows: Rows, dialect: Dialect) -> bytes:
    """Los bytes de `to_text`, en UTF-8."""
    encoding = "utf-8-sig" if dialect.bom else "utf-8"
    return to_text(rows, dialect).encode(encoding, errors="backslashreplace")


def to_text(rows: Rows, dialect: Dialect) -> str:
    """El CSV o el TSV. Un `float` lleva cuatro decimales, y `None` es una celda vacía."""
    text = io.StringIO()
    for row in rows:
        cells = [_cell(value, dialect) for value in row]
        # Con todas sus celdas entre comillas, una fila de varias líneas no parece varias filas.
        doubtful = any("\n" in cell and dialect.separator in cell for cell in cells)
        csv.writer(
            text,
            delimiter=dialect.separator,
            lineterminator=dialect.newline,
            quoting=csv.QUOTE_ALL if doubtful else csv.QUOTE_MINIMAL,
        ).writerow(cells)
    return text.getvalue()


def _cell(value: object, dialect: Dialect) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        number = f"{value:z.4f}"
        return number.replace(".", ",") if dialect.decimal_comma else number
    return guard(str(value), inside=not dialect.for_import)


def columns_of(path: Path) -> list[str] | None:
    """El encabezado de una tabla como las que escribe `write_table`; `None` si no es una."""
    try:
        if path.suffix.lower() == ".xlsx":
            [rows] = excel.read_sheets(read_bytes(path), str(path)).values()
            return rows[0][1] if rows else []
        with path.open(encoding="utf-8-sig") as file:
            line = file.readline(100_000)
    except ValueError:  # otra codificación, un libro dañado o uno de varias hojas
        return None
    return max((next(csv.reader([line], delimiter=mark), []) for mark in "\t;,"), key=len)
