"""Ejecuta un cuaderno con las pruebas ocultas."""

import re
import threading
from collections.abc import Mapping
from dataclasses import dataclass, replace

from birnn.course.grader.assignments import statements
from birnn.course.grader.assignments.notebooks import Cell, titles
from birnn.course.grader.running.execution import Limits, Outcome, execute
from birnn.course.grader.running.merging import Merged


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
    if again and own_names(merged) & (asked_names(merged) | _needed(merged)):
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


def faults(run: Run) -> list[str]:
    """Lo que no debería pasar si el cuaderno es la solución de la fuente."""
    names = titles(run.merged.cells)
    return [
        f"«{names[cell.id]}»: {outcome.error or verdict[0]}"
        for cell, outcome in run.pairs
        for verdict in [re.findall(r"(?m)^✗.*", outcome.output)]
        if cell.id and (outcome.error or verdict)
    ]


def own_names(merged: Merged) -> set[str]:
    """Los que define el estudiante en las celdas que añadió."""
    own = [cell for cell in merged.cells if cell.code and cell.role == "free"]
    return {name for cell in own for name in statements.defined(cell.source)}


def asked_names(merged: Merged) -> set[str]:
    """Los de las funciones que pide la tarea."""
    stubs = [cell for cell in merged.assignment.blank if cell.role == "answer"]
    return {name for cell in stubs for name in statements.defined(cell.source)}


def _needed(merged: Merged) -> set[str]:
    answers = [cell for cell in merged.cells if cell.role == "answer"]
    return {name for cell in answers for name in statements.used(cell.source)}
