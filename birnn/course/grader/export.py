"""`birnn course export`: los archivos que devuelven las notas a la plataforma."""

import hashlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from birnn.course.grader.marks import reports, results, spreadsheets
from birnn.course.grader.marks.results import Folder, Result
from birnn.course.grader.marks.spreadsheets import to_number
from birnn.course.grader.platforms import canvas, moodle
from birnn.course.grader.platforms.moodle import Participant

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
    late_penalty: float | None = None,
) -> list[Path]:
    """No escribe nada hasta que todo cuadra."""
    folder = results.load(marks, note)
    worksheet = moodle.read(sheet) if sheet and to == "moodle" else []
    rows = moodle.match(folder, worksheet, sheet) if sheet and to == "moodle" else {}
    if rows:
        moodle.learn_members(folder, rows)
        moodle.learn_delays(folder, rows)
    if late_penalty and not folder.knows_delays:
        raise ValueError(
            f"No se puede aplicar --late-penalty: nada dice quién se retrasó en «{marks}». "
            "Añade la hoja de Moodle con --sheet, o califica las entregas tardías con --late."
        )
    folder.penalise(late_penalty)
    said: list[str] = []
    graded = [result for result in folder.results if result.record.cells]
    ready = [result for result in graded if provisional or not result.provisional]
    _tell(said, "Sin nada que calificar", (r for r in folder.results if not r.record.cells))
    held = (result for result in graded if result.provisional)
    _tell(
        said, "Van con nota provisional" if provisional else "Retenidas por provisionales", held
    )
    if to == "moodle":
        files, sent = _moodle(folder, ready, worksheet, rows, said)
    else:
        files, sent = _canvas(folder, ready, sheet, column, said)
    if not ready:
        raise ValueError(
            "Ninguna nota es definitiva. Puntúa lo que falte en respuestas.csv, atiende los "
            "estados de calificaciones.csv, o añade --provisional."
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
    if not folder.settings.late_penalty:
        late = (result for result in sent if result.record.late)
        _tell(said, "Con retraso, que no resta si no indicas --late-penalty", late)
    folder.settings.exported = {
        "output": str(output.resolve()),
        "sheet": str(sheet.resolve()) if sheet else None,
        "options": {"to": to, "column": column, "provisional": provisional},
        "files": {name: _seal(data) for name, data in files.items()},
        "discounts": _discounts(folder),
    }
    reports.update(folder, note)
    output.mkdir(parents=True, exist_ok=True)
    for path in paths:
        spreadsheets.save(path, files[path.name])
    note("\n".join([f"Notas exportadas: {len(sent)} de {len(folder.results)}.", *said]))
    return paths


def repeat_if_stale(folder: Folder, note: Note) -> None:
    """Si los descuentos han cambiado desde la última exportación, la repite."""
    last = folder.settings.exported
    if not last or last["discounts"] == _discounts(folder):
        return
    output = Path(last["output"])
    advice = "Repite `birnn course export`, y súbelas otra vez."
    with suppress(OSError, ValueError):  # ya no están los archivos, o la hoja es otra
        if all(_seal((output / n).read_bytes()) == seal for n, seal in last["files"].items()):
            sheet = Path(last["sheet"]) if last["sheet"] else None
            export(folder.path, output, lambda _: None, sheet=sheet, **last["options"])
            advice = f"Se han rehecho sus archivos de «{output}»: súbelos otra vez."
    note(f"Atención: cambian notas de «{folder.assignment}» que ya exportaste. {advice}")


def _discounts(folder: Folder) -> dict[str, float]:
    return {result.record.key: result.discount for result in folder.results if result.discount}


def _seal(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _moodle(
    folder: Folder,
    ready: list[Result],
    sheet: list[Participant],
    rows: dict[str, list[Participant]],
    said: list[str],
) -> tuple[dict[str, bytes], list[Result]]:
    files = {}
    if sheet:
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
        numbered = [r for r in ready if r.record.on_moodle]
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
