"""De las notas de una carpeta salen su hoja y sus páginas."""

import hashlib
from collections.abc import Callable
from itertools import count
from pathlib import Path

from birnn.course.grader.assignments.catalog import Assignment
from birnn.course.grader.marks import copies, manual, pages, records, settings, spreadsheets
from birnn.course.grader.marks.results import Folder, Result
from birnn.models.files import write_atomically

FILE, ANSWERS, COPIES = "calificaciones.csv", "respuestas.html", "parecidos.html"
COLUMNS = (
    *("estudiante", "puntos", "maximo", "estado", "automaticos", "escritos", "por_puntuar"),
    *("detalle", "id", "archivo", "comentarios", "se_parece_a"),
)


def write(
    folder: Folder,
    assignment: Assignment,
    leads: list[copies.Lead],
    note: Callable[[str], None],
) -> None:
    output, decimal_comma = folder.path, folder.settings.decimal_comma
    folder.sheet.prune()
    folder.sheet.save(decimal_comma)
    settings.save(folder.settings, output)  # después de guardar lo leído de los .xlsx
    (output / pages.FOLDER).mkdir(exist_ok=True)
    rows = []
    for result in folder.results:
        alike = [lead.other for lead in leads if lead.student is result.record]
        row = _row(result) | {"se_parece_a": " y ".join(alike)}
        write_atomically(output / str(row["comentarios"]), pages.feedback(result))
        rows.append([row[column] for column in COLUMNS])
    editions = [assignment, *assignment.earlier]
    write_atomically(output / ANSWERS, pages.answers(editions, folder.results))
    write_atomically(output / COPIES, pages.leads(assignment, leads))
    _replace_gradebook(output, spreadsheets.table([COLUMNS, *rows], decimal_comma), note)


def _row(result: Result) -> dict[str, str | float]:
    record, details = result.record, list(result.problems.values())
    if record.cells and not record.automatic and any(c.role == "test" for c in record.cells):
        errors = (
            o.error for c, o in zip(record.cells, record.outcomes, strict=True) if c.points
        )
        details.append(
            f"No pasa ninguna prueba. La primera dice: {next(filter(None, errors), '')}"
        )
    scores = {
        "puntos": result.points,
        "automaticos": record.automatic,
        "escritos": result.written,
        "por_puntuar": result.pending,
    }
    return {
        **(scores if record.cells else dict.fromkeys(scores, "")),
        "estudiante": record.label if "nombre repetido" in result.problems else record.name,
        "maximo": result.maximum,
        "estado": result.state,
        "detalle": " ".join(" ".join(details).split())[:1000],
        "id": record.id,
        "archivo": record.file,
        "comentarios": f"{pages.FOLDER}/{record.stem}.html",
    }


def _replace_gradebook(output: Path, data: bytes, note: Callable[[str], None]) -> None:
    """Si alguien escribió en la hoja de notas, que se rehace entera, guarda antes una copia."""
    path, seal = output / FILE, output / records.FOLDER / "calificaciones.sha256"
    with spreadsheets.in_use(path):
        old = path.read_bytes() if path.exists() else data
    known = seal.read_bytes() if seal.exists() else b""
    if old != data and hashlib.sha256(old).hexdigest().encode() != known:
        copies = (output / f"calificaciones-editada-{n}.csv" for n in count(1))
        backup = next(copy for copy in copies if not copy.exists() or copy.read_bytes() == old)
        write_atomically(backup, old)
        note(
            f"Habías cambiado «{FILE}»: queda en «{backup}». Los puntos van en «{manual.FILE}»."
        )
    spreadsheets.save(path, data)
    write_atomically(seal, hashlib.sha256(data).hexdigest().encode())
