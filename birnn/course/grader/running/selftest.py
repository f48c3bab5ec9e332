"""Ensaya una tarea antes de repartirla, con el mismo calificador que tendrán las entregas."""

import threading
from contextlib import suppress
from dataclasses import replace

from birnn.course.grader.assignments import catalog, statements
from birnn.course.grader.assignments.catalog import Assignment
from birnn.course.grader.assignments.notebooks import Cell, Notebook, titles
from birnn.course.grader.running import runner, suspicions
from birnn.course.grader.running.execution import Limits
from birnn.course.grader.running.merging import merge


def faults(assignment: Assignment, limits: Limits) -> list[str]:
    """Lo que perjudicaría a quien la resuelva bien, o regalaría puntos a quien no."""
    names = titles(assignment.blank)
    solved, blank = (_run(assignment, c, limits) for c in (assignment.solved, assignment.blank))
    found = [f"Con la solución, {fault}" for fault in runner.faults(solved)]
    for fault in suspicions.forbidden(solved, suspicions.exercises(solved, {})):
        found.append(f"En la solución, {fault} Añádelo a `libraries`, en los metadatos.")
    for cell, outcome in solved.pairs:
        if cell.role == "locked" and outcome.output.startswith("Pendiente"):
            found.append(f"Con la solución, «{names[cell.id]}» sigue pendiente.")
    for cell, outcome in blank.pairs:
        if cell.role == "test" and cell.points and not outcome.error:
            found.append(f"La copia en blanco pasa «{names[cell.id]}».")
    private = _defined(assignment.solved, "answer") - _defined(assignment.blank, "")
    for cell in assignment.solved:
        if cell.code and cell.role in ("test", "locked"):
            for name in (
                statements.used(cell.source) - statements.defined(cell.source) & private
            ):
                found.append(f"«{names[cell.id]}» usa `{name}`, que solo está en la solución.")
    return found


def exposure(assignment: Assignment, limits: Limits) -> str:
    """Si es una variante de una tarea pública, cuánto vale en ella la solución pública."""
    with suppress(OSError, ValueError):
        public = catalog.load(assignment.name)
        if public.digest != assignment.digest:
            answers = {cell.id: cell for cell in public.solved if cell.role == "answer"}
            run = _run(assignment, [answers.get(c.id, c) for c in assignment.blank], limits)
            total = sum(cell.points for cell in assignment.solved if cell.role == "test")
            return f" La solución pública obtiene {run.points:g} de {total:g}."
    return ""


def _run(assignment: Assignment, cells: list[Cell], limits: Limits) -> runner.Run:
    merged = merge(replace(assignment, earlier=[]), Notebook(cells))
    return runner.run(merged, {}, limits, threading.Event())


def _defined(cells: list[Cell], role: str) -> set[str]:
    chosen = [cell for cell in cells if cell.code and role in ("", cell.role)]
    return {name for cell in chosen for name in statements.defined(cell.source)}
