"""El CSV que importa el libro de calificaciones de Canvas."""

import re
from dataclasses import dataclass
from pathlib import Path

from birnn.course.grader.inbox.names import fold, same_person, words
from birnn.course.grader.marks import spreadsheets
from birnn.course.grader.marks.results import Folder, Result
from birnn.course.grader.marks.spreadsheets import FOR_IMPORT, number, to_number
from birnn.formats.tables import Table, encode_table


@dataclass
class Gradebook:
    """Las columnas que identifican a cada estudiante, hasta `Section`, y la de una tarea."""

    header: list[str]
    maximum: float
    rows: dict[str, list[str]]  # por clave del registro
    groups: list[str]  # las entregas que no se llaman como el dueño de su número

    def table(self, results: list[Result]) -> bytes:
        """Sin quienes no tienen nota: una celda vacía borraría la que hubiera."""
        limits = ["Points Possible", *[""] * (len(self.header) - 2), number(self.maximum)]
        rows = [
            [*self.rows[r.record.key], number(round(r.points * self.maximum / r.maximum, 2))]
            for r in results
        ]
        return encode_table([self.header, limits, *rows], FOR_IMPORT)


def is_header(names: set[str]) -> bool:
    return {"id", "section"} <= names and bool(names & {"student", "lastname"})


def from_names(folder: Folder, title: str | None) -> Gradebook:
    """Sin el libro del docente bastan los números que traía el zip."""
    records = [result.record for result in folder.results if result.record.on_canvas]
    header = ["Student", "ID", "Section", title or folder.assignment]
    rows = {record.key: [record.name, record.id, ""] for record in records}
    return Gradebook(header, folder.results[0].maximum, rows, [])


def read(folder: Folder, path: Path, title: str | None) -> Gradebook:
    table = spreadsheets.read(path, is_header)
    if table is None:
        raise ValueError(
            f"«{path}» no es un libro de calificaciones de Canvas, o está en un idioma que no "
            "se reconoce: faltan las columnas «Student», «ID» y «Section»."
        )
    column = _column(table, title, folder.assignment, path)
    key = table.position("id")
    end = table.position("section") + 1
    students = {row[key].strip(): row[:end] for row in table.rows if row[key].strip()}
    limits = [to_number(row[column]) for row in table.rows if not row[key].strip()]
    maximum = next(filter(None, limits), folder.results[0].maximum)
    book = Gradebook([*table.columns[:end], table.columns[column]], maximum, {}, [])
    for record in sorted((r.record for r in folder.results), key=lambda r: not r.on_canvas):
        named = [
            n for n, row in students.items() if same_person(" ".join(row[:key]), record.name)
        ]
        found = [record.id] if record.on_canvas else named
        if (
            len(found) == 1
            and found[0] in students
            and students[found[0]] not in book.rows.values()
        ):
            book.rows[record.key] = students[found[0]]
            if found[0] not in named:
                book.groups.append(record.label)
    if not book.rows:
        raise ValueError(
            f"«{path}» es de otro curso: no tiene a ninguno de quienes entregaron."
        )
    return book


def _column(table: Table, title: str | None, assignment: str, path: Path) -> int:
    """Las tareas son las columnas que acaban en su número: «Tarea 2: celdas (1234)»."""
    tasks = {i: name for i, name in enumerate(table.columns) if re.search(r"\(\d+\)$", name)}
    wanted = set(words(title or assignment))
    exact = [
        i for i, name in tasks.items() if title and fold(title) == fold(name.rpartition("(")[0])
    ]
    found = exact or [i for i, name in tasks.items() if wanted <= set(words(f"{name}."))]
    if len(found) != 1:
        listed = ", ".join(f"«{name}»" for name in tasks.values())
        raise ValueError(
            f"En «{path}» {'varias columnas pueden ser' if found else 'ninguna columna es'} "
            f"«{title or assignment}». Si no es el libro de otra tarea o de otro curso, elige "
            f"una con --column: {listed or 'no hay'}."
        )
    return found[0]
