"""La nota de cada estudiante: su registro más lo que haya puntuado el docente."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from birnn.course.grader.inbox.names import fold, is_anonymous, is_generic, overlap, same_person
from birnn.course.grader.marks import manual, records, settings
from birnn.course.grader.marks.manual import Mark
from birnn.course.grader.marks.records import DEDUCTION, REVIEW, Record
from birnn.course.grader.marks.settings import Settings
from birnn.course.grader.marks.spreadsheets import number


@dataclass
class Result:
    record: Record
    maximum: float
    marks: dict[str, Mark]
    problems: dict[str, str]  # los del registro, y los que solo se ven con el grupo delante
    penalty: float = 0  # el porcentaje que resta cada día de retraso

    @property
    def written(self) -> float:
        """Lo que pone el docente, menos lo que quita."""
        given = {question: mark.points or 0 for question, mark in self.marks.items()}
        taken = given.pop(DEDUCTION, 0)
        return sum(given.values()) - taken

    @property
    def earned(self) -> float:
        return self.record.automatic + self.written

    @property
    def discount(self) -> float:
        """El porcentaje de lo obtenido que pierde por el retraso."""
        return min(100, self.penalty * self.record.late)

    @property
    def points(self) -> float:
        """La nota: la única que ven la hoja, la página, la plataforma y el libro del curso."""
        return self.earned * (100 - self.discount) / 100

    @property
    def why_lowered(self) -> str:
        if not self.discount or not self.record.cells:
            return ""
        days = "1 día" if self.record.late == 1 else f"{self.record.late} días"
        return (
            f"Eran {number(self.earned)}, y se resta el {number(self.discount)} % por {days} "
            f"de retraso ({number(self.penalty)} % por día)."
        )

    @property
    def pending(self) -> float:
        return sum(self.record.questions[q] for q, m in self.marks.items() if m.points is None)

    @property
    def provisional(self) -> bool:
        return bool(
            self.pending or self.problems.keys() & {"desactualizada", "retraso desconocido"}
        )

    @property
    def state(self) -> str:
        return " + ".join(self.problems) or "ok"

    @property
    def summary(self) -> str:
        if not self.record.cells:
            return "No se ha podido calificar tu entrega."
        sentences = [
            f"{number(self.points)} de {number(self.maximum)} puntos.",
            self.why_lowered,
        ]
        if self.pending:
            sentences.append(f"Es provisional: quedan {number(self.pending)} por puntuar.")
        return " ".join(filter(None, sentences))


@dataclass
class Folder:
    path: Path
    assignment: str
    settings: Settings
    sheet: manual.Sheet
    results: list[Result]

    @property
    def from_moodle(self) -> bool:
        return any(result.record.on_moodle for result in self.results)

    @property
    def knows_delays(self) -> bool:
        """¿Dice algo de los retrasos el zip, una hoja de Moodle o el docente?"""
        records = [result.record for result in self.results]
        return any(record.late or record.late_by or record.on_canvas for record in records)

    def penalise(self, penalty: float | None = None) -> None:
        """Aplica el descuento por día de retraso; con None, el que ya tenía la carpeta."""
        if penalty is not None:
            self.settings.late_penalty = penalty
        for result in self.results:
            record = result.record
            result.penalty = self.settings.late_penalty
            result.problems.pop("retraso desconocido", None)
            if result.penalty and record.on_moodle and record.cells and not record.late_by:
                result.problems["retraso desconocido"] = (
                    "Falta saber si llegó a tiempo: lo dice la hoja de Moodle."
                )


def load(path: Path, note: Callable[[str], None]) -> Folder:
    """Lee una carpeta de notas sin cambiarla. No hacen falta la fuente ni las entregas."""
    everyone = sorted(records.load(path).values(), key=lambda r: (fold(r.name), r.label))
    if not everyone:
        raise ValueError(f"«{path}» no es una carpeta de notas de `birnn course grade`.")
    remembered = settings.load(path)
    for record in everyone:  # antes del formato 3, el retraso iba con los miembros
        days = [m["late"] for m in remembered.members.get(record.key, []) if "late" in m]
        if days and not record.late_by:
            record.late = min(days)
            record.late_by = "hoja"
    sheet = manual.read(path, remembered.workbooks, note)
    maximum = remembered.maximum or max(
        sum({cell.id: cell.points for cell in record.cells}.values()) for record in everyone
    )
    results = [Result(record, maximum, {}, dict(record.problems)) for record in everyone]
    for question in dict.fromkeys(q for record in everyone for q in record.questions):
        for result in (result for result in results if question in result.record.questions):
            result.marks[question] = sheet.mark(result.record, question)
    for result in results:
        result.problems |= _problems(result, everyone, remembered.editions)
    folder = Folder(path, everyone[0].assignment, remembered, sheet, results)
    folder.penalise()
    return folder


def _problems(result: Result, everyone: list[Record], editions: list[str]) -> dict[str, str]:
    record = result.record
    found = {}
    unmarked = [question for question, mark in result.marks.items() if mark.points is None]
    if REVIEW in unmarked:
        found["por revisar"] = " ".join(record.doubts)
    if any(record.written.get(question) == [] for question in unmarked):
        found["respuesta aparte"] = (
            "Hay preguntas en blanco, y texto o archivos fuera de ellas."
        )
    if twins := [other.label for other in everyone if _confusable(record, other)]:
        found["nombre repetido"] = f"Puede ser la misma persona que «{twins[0]}»."
    if is_generic(record.name, record.assignment) and not record.id:
        found["sin nombre"] = "El nombre del archivo no dice de quién es."
    if record.cells and editions and record.source not in editions:
        found["desactualizada"] = "La fuente cambió después; califica otra vez esta entrega."
    return found


def _confusable(a: Record, b: Record) -> bool:
    if a is b or is_anonymous(a.name):
        return False
    if bool(a.id) != bool(b.id):  # un nombre escrito a mano puede estar incompleto
        return same_person(a.name, b.name) or overlap(a.name, b.name)
    return fold(a.name) == fold(b.name)
