"""`birnn course grade`, de principio a fin."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from birnn.course.grader.assignments import catalog
from birnn.course.grader.assignments.catalog import Assignment
from birnn.course.grader.inbox import submissions
from birnn.course.grader.marks import copies, manual, reports, results, settings
from birnn.course.grader.marks.classroom import Classroom
from birnn.course.grader.marks.settings import Settings
from birnn.course.grader.running import confinement

Note = Callable[[str], None]


def grade(
    name: str,
    handed_in: Path,
    output: Path,
    note: Note,
    student: str | None = None,
    late: int | None = None,
    jobs: int = 2,
    sandbox: bool = True,
    **options: Any,
) -> Path:
    """Las `options` son campos de `Settings`; con None, vale el de la última vez."""
    if output.resolve().is_relative_to(handed_in.resolve()):
        raise ValueError(f"«{output}» está dentro de las entregas. Elige una carpeta de fuera.")
    student = (student or "").strip()
    if late is not None and not student:
        raise ValueError(
            "--late es el retraso de una sola entrega: indica de quién con --student."
        )
    chosen = _settings(output, options, note)
    source = Path(chosen.source) if chosen.source else None
    assignment = catalog.load(name, source)
    if sandbox:
        confinement.require([handed_in, output, catalog.sources(source)[name]])
    with ExitStack() as stack:
        found = submissions.find(handed_in, name, stack, student)
        if student:
            found[0].late = late
        classroom = Classroom(assignment, output, replace(chosen.limits, sandbox=sandbox), note)
        manual.read(output, dict(chosen.workbooks), lambda _: None)  # si falla, mejor ahora
        chosen.editions = classroom.editions
        chosen.maximum = sum(cell.points for cell in assignment.solved)
        settings.save(chosen, output)
        try:
            classroom.grade_all(found, jobs, bool(student))
        except KeyboardInterrupt:
            note("Lo calificado está guardado: repite la orden para continuar.")
            raise
    folder = results.load(output, note)
    leads = copies.find(_solutions(assignment), [result.record for result in folder.results])
    reports.write(folder, assignment, leads, note)
    _summarise(folder, classroom, leads, note)
    return output / reports.FILE


def _settings(output: Path, options: dict[str, Any], note: Note) -> Settings:
    last = settings.load(output)
    given = {name: value for name, value in options.items() if value is not None}
    if "source" in given:
        given["source"] = str(given["source"].resolve())
    chosen = replace(last, **given)
    flags = f"--timeout {chosen.timeout} --memory {chosen.memory}"
    if chosen.limits != last.limits and (output / "registro").exists():
        note(f"Los límites cambian a {flags}: las entregas se ejecutan otra vez.")
    elif chosen.limits != replace(Settings(), **given).limits:
        note(f"Se mantienen los límites de la última vez: {flags}.")
    if last.source and "source" not in given:
        note(f"Se mantiene la fuente de la última vez: --source {last.source}.")
    return chosen


def _solutions(assignment: Assignment) -> list[Assignment]:
    """Las de la fuente y, si es una variante privada, también las del repositorio."""
    found = [assignment]
    with suppress(OSError, ValueError):
        found.append(catalog.load(assignment.name))
    return list({e.digest: e for source in found for e in (source, *source.earlier)}.values())


def _summarise(
    folder: results.Folder, classroom: Classroom, leads: list[copies.Lead], note: Note
) -> None:
    everyone = folder.results
    output = folder.path
    troubled = sum(bool(result.problems) for result in everyone)
    note(f"Estudiantes: {len(everyone)}. Con un estado que revisar: {troubled}.")
    if old := sum(result.record.source in classroom.editions[1:] for result in everyone):
        note(f"Calificadas con una edición anterior, la de {catalog.EDITIONS}: {old}.")
    if lowered := "; ".join(sorted(classroom.lowered)):
        note(f"Atención: bajan los puntos automáticos de {lowered}.")
    if alike := len({lead.student.key for lead in leads}):
        note(f"Parecidas a la solución o a otra: {alike}. Mira «{output / reports.COPIES}».")
    if pending := sum(bool(result.pending) for result in everyone):
        note(
            f"Con respuestas por puntuar: {pending}. Léelas en «{output / reports.ANSWERS}», "
            f"escribe los puntos en «{output / manual.FILE}» y repite la orden."
        )
