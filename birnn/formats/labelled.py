"""La tabla de textos etiquetados con que se entrena un clasificador."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from birnn.checks import listed
from birnn.formats.destinations import StrPath
from birnn.formats.sources import log
from birnn.formats.tables import Table, read_table
from birnn.text.cleaning import normalize
from birnn.text.labelled import MAX_WORDS, check_text_size, class_of_each
from birnn.text.tokenizer import tokenize

LABEL_COLUMN = "etiqueta"
MISSING = ("NA", "<NA>", "NaN", "nan", "#N/A", "#N/D")  # un dato que falta en R, pandas o Excel
SHOWN = 5  # cuántos casos cita un aviso


class _Row(NamedTuple):
    line: int
    text: str
    label: str


def table_texts(table: Table, column: str | None, limit: int = MAX_WORDS) -> list[str]:
    """Los textos de una tabla, con "" donde falta. Ninguno puede pasar de `limit` tokens."""
    texts = []
    for line, text in table.numbered(column):
        words = tokenize(text)
        check_text_size(words, limit, f"El texto de la línea {line} de «{table.source}»")
        texts.append(text if words and text.strip() not in MISSING else "")
    return texts


def read_labelled(
    path: StrPath,
    *,
    column: str | None = None,
    label_column: str | None = None,
    encoding: str = "utf-8",
    classes: Collection[str] = (),
    exact_labels: bool = False,
) -> list[tuple[str, str]]:
    """Los pares (texto, etiqueta) de un CSV, un TSV o un .xlsx.

    Las etiquetas que solo difieren en mayúsculas o acentos son una sola clase, con el nombre
    más frecuente. Las filas sin texto o sin etiqueta, como las `NA` de R, se omiten. Unos
    avisos dicen qué se ha unido u omitido, y qué textos se repiten con etiquetas distintas.

    Args:
        path: el archivo.
        column: la columna de los textos, por su nombre o su número; por omisión, «texto».
        label_column: la de las etiquetas; por omisión, «etiqueta».
        encoding: la codificación del archivo, si es de texto.
        classes: las clases de un modelo, si la tabla es para medirlo. Sus nombres mandan.
        exact_labels: toma cada etiqueta tal cual, para cuando «si», «sí» y «NA» son clases.

    Raises:
        OSError: si el archivo no existe o no se puede leer.
        ValueError: si falta una columna, si un texto es demasiado largo, si no hay ejemplos o
            si las etiquetas son cantidades.
    """
    table = read_table(path, encoding=encoding, column=column)
    position = table.position(label_column, default=LABEL_COLUMN, option="label_column")
    if position == table.position(column):
        raise ValueError(
            f"A «{path}» le falta la columna de los textos: «{table.columns[position]}» ya es "
            "la de las etiquetas."
        )
    labels = [" ".join(normalize(cells[position]).split()) for cells in table.rows]
    if not exact_labels:
        labels = ["" if y in MISSING and y not in classes else y for y in labels]
    every_row = list(map(_Row, table.lines, table_texts(table, column), labels))
    rows = [row for row in every_row if row.text and row.label]
    if not rows:
        raise ValueError(f"«{path}» no tiene ninguna fila con texto y etiqueta.")
    skipped = [row.line for row in every_row if not (row.text and row.label)]
    warn_skipped(path, "sin texto o sin etiqueta", skipped)
    if not exact_labels:
        if not classes:
            _refuse_quantities(path, rows)
        rows = _merge_spellings(path, rows, classes)
    _warn_conflicts(path, rows)
    return [(row.text, row.label) for row in rows]


def warn_skipped(path: StrPath, cause: str, lines: Sequence[int]) -> None:
    if lines:
        log.warning(f"Líneas de «{path}» {cause}, que se omiten: {listed(lines)}.")


def _refuse_quantities(path: StrPath, rows: Sequence[_Row]) -> None:
    """Muchos números con decimales que casi nunca se repiten son medidas, no clases."""
    decimals = sorted({y for _, _, y in rows if re.fullmatch(r"-?\d*[.,]\d+", y)})
    if len(decimals) > max(10, len(rows) / 2):
        raise ValueError(
            f"Las etiquetas de «{path}» son cantidades, como {decimals[0]} o {decimals[-1]}, y "
            "un clasificador necesita clases. Agrúpalas en tramos, o elige otra columna."
        )


def _merge_spellings(
    path: StrPath, rows: Sequence[_Row], classes: Collection[str]
) -> list[_Row]:
    class_of = class_of_each((row.label for row in rows), classes)
    spellings = defaultdict(list)
    for label, name in class_of.items():
        if label != name:
            spellings[name].append(label)
    if spellings:
        merged = (f"«{'», «'.join(others)}» con «{name}»" for name, others in spellings.items())
        log.warning(f"Etiquetas de «{path}» que se unen en una clase: {'; '.join(merged)}.")
    return [row._replace(label=class_of[row.label]) for row in rows]


def _warn_conflicts(path: StrPath, rows: Sequence[_Row]) -> None:
    copies = defaultdict(list)
    for row in rows:
        copies[tuple(tokenize(row.text))].append(row)
    conflicts = []
    for same in copies.values():
        labels = dict.fromkeys(row.label for row in same)
        if len(labels) > 1:
            text = " ".join(same[0].text.split())
            lines = listed([row.line for row in same])
            conflicts.append(f"«{text:.40}» (líneas {lines}): {', '.join(labels)}")
    if len(conflicts) > SHOWN:
        conflicts[SHOWN:] = [f"y {len(conflicts) - SHOWN} más"]
    if conflicts:
        heading = f"Textos que se repiten en «{path}» con etiquetas distintas, y se usan todos:"
        log.warning("\n  ".join([heading, *conflicts]))
