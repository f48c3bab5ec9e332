"""Ejecuta un cuaderno con las pruebas ocultas, y dice cuándo un fallo puede no ser suyo."""

import re
import threading
from collections.abc import Mapping
from dataclasses import dataclass, replace

from birnn.course.grader.assignments import statements
from birnn.course.grader.assignments.notebooks import Cell, titles
from birnn.course.grader.running.execution import Limits, Outcome, execute
from birnn.course.grader.running.merging import Merged

# Errores que dependen del equipo, o de lo que quedó en el núcleo de otra ejecución.
_CIRCUMSTANTIAL = re.compile(
    r"\b(Name|Import|ModuleNotFound|FileNotFound|Permission|OS|URL|Connection)Error\b"
    r"|AttributeError: module"
)


@dataclass
class Run:
    merged: Merged
    outcomes: list[Outcome]

    @property
    def pairs(self) -> list[tuple[Cell, Outcome]]:
        return list(zip(self.merged.cells, self.outcomes, strict=True))

    @property
    def lost(self) -> list[int]:
        return [i for i, (c, o) in enumerate(self.pairs) if c.role == "test" and o.error]

    @property
    def points(self) -> float:
        return sum(c.points for c, o in self.pairs if c.role == "test" and not o.error)


def run(
    merged: Merged, files: Mapping[str, bytes], limits: Limits, stop: threading.Event
) -> Run:
    """Si lo que necesitan las respuestas está en otra celda, repite al final lo que falló."""
    tests = {cell.id: cell.source for cell in merged.assignment.solved if cell.role == "test"}
    sources = [tests.get(c.id, c.source) if c.code else "" for c in merged.cells]

    def outcomes_of(cells: list[str]) -> list[Outcome]:
        return execute([merged.assignment.updated(code) for code in cells], files, limits, stop)

    first = Run(merged, outcomes_of(sources))
    again = [i for i in first.lost if not first.outcomes[i].incidents]
    if again and _own_names(merged) & (_asked(merged) | _needed(merged)):
        stubs = {cell.source for cell in merged.assignment.blank if cell.role == "answer"}
        setup = [
            statements.definitions(c.source) if c.role == "locked" or o.incidents else c.source
            for c, o in first.pairs
            if c.code and c.role != "test" and c.source not in stubs
        ]
        outcomes = outcomes_of(setup + [sources[i] for i in again])
        for i, outcome in zip(again, outcomes[len(setup) :], strict=True):
            if not outcome.error:
                first.outcomes[i] = replace(first.outcomes[i], error="")
    return first


def doubts(run: Run) -> list[str]:
    """Los motivos para que una persona mire los puntos perdidos."""
    merged, names, found = run.merged, titles(run.merged.cells), []
    for i in run.lost:
        if _CIRCUMSTANTIAL.search(run.outcomes[i].error):
            causes = [o.error for c, o in run.pairs[:i] if c.role != "test" and o.error]
            found.append(
                f"«{names[merged.cells[i].id]}» falla por algo que quizá existía donde se "
                f"escribió: {run.outcomes[i].error[:200]}"
                + (f" Antes falló otra celda: {causes[0][:200]}" if causes else "")
            )
            break
    for i, (cell, outcome) in enumerate(run.pairs):
        if cell.role != "locked" or not any(j > i for j in run.lost):
            continue
        accident = bool(outcome.incidents)  # ya tiene su propio estado
        if cell.saved.startswith("✓") and not outcome.output.startswith("✓") and not accident:
            found.append(f"La comprobación de «{names[cell.id]}» pasaba al guardar, y ya no.")
        if cell.id in merged.undone:
            found.append(f"Los cambios hechos en «{names[cell.id]}» no se ejecutaron.")
    stubs = {cell.source for cell in merged.assignment.blank}
    answers = [c.source for c in merged.cells if c.role == "answer" and c.source not in stubs]
    twice = _own_names(merged) & _asked(merged) & set().union(*map(statements.defined, answers))
    if run.lost and twice:
        found.append(f"Otra celda redefine `{min(twice)}`.")
    return found


def faults(run: Run) -> list[str]:
    """Lo que no debería pasar si el cuaderno es la solución de la fuente."""
    names = titles(run.merged.cells)
    return [
        f"«{names[cell.id]}»: {outcome.error or verdict[0]}"
        for cell, outcome in run.pairs
        for verdict in [re.findall(r"(?m)^✗.*", outcome.output)]
        if cell.id and (outcome.error or verdict)
    ]


def _own_names(merged: Merged) -> set[str]:
    own = [cell for cell in merged.cells if cell.code and cell.role == "free"]
    return {name for cell in own for name in statements.defined(cell.source)}


def _asked(merged: Merged) -> set[str]:
    stubs = [cell for cell in merged.assignment.blank if cell.role == "answer"]
    return {name for cell in stubs for name in statements.defined(cell.source)}


def _needed(merged: Merged) -> set[str]:
    answers = [cell for cell in merged.cells if cell.role == "answer"]
    return {name for cell in answers for name in statements.used(cell.source)}
