"""`birnn course export`: los archivos que devuelven las notas a la plataforma."""

from collections.abc import Callable, Iterable
from pathlib import Path

from birnn.course.grader.marks import results, settings, spreadsheets
from birnn.course.grader.marks.results import Folder, Result
from birnn.course.grader.marks.spreadsheets import to_number
from birnn.course.grader.platforms import canvas, moodle

Note = Callable[[str], None]
_HARMLESS = {"celdas alteradas", "salida excesiva"}


def export(
    marks: Path,
    output: Path,
    note: Note,
    to: str,
    sheet: Path | None = None,
    column: str | None = None,
    provisional: bool = False,
) -> list[Path]:
    """No escribe nada hasta que todo cuadra."""
    folder, said = results.load(marks, note), list[str]()
    graded = [result for result in folder.results if result.record.cells]
    ready = [result for result in graded if provisional or not result.provisional]
    _tell(said, "Sin nada que calificar", (r for r in folder.results if not r.record.cells))
    held = (result for result in graded if result.provisional)
    _tell(
        said, "Van con nota provisional" if provisional else "Retenidas por provisionales", held
    )
    if to == "moodle":
        files, sent = _moodle(folder, ready, sheet, said)
    else:
        files, sent = _canvas(folder, ready, sheet, column, said)
    if not ready:
        raise ValueError(
            "Ninguna nota es definitiva. Puntúa las respuestas escritas, o añade --provisional."
        )
    if not sent:
        raise ValueError(
            f"Las entregas no traen su número de {to.capitalize()}: son anónimas o no vienen "
            "de su zip. Con --sheet se buscan por el nombre."
        )
    keys = {result.record.key for result in sent}
    lost = (result for result in ready if result.record.key not in keys)
    _tell(said, "Atención: no se sabe a quién corresponden, y hay que ponerlas a mano", lost)
    odd = (result for result in sent if result.problems.keys() - _HARMLESS)
    _tell(said, "Van con un estado que conviene mirar", odd)
    paths = [output / name for name in files]
    if sheet and any(path.exists() and path.samefile(sheet) for path in paths):
        raise ValueError(f"«{sheet}» se sobrescribiría. Elige otra carpeta con -o.")
    output.mkdir(parents=True, exist_ok=True)
    for path in paths:
        spreadsheets.save(path, files[path.name])
    if to == "moodle" and sheet:  # para el libro de notas
        remembered = settings.load(marks)
        remembered.members |= folder.settings.members
        settings.save(remembered, marks)
    note("\n".join([f"Notas exportadas: {len(sent)} de {len(folder.results)}.", *said]))
    return paths


def _moodle(
    folder: Folder, ready: list[Result], path: Path | None, said: list[str]
) -> tuple[dict[str, bytes], list[Result]]:
    files = {}
    if path:
        sheet = moodle.read(path)
        rows = moodle.match(folder, sheet, path)
        folder.settings.members |= moodle.members(rows)
        pairs = [(row, result) for result in ready for row in rows[result.record.key]]
        before = [to_number(row["grade"]) for row, _ in pairs]
        for row, result in pairs:
            moodle.fill(row, result)
        both = zip(pairs, before, strict=True)
        changed = (r for (row, r), old in both if old not in (None, to_number(row["grade"])))
        _tell(said, "Ya tenían otra nota en Moodle", changed)
        locked = (result for row, result in pairs if row["open"].lower() == "no")
        _tell(said, "Moodle no deja cambiar su nota", locked)
        files[f"{folder.assignment}-moodle.csv"] = moodle.worksheet(sheet)
        recipients = [(row["name"], row.number, result) for row, result in pairs]
    else:
        said.append(
            "Sin --sheet solo salen los comentarios, y no sirven si se entregó en grupo."
        )
        numbered = [r for r in ready if r.record.id.isdigit() and not r.record.on_canvas]
        recipients = [(result.record.name, result.record.id, result) for result in numbered]
    files[f"{folder.assignment}-comentarios.zip"] = moodle.feedback_zip(recipients)
    return files, list({result.record.key: result for *_, result in recipients}.values())


def _canvas(
    folder: Folder, ready: list[Result], path: Path | None, column: str | None, said: list[str]
) -> tuple[dict[str, bytes], list[Result]]:
    book = canvas.read(folder, path, column) if path else canvas.from_names(folder, column)
    sent = [result for result in ready if result.record.key in book.rows]
    groups = (result for result in sent if result.record.label in book.groups)
    _tell(said, "Si son grupos, su nota va solo en la fila de quien entregó", groups)
    if not path:
        said.append(f"Sin --sheet, Canvas te preguntará qué tarea es «{book.header[-1]}».")
    return {f"{folder.assignment}-canvas.csv": book.table(sent)}, sent


def _tell(said: list[str], what: str, who: Iterable[Result]) -> None:
    if labels := list(dict.fromkeys(f"«{result.record.label}»" for result in who)):
        said.append(f"{what} ({len(labels)}): {', '.join(labels)}.")
