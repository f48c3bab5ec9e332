"""De las notas de una carpeta salen su hoja y sus páginas."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from birnn.course.grader.assignments.catalog import Assignment
from birnn.course.grader.marks import copies, manual, pages, records, settings, spreadsheets
from birnn.course.grader.marks.records import Record
from birnn.course.grader.marks.results import Folder, Result
from birnn.formats.destinations import write_atomically

FILE = "calificaciones.csv"
ANSWERS = "respuestas.html"
COPIES = "parecidos.html"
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
    """Todo lo que escribe `grade`."""
    alike: dict[str, list[str]] = {}
    for lead in leads:
        alike.setdefault(_page(lead.student), []).append(lead.other)
    _write_marks(folder, {page: " y ".join(others) for page, others in alike.items()}, note)
    editions = [assignment, *assignment.earlier]
    write_atomically(folder.path / ANSWERS, pages.answers(editions, folder.results))
    write_atomically(folder.path / COPIES, pages.leads(assignment, leads))


def update(folder: Folder, note: Callable[[str], None]) -> None:
    """Pone al día las notas de la carpeta con lo que otra orden ha sabido o decidido."""
    stored = records.load(folder.path)
    for result in folder.results:
        if result.record != stored[result.record.key]:
            records.save(result.record, folder.path)
    _write_marks(folder, _listed_as_alike(folder.path / FILE), note)


def _listed_as_alike(path: Path) -> dict[str, str]:
    """Los parecidos solo los calcula `grade`, que tiene la fuente: se copian de su hoja."""
    with suppress(FileNotFoundError, ValueError):
        if table := spreadsheets.read(path, {"comentarios", "se_parece_a"}.issubset):
            return dict(
                zip(table.column("comentarios"), table.column("se_parece_a"), strict=True)
            )
    return {}


def _write_marks(folder: Folder, alike: dict[str, str], note: Callable[[str], None]) -> None:
    """La hoja de notas y las páginas. `alike` dice, por página, a quién se parece."""
    output = folder.path
    decimal_comma = folder.settings.decimal_comma
    folder.sheet.prune()
    folder.sheet.save(decimal_comma)
    settings.save(folder.settings, output)  # después de guardar lo leído de los .xlsx
    (output / pages.FOLDER).mkdir(exist_ok=True)
    rows = []
    for result in folder.results:
        page = _page(result.record)
        spreadsheets.save(output / page, pages.feedback(result))
        row = _row(result) | {"comentarios": page, "se_parece_a": alike.get(page, "")}
        rows.append([row[column] for column in COLUMNS])
    _replace_gradebook(output, spreadsheets.table([COLUMNS, *rows], decimal_comma), note)


def _page(record: Record) -> str:
    return f"{pages.FOLDER}/{record.stem}.html"


def _row(result: Result) -> dict[str, str | float]:
    record = result.record
    details = [result.why_lowered, *result.problems.values()]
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
    }


def _replace_gradebook(output: Path, data: bytes, note: Callable[[str], None]) -> None:
    """Si alguien escribió en la hoja de notas, que se rehace entera, guarda antes una copia."""
    path = output / FILE
    seal = output / records.FOLDER / "calificaciones.sha256"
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
