"""La tabla de textos etiquetados con que se entrena un clasificador."""

import os
from collections.abc import Sequence

from birnn.formats.sources import log
from birnn.formats.tables import Table, read_table
from birnn.text.cleaning import normalize
from birnn.text.labelled import MAX_WORDS
from birnn.text.tokenizer import tokenize

LABEL_COLUMN = "etiqueta"


def table_texts(table: Table, column: str | None) -> list[str]:
    """Los textos de una tabla, con "" donde no hay ninguna palabra."""
    texts = []
    for line, text in zip(table.lines, table.column(column), strict=True):
        if (size := len(tokenize(text))) > MAX_WORDS:
            raise ValueError(
                f"El texto de la línea {line} de «{table.source}» tiene {size} tokens, y el "
                f"límite es {MAX_WORDS}. Acórtalo."
            )
        texts.append(text if size else "")
    return texts


def read_labelled(
    path: str | os.PathLike[str],
    *,
    column: str | None = None,
    label_column: str | None = None,
    encoding: str = "utf-8",
) -> list[tuple[str, str]]:
    """Los pares (texto, etiqueta) de un CSV o un TSV, por omisión de «texto» y «etiqueta».

    Las filas sin texto o sin etiqueta se omiten, con un aviso que da sus líneas.

    Raises:
        OSError: si el archivo no existe o no se puede leer.
        ValueError: si falta una columna, si un texto es demasiado largo o si no hay ejemplos.
    """
    table = read_table(path, encoding=encoding, column=column)
    position = table.position(label_column, default=LABEL_COLUMN, option="label_column")
    if position == table.position(column):
        raise ValueError(f"En «{path}», el texto y la etiqueta deben ser columnas distintas.")
    labels = [" ".join(normalize(row[position]).split()) for row in table.rows]
    rows = list(zip(table.lines, table_texts(table, column), labels, strict=True))
    if not (examples := [(text, label) for _, text, label in rows if text and label]):
        raise ValueError(f"«{path}» no tiene ninguna fila con texto y etiqueta.")
    warn_skipped(path, "sin texto o sin etiqueta", [n for n, *cells in rows if not all(cells)])
    spellings: dict[str, str] = {}
    for line, label in {label: (n, label) for n, _, label in reversed(rows)}.values():
        if (other := spellings.setdefault(label.casefold(), label)) != label:
            log.warning(
                f"En «{path}», «{label}» (línea {line}) y «{other}» son clases distintas."
            )
    return examples


def warn_skipped(path: str | os.PathLike[str], cause: str, lines: Sequence[int]) -> None:
    if lines:
        shown = ", ".join(map(str, lines[:10])) + f" y {len(lines) - 10} más" * (
            len(lines) > 10
        )
        log.warning(f"Líneas de «{path}» {cause}, que se omiten: {shown}.")
