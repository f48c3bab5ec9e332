"""El libro de notas del curso. Sus fórmulas siguen vivas, y llevan ya su resultado."""

import io
import math
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
import xlsxwriter
from xlsxwriter.utility import xl_rowcol_to_cell

from birnn.course.grader.platforms.roster import Person

SEAL = b"birnn"  # el comentario del zip, que se pierde al guardar el libro con otro programa
_FIRST_WEIGHT = 6  # la fila de «Ajustes» en que empiezan los pesos; los descuentos van detrás


@dataclass(frozen=True)
class Scale:
    """Dos rectas, que se unen en el porcentaje con que se aprueba."""

    low: float
    high: float
    share: float
    mark: float


@dataclass(frozen=True)
class Entry:
    points: float | None = None
    maximum: float | None = None
    late: int = 0
    state: str = "sin entregar"
    unsure: bool = False
    comments: str = ""


@dataclass
class Course:
    scale: Scale
    people: list[Person] = field(default_factory=list)
    weights: dict[str, float] = field(default_factory=dict)
    penalties: dict[str, float] = field(default_factory=dict)  # por tarea, el % de cada día
    entries: dict[tuple[Person, str], Entry] = field(default_factory=dict)
    exercises: dict[tuple[str, str, float], list[Any]] = field(default_factory=dict)

    def missing(self, person: Person) -> list[str]:
        return [task for task in self.weights if (person, task) not in self.entries]

    def unsure(self, person: Person) -> list[str]:
        return [t for t in self.weights if self.entries.get((person, t), Entry()).unsure]

    def percentage(self, person: Person, task: str) -> float:
        entry = self.entries.get((person, task), Entry())
        kept = max(0, 100 - self.penalties.get(task, 0) * entry.late)
        return kept * (entry.points or 0) / entry.maximum if entry.maximum else 0


@dataclass(frozen=True)
class Formula:
    text: str
    value: float


Row = Sequence[str | float | Formula | None]


def check_destination(path: Path) -> None:
    if path.suffix.lower() != ".xlsx":
        raise ValueError(f"El libro de notas es un .xlsx, y «{path}» no acaba así.")
    with suppress(zipfile.BadZipFile, OSError), zipfile.ZipFile(path) as archive:
        if archive.comment == SEAL:
            return
    if path.exists():
        raise ValueError(
            f"«{path}» ya existe, y puede llevar cambios tuyos. Elige otro nombre."
        )


def write(course: Course) -> bytes:
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as book:
        _sheet(book, "Notas", _totals(course))
        _sheet(book, "Entregas", _entries(course))
        _sheet(book, "Ejercicios", _exercises(course))
        _sheet(book, "Ajustes", _settings(course))
    with zipfile.ZipFile(buffer, "a") as archive:
        archive.comment = SEAL
    return buffer.getvalue()


def _totals(course: Course) -> list[Row]:
    tasks = list(course.weights)
    scale = course.scale
    header = ["Estudiante", "Identificador", *(f"{task} (%)" for task in tasks)]
    rows: list[Row] = [[*header, "Total (%)", "Nota", "Sin entregar", "Avisos"]]
    weights = [f"Ajustes!$B${_FIRST_WEIGHT + j}" for j in range(len(tasks))]
    low, high, share, mark = (f"Ajustes!$B${row}" for row in (2, 3, 4, 5))
    for i, person in enumerate(course.people):
        values = [course.percentage(person, t) for t in tasks]
        parts = [
            Formula(f"=Entregas!F{i * len(tasks) + j + 2}", v) for j, v in enumerate(values)
        ]
        terms = "+".join(
            f"{xl_rowcol_to_cell(i + 1, j + 2)}*{w}" for j, w in enumerate(weights)
        )
        mean = fmean(values, list(course.weights.values()))
        total = Formula(f"=({terms})/({'+'.join(weights)})", mean)
        x = xl_rowcol_to_cell(i + 1, len(tasks) + 2)
        below = f"{low}+({mark}-{low})*{x}/{share}"
        above = f"{mark}+({high}-{mark})*({x}-{share})/(100-{share})"
        exact = np.interp(mean, [0, scale.share, 100], [scale.low, scale.mark, scale.high])
        rounded = math.floor(100 * exact + 0.5 + 1e-9) / 100  # como ROUND, que no va al par
        grade = Formula(f"=ROUND(IF({x}<{share},{below},{above}),2)", rounded)
        notices = [f"provisional en {task}" for task in course.unsure(person)]
        if not person.listed:
            notices.append("no se sabe quién es en la lista")
        missing = ", ".join(course.missing(person))
        rows.append(
            [person.name, person.code, *parts, total, grade, missing, "; ".join(notices)]
        )
    return rows


def _entries(course: Course) -> list[Row]:
    header = ["Estudiante", "Tarea", "Puntos", "Máximo", "Días de retraso", "Queda (%)"]
    rows: list[Row] = [[*header, "Estado", "Comentarios"]]
    for person in course.people:
        for j, task in enumerate(course.weights):
            entry = course.entries.get((person, task), Entry())
            n = len(rows) + 1
            penalty = f"Ajustes!$B${_FIRST_WEIGHT + len(course.weights) + j}"
            text = f"=IF(D{n}>0,MAX(0,100-{penalty}*E{n})*C{n}/D{n},0)"
            numbers = entry.points, entry.maximum, entry.late
            kept = Formula(text, course.percentage(person, task))
            state = f"{entry.state} (provisional)" if entry.unsure else entry.state
            rows.append([person.name, task, *numbers, kept, state, entry.comments])
    return rows


def _exercises(course: Course) -> list[Row]:
    header = [
        "Tarea",
        "Apartado",
        "Vale",
        "Calificadas",
        "Media",
        "Media (%)",
        "Con todo",
        "Con 0",
    ]
    rows: list[Row] = [header]
    for (task, title, maximum), found in course.exercises.items():
        means = (
            [round(fmean(found), 2), round(100 * fmean(found) / maximum, 1)]
            if found
            else ["", ""]
        )
        rows.append(
            [task, title, maximum, len(found), *means, found.count(maximum), found.count(0)]
        )
    return rows


def _settings(course: Course) -> list[Row]:
    weights: list[Row] = [[f"Peso de {task}", w] for task, w in course.weights.items()]
    penalties: list[Row] = [
        [f"Descuento por día de retraso en {task} (%)", course.penalties.get(task, 0)]
        for task in course.weights
    ]
    return [
        ["Ajuste", "Valor"],
        ["Peor nota", course.scale.low],
        ["Mejor nota", course.scale.high],
        ["Con este porcentaje…", course.scale.share],
        ["…se obtiene esta nota", course.scale.mark],
        *weights,
        *penalties,
    ]


def _sheet(book: Any, name: str, rows: list[Row]) -> None:
    """Un texto se escribe siempre como texto, empiece como empiece."""
    sheet = book.add_worksheet(name)
    bold = book.add_format({"bold": True})
    decimals = book.add_format({"num_format": "0.00"})
    for i, row in enumerate(rows):
        for j, value in enumerate(row):
            if isinstance(value, Formula):
                sheet.write_formula(i, j, value.text, decimals, value.value)
            elif isinstance(value, int | float):
                sheet.write_number(i, j, value)
            elif value:
                # XlsxWriter tomaría «<r>…</r>» por XML suyo, y no lo escaparía.
                text = f"{value} " if value.endswith("</r>") else value
                sheet.write_string(i, j, text, None if i else bold)
    for j, column in enumerate(zip(*rows, strict=True)):
        longest = max(len(value) for value in column if isinstance(value, str))
        sheet.set_column(j, j, min(max(longest, 6), 70) + 3)
    sheet.freeze_panes(1, 1)
