"""De un CSV o un TSV a sus filas: cuál es el separador, y qué quieren decir las comillas."""

import csv
import io
import re
from collections import Counter
from itertools import islice

from birnn.checks import listed
from birnn.formats.sources import MAX_BYTES, log
from birnn.formats.tables.table import HEAD, IsHeader, Row, width

ONE_COLUMN = "\0"  # un separador que no aparece nunca: cada fila es una sola celda
_SEPARATORS = "\t;,|"
_DECLARED = re.compile(r'\A"?sep=(.)"?[,;\t]*(?=\n)', re.IGNORECASE)
_QUOTED = re.compile(r'"[^"]*"')
_NEEDLESSLY_QUOTED = re.compile(r'"[^",;]+"')


def split(text: str, source: str, is_header: IsHeader) -> tuple[list[Row], str]:
    """Las filas no vacías, y el separador: el declarado, el del encabezado o el más regular."""
    csv.field_size_limit(MAX_BYTES)
    text = text.rstrip("\x1a")  # la marca de fin de MS-DOS
    if declared := _DECLARED.match(text):
        text = text[declared.end() :]
        separator = declared[1]
    else:
        head = text[:100_000]
        separator = _of_header(head, is_header) or _most_regular(head, source)
    rows = _parse(text, separator, source)
    return [(line, cells) for line, cells in rows if width(cells)], separator


def first_lines(text: str) -> list[str]:
    """Las primeras líneas no vacías, sin los signos ni los saltos que van entre comillas."""
    unquoted = _QUOTED.sub(lambda cell: re.sub(r"\W", "_", cell[0][1:-1]), text[:100_000])
    return [line for line in unquoted.split("\n") if line.strip()][:HEAD]


def _of_header(head: str, is_header: IsHeader) -> str | None:
    """El separador que da un encabezado con su tabla debajo: el más alto, y el más ancho."""
    lines = first_lines(head)
    if 2 * sum("\t" in line.strip() for line in lines) > len(lines):
        return "\t"  # las oraciones llevan comas, pero no tabuladores
    found = {}
    for separator in ONE_COLUMN + _SEPARATORS:
        reader = csv.reader(io.StringIO(head), delimiter=separator, skipinitialspace=True)
        rows = [cells for cells in islice(reader, 2 * HEAD) if width(cells)]
        for position, cells in enumerate(rows[:HEAD]):
            below = rows[position + 1 :]
            divides = 2 * sum(len(row) > 1 for row in below) >= len(below)
            if is_header(cells) and (divides or position == 0 or separator == ONE_COLUMN):
                found[separator] = (-position, len(cells))
                break
    return max(found, key=lambda separator: found[separator], default=None)


def _most_regular(head: str, source: str) -> str:
    """El separador que se repite las mismas veces en más líneas, si son la mayoría."""
    if "\t" in head and not source.lower().endswith(".csv"):
        return "\t"
    if source.lower().endswith((".tsv", ".tab")):
        return ONE_COLUMN
    lines = first_lines(head)
    votes = {}
    for separator in _SEPARATORS:
        having = [line for line in lines if separator in line]
        if 2 * len(having) >= len(lines) > 0 and not _is_punctuation(separator, having, lines):
            votes[separator] = max(Counter(line.count(separator) for line in having).values())
    return max(votes, key=lambda separator: votes[separator], default=ONE_COLUMN)


def _is_punctuation(mark: str, having: list[str], lines: list[str]) -> bool:
    """La coma de una oración lleva un espacio detrás, y no cae igual en todas las líneas."""
    if mark not in ",;" or any(re.search(rf"{mark}(?! )(?<!\d,(?=\d))", x) for x in having):
        return False
    uneven = len({line.count(mark) for line in lines}) > 1
    return uneven or lines[0].rstrip().endswith((".", "?", "!"))


def _parse(text: str, separator: str, source: str) -> list[Row]:
    lines = text.split("\n")
    literal = [(number, line.split(separator)) for number, line in enumerate(lines, start=1)]
    first = max(first_lines(text), key=lambda line: line.count(separator), default="")
    spaced = 0 < first.count(separator) == first.count(f"{separator} ")  # «id, texto», a mano
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=spaced, strict=True
    )
    rows: list[Row] = []
    joined: list[int] = []  # dónde empieza cada fila que quizá sean varias
    line = 1
    try:
        for cells in reader:
            rows.append((line, cells))
            if _may_be_several(lines[line - 1 : reader.line_num], cells, separator):
                joined.append(line)
            line = reader.line_num + 1
    except csv.Error as error:
        if separator in ("\t", ONE_COLUMN) and not _has_escaped_quotes(literal):
            return literal
        raise ValueError(
            f"En la línea {line} de «{source}» hay comillas mal cerradas. Una celda que "
            'empieza por comillas acaba en comillas, y las de dentro van dobles ("").'
        ) from error
    if separator == "\t" and _quotes_are_text(literal, rows, joined):
        return literal
    if joined:
        log.warning(
            f"Líneas de «{source}» donde unas comillas unen varias en una sola celda: "
            f"{listed(joined)}. Si eran filas distintas, cambia esas comillas por «» o por “”."
        )
    return rows


def _may_be_several(lines: list[str], cells: list[str], separator: str) -> bool:
    """Si una fila de varias líneas puede venir de una cita que se cierra en otra fila."""
    if len(lines) == 1:
        return False
    if separator == ONE_COLUMN:
        return True
    all_quoted = separator.join('"' + cell.replace('"', '""') + '"' for cell in cells)
    if len(cells) > 1 and all_quoted == "\n".join(lines):
        return False
    between_cells = "\t" if separator == "\t" else re.escape(separator) + "(?! )"
    return all(re.search(between_cells, line) for line in (lines[0], lines[-1])) and any(
        "\n" in cell and re.search(between_cells, cell) for cell in cells
    )


def _has_escaped_quotes(literal: list[Row]) -> bool:
    """Si alguna celda dobla sus comillas, como hacen las hojas de cálculo."""
    return any(
        cell.startswith('"') and '""' in cell[1:-1] for _, cells in literal for cell in cells
    )


def _quotes_are_text(literal: list[Row], parsed: list[Row], joined: list[int]) -> bool:
    """Un TSV que no viene de una hoja de cálculo: sus comillas son parte del texto."""
    if _has_escaped_quotes(literal):
        return False
    if joined:
        return True
    if any("\n" in cell for _, cells in parsed for cell in cells):
        return False
    # R lo entrecomilla todo, y Excel, lo que lleva signos. Nadie, unas celdas sí y otras no.
    cells = [(i, cell) for _, row in literal[1:] for i, cell in enumerate(row) if cell != "NA"]
    quoted = {i for i, cell in cells if _NEEDLESSLY_QUOTED.fullmatch(cell)}
    bare = {i for i, cell in cells if cell[:1].isalpha()}
    return bool(quoted & bare)
