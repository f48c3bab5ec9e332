"""Los estímulos de un experimento de lectura: uno por fila de una tabla o por línea."""

from collections.abc import Collection
from typing import NamedTuple

from birnn.checks import listed
from birnn.formats.destinations import StrPath
from birnn.formats.sources import log
from birnn.formats.tables import Dialect, is_table, read_rows


class Item(NamedTuple):
    """Una fila, tal como se escribió."""

    line: int
    text: str
    context: str
    columns: dict[str, str]  # las de su tabla, si viene de una


def read_items(
    path: StrPath,
    ours: Collection[str],
    *,
    encoding: str = "utf-8",
    column: str | None = None,
    context_column: str | None = None,
) -> tuple[list[Item], Dialect]:
    """Los estímulos de un archivo, y cómo escribir una tabla que se abra igual que él.

    Una columna que se llama como las de `ours` recibe otro nombre.
    """
    tabular = is_table(path, encoding=encoding, column=column)
    if context_column is not None and not tabular:
        raise ValueError(f"«{path}» no es una tabla: no tiene una columna de contexto.")
    table = read_rows(path, encoding=encoding, column=column)
    contexts = [""] * len(table.rows)
    if context_column is not None:
        position = table.position(context_column, option="context_column")
        if position == table.position(column):
            raise ValueError(f"En «{path}», el texto y el contexto deben ser dos columnas.")
        contexts = [row[position] if row[position] != "NA" else "" for row in table.rows]

    names = table.names_beside(ours)
    items = []
    for (line, text), context, row in zip(
        table.numbered(column), contexts, table.rows, strict=True
    ):
        if tabular:
            items.append(Item(line, text, context, dict(zip(names, row, strict=True))))
        elif text.strip():
            items.append(Item(line, text, context, {}))
    empty = [item.line for item in items if not item.text.strip()]
    if len(empty) == len(items):
        raise ValueError(f"«{path}» está vacío: no tiene ningún texto.")
    if empty:
        log.warning(f"Líneas de «{path}» sin texto, que no dan ninguna fila: {listed(empty)}.")
    return items, table.dialect
