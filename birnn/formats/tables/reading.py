"""De un archivo a una tabla: qué hoja se lee, y cuál de sus filas es el encabezado."""

import codecs
import os
import re
from collections.abc import Callable, Collection
from pathlib import Path

from birnn.checks import listed
from birnn.formats.destinations import StrPath
from birnn.formats.sources import STDIN, decode, log, peek, read_bytes, read_lines
from birnn.formats.tables import delimited, excel
from birnn.formats.tables.formulas import unguard
from birnn.formats.tables.table import (
    HEAD,
    TABLE_SUFFIXES,
    TEXT_COLUMN,
    Dialect,
    IsHeader,
    Row,
    Table,
    fold,
    numbers,
    width,
)
from birnn.text.cleaning import normalize

# Una fila con uno de estos nombres es un encabezado, aunque nadie lo haya dicho.
_USUAL_NAMES = re.compile(
    r"(texto|text|oracion|oraciones|frase|sentence|estimulo|stimulus|stimuli|enunciado"
    r"|comentario|mensaje|etiqueta|label|archivo|id|item)s?"
)


def read_table(
    path: StrPath,
    *,
    encoding: str = "utf-8",
    column: str | None = None,
    names: Collection[str] | None = None,
) -> Table:
    """La tabla de un CSV, un TSV o un .xlsx, o de stdin si es «-». Omite las filas vacías.

    El encabezado es la fila que nombra la columna buscada; un título encima se omite. Si
    ninguna la nombra, es la primera, salvo que la tabla tenga una sola columna o que esta se
    pida por su número: entonces la primera fila es una más, y las columnas son «1», «2»…

    Args:
        path: el archivo.
        encoding: su codificación, si es de texto.
        column: la columna que se busca; por omisión, «texto».
        names: para una tabla que no suele llevar encabezado, como una de pares. Solo lo tiene
            si una fila trae `column` o alguno de estos nombres.

    Raises:
        OSError: si el archivo no existe o no se puede leer.
        ValueError: si no tiene filas, o alguna está mal formada.
    """
    source = os.fspath(path)
    number = int(column) if column is not None and re.fullmatch(r"[1-9]\d?", column) else None
    wanted = {fold(name) for name in names or ()}
    if number is None:
        wanted.add(fold(TEXT_COLUMN if column is None else column))

    def is_header(cells: list[str]) -> bool:
        return not wanted.isdisjoint(map(fold, cells))

    def may_start(rows: list[Row], start: int) -> bool:
        return _is_under_title(rows, start) or (names is None and _is_after_gap(rows, start))

    sheets, dialect = _read_sheets(source, encoding, is_header)
    name, start = _locate(sheets, is_header, may_start)
    rows = sheets[name]
    if start is not None:
        has_header = True
    elif names is not None or not rows:
        start = 0
        has_header = False
    elif number is not None:
        start = 0
        has_header = _has_usual_name(rows[0][1][number - 1 : number])
    else:
        start = _after_title(rows)
        has_header = _starts_with_header(rows[start][1], source)
    if sum(map(bool, sheets.values())) > 1:
        log.warning(f"De «{source}» solo se lee la hoja «{name}».")
    if start:
        log.warning(f"El encabezado de «{source}» se toma de la línea {rows[start][0]}.")
    if has_header or names is None:
        _check_widths(rows[start:], source)
    table = _table(rows[start:], has_header, source, dialect)
    if not table.rows:
        raise ValueError(f"«{source}» está vacío: no tiene ninguna fila con datos.")
    return table


def find_table(path: StrPath, is_header: IsHeader, *, encoding: str = "utf-8") -> Table | None:
    """La tabla bajo la primera fila que pasa por encabezado, en cualquier hoja, si la hay."""
    source = os.fspath(path)
    sheets, dialect = _read_sheets(source, encoding, is_header)
    name, start = _locate(sheets, is_header, may_start=lambda rows, start: True)
    if start is None:
        return None
    _check_widths(sheets[name][start:], source)
    return _table(sheets[name][start:], True, source, dialect)


def read_rows(path: StrPath, *, encoding: str = "utf-8", column: str | None = None) -> Table:
    """Una tabla como tal, y un texto como una tabla con una fila por línea, aun las vacías."""
    if is_table(path, encoding=encoding, column=column):
        return read_table(path, encoding=encoding, column=column)
    return Table.of_texts(read_lines(path, encoding), os.fspath(path))


def is_table(path: StrPath, *, encoding: str = "utf-8", column: str | None = None) -> bool:
    """Lo es si se pide una columna, por su extensión, o si es un «Texto Unicode» de Excel."""
    file = Path(path).expanduser()
    if column is not None or file.suffix.lower() in TABLE_SUFFIXES:
        return True
    if os.fspath(path) != STDIN and file.suffix.lower() != ".txt":
        return False
    lines = delimited.first_lines(peek(path, encoding))
    tabbed = [line for line in lines if "\t" in line.strip()]
    if 2 * len(tabbed) >= len(lines) > 0:
        return _has_usual_name(tabbed[0].split("\t"))
    is_excel = bool(lines) and codecs.lookup(encoding).name == "utf-16"
    return is_excel and fold(lines[0]) == TEXT_COLUMN  # de una sola columna


def _read_sheets(
    source: str, encoding: str, is_header: IsHeader
) -> tuple[dict[str, list[Row]], Dialect]:
    """Las filas de cada hoja. Un archivo de texto es una sola hoja, sin nombre."""
    data = read_bytes(source)
    if _is_workbook(source):
        return excel.read_sheets(data, source) or {"": []}, Dialect(bom=True)
    rows, separator = delimited.split(decode(data, source, encoding), source, is_header)
    is_utf8 = codecs.lookup(encoding).name.startswith("utf-8")
    dialect = Dialect(
        separator="," if separator == delimited.ONE_COLUMN else separator,
        decimal_comma=_has_decimal_comma(rows, separator),
        bom=data.startswith(codecs.BOM_UTF8) or separator == ";" or not is_utf8,
        newline="\r\n" if b"\r" in data else "\n",
    )
    return {"": rows}, dialect


def _is_workbook(source: str) -> bool:
    return source.lower().endswith(".xlsx")


def _check_widths(rows: list[Row], source: str) -> None:
    """En un CSV, un separador de más corre de lugar las celdas que lo siguen."""
    if not rows or _is_workbook(source):
        return
    first_line, first = rows[0]
    for line, cells in rows:
        if width(cells) > len(first):
            raise ValueError(
                f"La línea {line} de «{source}» tiene {width(cells)} celdas, y la "
                f"{first_line}, {len(first)}. Si un texto lleva el separador, ponlo entre "
                "comillas."
            )


def _has_decimal_comma(rows: list[Row], separator: str) -> bool:
    """Lo dicen sus números y, si no tiene ninguno con decimales, su separador."""
    cells = [cell for _, row in rows[:1000] for cell in row]
    marks = {number[1] for cell in cells if (number := re.fullmatch(r"-?\d+([.,])\d+", cell))}
    if separator == ";":
        return marks != {"."}
    return separator == "\t" and marks == {","}


def _locate(
    sheets: dict[str, list[Row]],
    is_header: IsHeader,
    may_start: Callable[[list[Row], int], bool],
) -> tuple[str, int | None]:
    """La hoja y el lugar del encabezado. Si no lo hay, la primera hoja con datos, y `None`."""
    for name, rows in sheets.items():
        for start, (_, cells) in enumerate(rows[:HEAD]):
            if is_header(cells) and may_start(rows, start):
                return name, start
    return max(sheets, key=lambda name: bool(sheets[name])), None


def _is_under_title(rows: list[Row], start: int) -> bool:
    """Si encima de esa fila solo hay comentarios, o filas que llenan menos celdas."""
    above = [cells for _, cells in rows[:start] if not cells[0].startswith(("#", "```"))]
    return all(_filled(cells) < _filled(rows[start][1]) for cells in above)


def _is_after_gap(rows: list[Row], start: int) -> bool:
    """Si una fila vacía la separa de lo anterior, y todo lo que sigue cabe debajo."""
    line, header = rows[start]
    line_above, _ = rows[start - 1]
    return line_above < line - 1 and all(width(row) <= len(header) for _, row in rows[start:])


def _filled(cells: list[str]) -> int:
    return sum(1 for cell in cells if cell.strip())


def _after_title(rows: list[Row]) -> int:
    """El lugar de la primera fila de varias celdas."""
    return next((i for i, (_, cells) in enumerate(rows[:HEAD]) if width(cells) > 1), 0)


def _starts_with_header(first: list[str], source: str) -> bool:
    """Si la primera fila es un encabezado, cuando no nombra la columna que se busca."""
    if _has_usual_name(first):
        return True
    if width(first) > 1:
        return True  # `Table.position` dirá que falta la columna, y cómo elegirla
    if not first[0].rstrip().endswith((".", "?", "!")):
        log.warning(
            f"La primera fila de «{source}», «{first[0]:.40}», se lee como un texto más. Si "
            "es el encabezado, nómbralo con --column (en Python, column=)."
        )
    return False


def _has_usual_name(cells: list[str]) -> bool:
    return any(_USUAL_NAMES.fullmatch(fold(cell)) for cell in cells)


def _table(rows: list[Row], has_header: bool, source: str, dialect: Dialect) -> Table:
    size = max((width(cells) for _, cells in rows), default=0)
    lines = [line for line, _ in rows]
    body = [[unguard(cell) for cell in (cells + [""] * size)[:size]] for _, cells in rows]
    if not has_header:
        return Table(numbers(size), body, lines, source, dialect)
    header = body[0]
    # Al pegar dos tablas, el encabezado de la segunda queda en medio.
    kept = [i for i in range(1, len(body)) if body[i] != header or size == 1]
    if repeated := sorted(set(lines[1:]) - {lines[i] for i in kept}):
        log.warning(f"Líneas de «{source}» que repiten el encabezado: {listed(repeated)}.")
    columns = [normalize(name).strip() for name in header]
    return Table(columns, [body[i] for i in kept], [lines[i] for i in kept], source, dialect)
