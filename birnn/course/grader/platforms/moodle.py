"""La hoja de calificaciones de una tarea de Moodle, y su zip de comentarios."""

import io
import math
import re
import zipfile
from dataclasses import dataclass
from html import escape
from pathlib import Path

from birnn.course.grader.assignments.notebooks import titles
from birnn.course.grader.inbox.names import fold, is_anonymous, same_person
from birnn.course.grader.marks import pages, spreadsheets
from birnn.course.grader.marks.results import Folder, Result
from birnn.course.grader.marks.spreadsheets import FOR_IMPORT, number, to_number
from birnn.formats.tables import Table, encode_table

HEADERS = {
    "id": ("Identifier", "Identificador"),
    "grade": ("Grade", "Calificación"),
    "modified": ("Last modified (grade)", "Última modificación (calificación)"),
    "name": ("Full name", "Nombre completo"),
    "email": ("Email address", "Dirección de correo", "Dirección Email"),
    "status": ("Status", "Estado", "Estatus"),
    "group": ("Group", "Grupo"),
    "maximum": ("Maximum grade", "Calificación máxima"),
    "scale": ("Scale", "Escala"),
    "open": ("Grade can be changed", "La calificación puede ser cambiada"),
    "feedback": ("Feedback comments", "Comentarios de retroalimentación"),
}
_REQUIRED = ("id", "grade", "modified")
_LATE = re.compile(r" [-–—] (\d[^-–—]*) (late|tarde|despues|de retraso)\b")
_DAYS = {"d": 1, "h": 1 / 24, "m": 1 / 1440, "s": 1 / 86400, "y": 365, "a": 365}


@dataclass
class Participant:
    """Una fila de la hoja."""

    table: Table
    values: list[str]

    def __getitem__(self, field: str) -> str:
        column = self.table.find(*HEADERS[field])
        return "" if column is None else self.values[column].strip()

    def __setitem__(self, field: str, value: str) -> None:
        if (column := self.table.find(*HEADERS[field])) is not None:
            self.values[column] = value

    @property
    def number(self) -> str:
        return "".join(re.findall(r"\d+$", self["id"]))

    @property
    def late(self) -> int:
        """Los días empezados de un estado como «Enviado… - 2 días 3 horas tarde»."""
        found = _LATE.search(fold(self["status"]))
        units = re.findall(r"(\d+) ([dhmsya])", found[1]) if found else []
        return math.ceil(sum(int(amount) * _DAYS[unit] for amount, unit in units))


def is_header(names: set[str]) -> bool:
    return all(names & set(map(fold, HEADERS[field])) for field in _REQUIRED)


def read(path: Path) -> list[Participant]:
    table = spreadsheets.read(path, is_header)
    if table is None:
        needed = ", ".join(f"«{HEADERS[field][1]}»" for field in _REQUIRED)
        raise ValueError(
            f"«{path}» no es la hoja de calificaciones de una tarea de Moodle, o está en un "
            f"idioma que no se reconoce: faltan {needed}. Descárgala en español o en inglés."
        )
    sheet = [Participant(table, values) for values in table.rows]
    for line, row in zip(table.lines, sheet, strict=True):
        if not row.number:
            raise ValueError(f"La fila {line} de «{path}» no es la de un participante.")
    return sheet


def match(folder: Folder, sheet: list[Participant], path: Path) -> dict[str, list[Participant]]:
    """Por clave del registro, su fila de la hoja o las de su grupo.

    Moodle numera a los participantes en cada tarea, y eso delata la hoja de otra.
    """
    found: dict[str, list[Participant]] = {}
    wrong = f"«{path}» es de otra tarea o de otro curso, y no de «{folder.assignment}»:"
    records = [result.record for result in folder.results]
    for record in sorted(records, key=lambda record: not record.id):
        group = [row for row in sheet if row["group"] and _same(row["group"], record.name)]
        named = [row for row in sheet if _same(row["name"], record.name)]
        rows = group or [row for row in sheet if row.number == record.id]
        taken = {row.number for rows in found.values() for row in rows}
        if not record.id or record.on_canvas:
            rows = group or (named if len(named) == 1 else [])
        elif not group and rows and rows[0] not in named:
            if rows[0]["name"] and not is_anonymous(record.name):
                raise ValueError(
                    f"{wrong} el {record.id} es «{rows[0]['name']}», no «{record.name}»."
                )
        elif not rows and any(row.number not in {r.id for r in records} for row in named):
            raise ValueError(f"{wrong} «{record.name}» tiene en ella otro número.")
        found[record.key] = [row for row in rows if row.number not in taken]
    if not any(found.values()):
        raise ValueError(f"{wrong} no tiene a ninguno de quienes entregaron.")
    return found


def learn_members(folder: Folder, rows: dict[str, list[Participant]]) -> None:
    """Anota quiénes firman cada entrega y sus correos, que no vienen en el zip."""
    for key, own in rows.items():
        if own and all(row["name"] for row in own):
            people = [{"name": row["name"], "email": row["email"]} for row in own]
            folder.settings.members[key] = people


def learn_delays(folder: Folder, rows: dict[str, list[Participant]]) -> None:
    """Anota el retraso de cada entrega, salvo que lo haya dicho el docente."""
    for result in folder.results:
        record = result.record
        own = rows[result.record.key]
        if own and all(row["status"] for row in own) and record.late_by != "docente":
            record.late = min(row.late for row in own)  # la entrega de un grupo es una sola
            record.late_by = "hoja"


def fill(row: Participant, result: Result) -> None:
    """Escribe la nota en la escala de la hoja y, si el docente no puso otro, un comentario."""
    maximum = to_number(row["maximum"])
    if row["scale"] or (row["maximum"] and not maximum):
        raise ValueError(
            "En Moodle, esta tarea no se califica con puntos. Cambia su tipo de nota."
        )
    grade = round(result.points * (maximum or result.maximum) / result.maximum, 2)
    row["grade"] = number(grade, decimal_comma="," in row["maximum"])
    opening = f"Tarea «{result.record.assignment}»:"
    names = titles(result.record.cells)
    if not row["feedback"] or opening in row["feedback"][: len(opening) + 5]:
        said = [f"{names.get(q, q)}: {m.comment}" for q, m in result.marks.items() if m.comment]
        row["feedback"] = escape(" ".join([opening, result.summary, *said]), quote=False)


def worksheet(sheet: list[Participant]) -> bytes:
    for row in sheet:  # el comentario es HTML: así no parece una fórmula, y se lee igual
        if row["feedback"].startswith(tuple("=+-@")):
            row["feedback"] = f"&#{ord(row['feedback'][0])};{row['feedback'][1:]}"
    return encode_table([sheet[0].table.columns, *(row.values for row in sheet)], FOR_IMPORT)


def feedback_zip(recipients: list[tuple[str, str, Result]]) -> bytes:
    """Cada página, con el nombre y el número de quien la recibe. Moodle parte por los «_»."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, participant, result in recipients:
            plain = " ".join(re.findall(r"[^\W_]+", name)) or "Participante"
            folder = f"{plain}_{participant}_assignsubmission_file_"
            archive.writestr(f"{folder}/comentarios.html", pages.feedback(result))
    return buffer.getvalue()


def _same(in_sheet: str, in_zip: str) -> bool:
    """Del nombre de un archivo, Moodle quita algunos signos."""
    letters = [re.sub(r"[\W_]", "", fold(name)) for name in (in_sheet, in_zip)]
    return bool(in_sheet) and (letters[0] == letters[1] or same_person(in_sheet, in_zip))
