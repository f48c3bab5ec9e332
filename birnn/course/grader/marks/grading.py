"""Califica una entrega: elige su cuaderno, lo ejecuta y anota lo que haya pasado."""

import re
import threading
from collections.abc import Mapping
from contextlib import suppress

from birnn.course.grader.assignments.catalog import Assignment
from birnn.course.grader.assignments.notebooks import (
    is_notebook,
    looks_like_notebook,
    parse,
    titles,
)
from birnn.course.grader.inbox import naming
from birnn.course.grader.inbox.names import DRAFT, FINAL, words
from birnn.course.grader.marks.records import Record
from birnn.course.grader.running import runner, suspicions
from birnn.course.grader.running.execution import Limits, Outcome
from birnn.course.grader.running.merging import Merged, merge
from birnn.course.grader.running.runner import Run

MAX_NOTEBOOKS = 3  # los que se ejecutan de una misma entrega
INCIDENTS = {
    "timeout": "tiempo agotado",
    "memory": "memoria agotada",
    "crash": "núcleo muerto",
    "output": "salida excesiva",
    "input": "usa input()",
}


def grade(
    record: Record,
    assignment: Assignment,
    files: Mapping[str, bytes],
    limits: Limits,
    stop: threading.Event,
) -> None:
    """Rellena `record`, que se queda sin celdas si no hay un cuaderno de esta tarea."""
    candidates = _candidates(record, assignment, files)
    runs: dict[str, Run] = {}
    order = sorted(candidates, key=lambda path: _rank(path, candidates[path]), reverse=True)
    for path in order[:MAX_NOTEBOOKS]:
        merged = candidates[path]
        if not runs or merged.answered and all(merged != run.merged for run in runs.values()):
            runs[path] = runner.run(merged, _beside(path, files), limits, stop)
    if not runs:
        return
    record.file = max(runs, key=lambda path: _rank(path, runs[path].merged, runs[path].points))
    chosen = runs.pop(record.file)
    if others := [path for path in order if path != record.file]:
        record.problems["varios cuadernos"] = (
            f"Se calificó «{record.file}», y no {_list(others)}."
        )
    _describe(record, chosen)
    _suspect(record, chosen, _beside(record.file, files))
    for path, other in runs.items():
        if other.points > chosen.points:
            record.doubts.append(f"«{path}» obtiene {other.points:g} puntos automáticos.")
        for question, cells in other.merged.written.items():
            record.strays += cells if cells != record.written.get(question) else []


def _beside(notebook: str, files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Los archivos de la carpeta de un cuaderno, con su ruta desde ella."""
    folder = notebook[: notebook.rfind("/") + 1]
    return {p.removeprefix(folder): data for p, data in files.items() if p.startswith(folder)}


def _rank(path: str, merged: Merged, points: float = 0) -> tuple[object, ...]:
    """Gana el que no se llama borrador; luego, el más completo, el mejor y el más reciente."""
    said = set(words(path))
    numbers = [int(number) for number in re.findall(r"\d{1,9}", path)]
    text = sum(len(cell.source) for cells in merged.written.values() for cell in cells)
    named = not said & DRAFT, merged.answered, bool(said & FINAL)
    return merged.answered > 0, naming.attempt(path), named, points, numbers, text, path


def _candidates(
    record: Record, assignment: Assignment, files: Mapping[str, bytes]
) -> dict[str, Merged]:
    """Los cuadernos de esta tarea, sin los de los intentos ya sustituidos."""
    names = [path for path in files if is_notebook(path) or looks_like_notebook(files[path])]
    notebooks = {}
    for path in names:
        with suppress(ValueError):
            notebooks[path] = parse(files[path])
    merged = {path: merge(assignment, notebook) for path, notebook in notebooks.items()}
    own = [path for path in merged if merged[path].belongs]
    latest = max((naming.attempt(p) for p in own if merged[p].answered), default=0)
    current = [path for path in names if naming.attempt(path) >= latest]
    if damaged := [path for path in current if path not in notebooks]:
        record.problems["archivo dañado"] = (
            f"No se puede abrir como cuaderno: {_list(damaged)}."
        )
    if notebooks and not own:
        record.file, notebook = next(iter(notebooks.items()))
        what = (
            f"la tarea «{notebook.assignment:.60}»" if notebook.assignment else "otro cuaderno"
        )
        record.problems["otra tarea"] = f"«{record.file}» es {what}, no «{assignment.name}»."
    elif not own and not record.problems:
        found = f"Solo hay {_list(list(files))}." if files else "La entrega está vacía."
        record.problems["sin cuaderno"] = f"Falta el archivo .ipynb. {found}"
    return {path: merged[path] for path in own if path in current}


def _describe(record: Record, run: Run) -> None:
    merged = run.merged
    source = run.merged.assignment
    if merged.version not in ("", source.version):
        record.problems["otra versión"] = (
            "Es la copia de otra versión de la tarea; se calificó con las pruebas actuales."
        )
    elif merged.altered:
        listed = ", ".join(merged.altered[:8]) + ("…" if merged.altered[8:] else ".")
        record.problems["celdas alteradas"] = (
            f"Se usaron los enunciados y las pruebas originales. Celdas alteradas: {listed}"
        )
    names = titles(merged.cells)
    for kind, state in INCIDENTS.items():
        where = [names.get(c.id, "celda añadida") for c, o in run.pairs if kind in o.incidents]
        if where:
            record.problems[state] = f"{state.capitalize()} en {_list(where)}."
    solution = [cell.source for cell in source.solved if cell.role == "answer"]
    answers = [cell.source for cell in merged.cells if cell.role == "answer"]
    if answers == solution and (faults := runner.faults(run)):
        record.problems["tarea defectuosa"] = f"Con la solución de la fuente, {faults[0]}"
    record.cells = merged.cells
    record.written = merged.written
    record.strays = merged.strays
    record.source = source.digest
    # Lo que imprime una prueba revelaría los datos ocultos.
    record.outcomes = [Outcome(o.error) if c.role == "test" else o for c, o in run.pairs]


def _suspect(record: Record, run: Run, files: Mapping[str, bytes]) -> None:
    exercises = suspicions.exercises(run, files)
    record.doubts = suspicions.doubts(run, exercises)
    if not record.doubts and (error := suspicions.blocked(run)):
        record.problems["por revisar"] = (
            f"Una celda no pudo salir de su carpeta o usar la red, y eso no le resta: {error}"
        )
    if forbidden := suspicions.forbidden(run, exercises):
        record.problems["usa lo prohibido"] = " ".join(forbidden)
        record.disputed = sum(forbidden.values())


def _list(names: list[str]) -> str:
    more = f" y {len(names) - 5} más" if len(names) > 5 else ""
    return ", ".join(f"«{name}»" for name in names[:5]) + more
