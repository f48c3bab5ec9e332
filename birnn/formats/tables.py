"""Tablas CSV y TSV, tal como las guardan Excel, LibreOffice, R o pandas."""

import csv
import io
import os
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from birnn.formats.sources import MAX_BYTES, log, read_as_typed
from birnn.text.cleaning import normalize

TABLE_SUFFIXES = (".csv", ".tsv", ".tab")
TEXT_COLUMN = "texto"

_ONE_COLUMN = "\x1f"  # un separador que no aparece: cada fila es una sola celda
_DECLARED = re.compile(r'\A"?sep=(.)"?[,;\t]*(?=\n)', re.IGNORECASE)
_QUOTED = re.compile(r'"[^"]*"')
_FORMULA = re.compile(r"\s*(?![+-]?[\d.,]+(?:[eE][+-]?\d+)?\s*$)[=+\-@]\s*\S")
_HEAD = 10  # las filas en que se busca el encabezado

Row = tuple[int, list[str]]  # la línea en que empieza, y sus celdas


@dataclass(frozen=True)
class Table:
    """Una tabla con encabezado.

    Attributes:
        columns: los nombres de las columnas.
        rows: las filas no vacías, con una celda por columna, tal como se escribió.
        lines: la línea del archivo en que empieza cada fila.
        source: el nombre del archivo, para los mensajes.
    """

    columns: list[str]
    rows: list[list[str]]
    lines: list[int]
    source: str = "tabla"

    def column(self, name: str | None = None) -> list[str]:
        """Las celdas de una columna. Por omisión, de «texto» o de la única que haya."""
        position = self.position(name)
        return [row[position] for row in self.rows]

    def names_beside(self, ours: Collection[str]) -> list[str]:
        """Las columnas, con «input_» delante de las repetidas y de las que están en `ours`."""
        names: list[str] = []
        for name in self.columns:
            while name in ours or name in names:
                name = f"input_{name}"
            names.append(name)
        return names

    def position(
        self, name: str | None = None, *, default: str = TEXT_COLUMN, option: str = "column"
    ) -> int:
        """El lugar de una columna. Si no hay una idéntica, no importan las mayúsculas."""
        if name is None and len(self.columns) == 1 and default == TEXT_COLUMN:
            if len(self.columns[0].split()) > 2 or self.columns[0].endswith((".", "?", "!")):
                log.warning(
                    f"La primera fila de «{self.source}», «{self.columns[0]:.40}», se toma "
                    f"por el encabezado. Si no lo es, añade antes una que diga «{TEXT_COLUMN}»."
                )
            return 0
        wanted = normalize(default if name is None else name).strip()
        found = [i for i, column in enumerate(self.columns) if column == wanted] or [
            i for i, column in enumerate(self.columns) if column.lower() == wanted.lower()
        ]
        if len(found) > 1:
            raise ValueError(f"«{self.source}» tiene varias columnas «{wanted}». Renómbralas.")
        if not found:
            present = ", ".join(f"«{column:.40}»" for column in self.columns[:30])
            flag = option.replace("_", "-")
            hint = f" Elige una con --{flag} (en Python, {option}=)." if name is None else ""
            raise ValueError(
                f"«{self.source}» no tiene ninguna columna «{wanted}». Según su primera fila, "
                f"tiene estas: {present}.{hint}"
            )
        return found[0]


def read_table(path: str | os.PathLike[str], *, encoding: str = "utf-8") -> Table:
    """La tabla de un archivo, o de stdin si es «-». Su primera fila nombra las columnas.

    El separador es el que declare una línea «sep=;» o el que use el encabezado: tabulador,
    punto y coma o coma. Las filas vacías se omiten, y también un título sobre el encabezado.

    Raises:
        OSError: si el archivo no existe o no se puede leer.
        ValueError: si no tiene filas, o alguna está mal formada.
    """
    text = read_as_typed(path, encoding).rstrip("\x1a")  # la marca de fin de MS-DOS
    if declared := _DECLARED.match(text):
        text, delimiter = text[declared.end() :], declared[1]
    else:
        delimiter = _delimiter(text, Path(path).suffix.lower() in (".tsv", ".tab"))
    rows = _without_title(_parse(text, delimiter, path), path)
    if len(rows) < 2:
        raise ValueError(f"«{path}» está vacío: hacen falta un encabezado y alguna fila.")
    (_, header), *body = rows
    for line, cells in body:
        if _width(cells) > len(header):
            raise ValueError(
                f"La línea {line} de «{path}» tiene {_width(cells)} celdas, y el encabezado, "
                f"{len(header)}. Si un texto lleva el separador, ponlo entre comillas."
            )
    width = max(_width(cells) for _, cells in rows)
    return Table(
        [normalize(name).strip() for name in header[:width]],
        [(cells + [""] * width)[:width] for _, cells in body],
        [line for line, _ in body],
        os.fspath(path),
    )


def to_table(rows: Iterable[Iterable[object]], separator: str) -> str:
    """El CSV o el TSV. Un apóstrofo desactiva lo que Excel tomaría por fórmula."""

    def cell(value: object) -> object:
        if isinstance(value, float):
            return f"{value:z.4f}"
        return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value

    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator="\n")
    writer.writerows(map(cell, row) for row in rows)
    return text.getvalue()


def _delimiter(text: str, tabs_only: bool) -> str:
    """El separador del encabezado; si hay varios, el que más se repite igual en las filas."""
    lines = [x for x in _QUOTED.sub("x", text[:100_000]).split("\n") if x.strip()][:_HEAD]
    if not lines or (tabs_only and "\t" in text):
        return "\t"
    if marks := [mark for mark in "\t;," if mark in lines[0]]:
        best = max(marks, key=lambda m: sum(x.count(m) == lines[0].count(m) for x in lines))
        if lines[0].count(best) > lines[0].count(best + " ") or best in "".join(lines[1:2]):
            return best
    # O hay un título, o una sola columna, en cuyos textos la puntuación lleva espacio detrás.
    for mark in "" if _is_text_column(lines[0]) else "\t;,":
        headers = (i for i, line in enumerate(lines) if re.search(rf"{mark}[^\W\d]", line))
        below = lines[next(headers, _HEAD) :]
        if sum(mark in line for line in below) >= max(2, len(below) - 1):
            return mark
    return _ONE_COLUMN


def _parse(text: str, delimiter: str, path: str | os.PathLike[str]) -> list[Row]:
    csv.field_size_limit(MAX_BYTES)
    header = _QUOTED.sub("", text.lstrip().partition("\n")[0])
    spaced = f"{delimiter} " in header  # «id, texto», escrito a mano
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, skipinitialspace=spaced, strict=True
    )
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append((line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        if delimiter not in ("\t", _ONE_COLUMN):
            raise ValueError(
                f"En la línea {line} de «{path}» hay comillas mal cerradas. Una celda que "
                'empieza por comillas acaba en comillas, y las de dentro van dobles ("").'
            ) from error
        # Un TSV que no viene de una hoja de cálculo: sus comillas son parte del texto.
        rows = [(n, x.split(delimiter)) for n, x in enumerate(text.split("\n"), start=1)]
    return [(line, cells) for line, cells in rows if _width(cells)]


def _without_title(rows: list[Row], path: str | os.PathLike[str]) -> list[Row]:
    """Un título solo ocupa la primera celda de su fila, y debajo hay filas más anchas."""
    start = next((i for i, (_, cells) in enumerate(rows[:_HEAD]) if _width(cells) > 1), 0)
    if not start or any(_is_text_column(cells[0]) for _, cells in rows[:start]):
        return rows
    log.warning(f"El encabezado de «{path}» se toma de la línea {rows[start][0]}.")
    return rows[start:]


def _width(cells: list[str]) -> int:
    """Cuántas celdas hay hasta la última que tiene algo."""
    return max((i for i, cell in enumerate(cells, start=1) if cell.strip()), default=0)


def _is_text_column(name: str) -> bool:
    return name.strip().lower() == TEXT_COLUMN
