"""Unas filas de resultados, en stdout o en el archivo que se pida."""

import json
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from birnn.cli import options
from birnn.cli.console import note, print_json
from birnn.formats.destinations import keep_copy, write_atomically
from birnn.formats.tables import Dialect, columns_of, to_text, write_table

output = options.output(
    "TABLA", "Escribe aquí: un .xlsx, un .csv, un .tsv o un .json.", required=False
)


def writable(output: str | None, ours: Collection[str], *inputs: str | None) -> Path | None:
    """La ruta de -o. Si ya existe, debe ser un resultado anterior, con las columnas `ours`."""
    if output is None:
        return None
    if Path(output).suffix.lower() in (".xls", ".xlsm", ".ods", ".numbers", ".conllu", ".bio"):
        raise ValueError(
            f"El resultado es una tabla, que no se escribe en ese formato. Llámala "
            f"«{Path(output).stem}.xlsx» o «{Path(output).stem}.csv»."
        )

    def is_earlier_result(path: Path) -> bool:
        return _holds_no_rows(path) or set(ours) <= set(_columns(path))

    return options.writable_file(output, is_earlier_result, *inputs)


def write(
    rows: Sequence[Mapping[str, object]],
    path: Path | None,
    as_json: bool,
    columns: Sequence[str] = (),
    dialect: Dialect | None = None,
) -> None:
    """En el formato que diga la extensión. Sin filas, hacen falta las `columns`.

    Con el `dialect` de la tabla de entrada, el archivo se abre en el mismo Excel que ella.
    """
    header = list(columns or rows[0])
    table: list[Sequence[object]] = [header, *(list(row.values()) for row in rows)]
    if path is None:
        if as_json:
            print_json(rows)
        else:
            print(to_text(table, Dialect(separator="\t")), end="")
        return
    suffix = path.suffix.lower()
    if as_json and suffix == ".xlsx":
        raise ValueError(f"«{path}» sería un libro de Excel: quita --json.")
    if path.exists() and not set(_columns(path)) <= set(header):
        note(f"«{path}» tenía otras columnas, y queda una copia en «{keep_copy(path)}».")
    if as_json or suffix == ".json":
        text = json.dumps(rows, ensure_ascii=False) + "\n"
        write_atomically(path, text.encode(errors="backslashreplace"))
    else:
        write_table(path, table, dialect or Dialect())
    note(f"Escritas {len(rows)} filas en «{path}».")


def _holds_no_rows(path: Path) -> bool:
    return path.stat().st_size < 10 and path.read_bytes().strip() in (b"", b"[]")


def _columns(path: Path) -> list[str]:
    """Las de una tabla o una lista en JSON que ya existe. Ninguna, si es otra cosa."""
    if _holds_no_rows(path):
        return []
    with path.open("rb") as file:
        if file.read(2) != b"[{":
            return columns_of(path) or []
    try:
        return list(json.loads(path.read_bytes())[0])
    except ValueError:
        return []
