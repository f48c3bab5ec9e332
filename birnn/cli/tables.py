"""Unas filas de resultados, en stdout o en el archivo que se pida."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from birnn.cli import options
from birnn.cli.console import note, print_json
from birnn.formats.tables import to_table
from birnn.models.files import write_atomically

output = options.output(
    "TABLA", "Escribe aquí, en UTF-8: con comas si es .csv.", required=False
)


def writable(output: str | None, header: bytes, *inputs: str | None) -> Path | None:
    """La ruta de -o. Si ya existe, su comienzo debe ser el `header` de una tabla como esta."""
    if output is None:
        return None
    path = options.writable_file(output, options.starts_like(header), *inputs)
    if path.suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise ValueError(f"La tabla se escribe como texto: llámala «{path.stem}.csv».")
    return path


def write(
    rows: Sequence[Mapping[str, object]],
    path: Path | None,
    as_json: bool,
    columns: Sequence[str] = (),
) -> None:
    """En JSON, en CSV o en TSV, según la extensión. Sin filas, hacen falta las `columns`."""
    suffix = path.suffix.lower() if path else ""
    if as_json or suffix == ".json":
        text = json.dumps(rows, ensure_ascii=False) + "\n"
    else:
        text = to_table(
            [columns or rows[0], *(row.values() for row in rows)],
            "," if suffix == ".csv" else "\t",
        )
    if path:
        write_atomically(path, text.encode(errors="backslashreplace"))
        note(f"Escritas {len(rows)} filas en «{path}».")
    elif as_json:
        print_json(rows)
    else:
        print(text, end="")
