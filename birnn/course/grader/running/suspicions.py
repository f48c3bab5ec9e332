"""Lo que debe mirar una persona: puntos perdidos sin culpa, o ganados con lo prohibido."""

import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import takewhile

from birnn.course.grader.assignments import dependencies, statements
from birnn.course.grader.assignments.notebooks import titles
from birnn.course.grader.running.runner import Run, asked_names, own_names

# Errores de quien sale de su carpeta o busca la red.
_BLOCKED = re.compile(r"\b((Permission|URL|Connection)Error|gaierror)\b|\[Errno (1|13|38)\]")
# Errores que dependen del equipo, o de lo que quedó en el núcleo de otra ejecución.
_CIRCUMSTANTIAL = re.compile(
    r"\b(Name|Import|ModuleNotFound|FileNotFound|OS)Error\b|AttributeError: module|"
    + _BLOCKED.pattern
)
# Con esto, una respuesta puede tropezar con el aislamiento sin que su error lo diga.
_OUTWARD = re.compile(
    r"(builtins\.open|os\.(environ|getenv|getlogin|listdir|scandir|walk|open|popen|system)"
    r"|pathlib|glob|shutil|shelve|sqlite3|getpass|subprocess|multiprocessing|concurrent"
    r"|socket|http|urllib|requests)\b"
)
_DISGUISES = re.compile(r"(builtins\.__import__|importlib)\b")


@dataclass(frozen=True)
class Exercise:
    """Una respuesta de código, y cómo le fue en las pruebas que la siguen."""

    title: str
    uses: set[str]
    won: float
    lost: float


def exercises(run: Run, files: Mapping[str, bytes]) -> list[Exercise]:
    blank = run.merged.assignment.blank
    names = titles(run.merged.assignment.blank)
    found = []
    failed = {run.merged.cells[i].id for i in run.lost}
    for i, cell in enumerate(blank):
        if cell.role == "answer" and cell.code:
            following = takewhile(lambda other: other.role != "answer", blank[i + 1 :])
            tests = [other for other in following if other.role == "test"]
            uses = dependencies.of(statements.defined(cell.source), run.merged.cells, files)
            won = sum(test.points for test in tests if test.id not in failed)
            lost = sum(test.points for test in tests if test.id in failed)
            found.append(Exercise(names[cell.id], uses, won, lost))
    return found


def forbidden(run: Run, done: list[Exercise]) -> dict[str, float]:
    """Por cada ejercicio resuelto con una biblioteca no permitida, el aviso y sus puntos."""
    libraries = run.merged.assignment.libraries
    found = {}
    if libraries is None:
        return {}
    allowed = {*libraries, *sys.stdlib_module_names}
    for exercise in done:
        banned = [
            origin
            for origin in sorted(exercise.uses)
            if origin.partition(".")[0] not in allowed or _DISGUISES.match(origin)
            if not re.search(r"\.(BOS|EOS|UNK)$", origin)  # son números, y no hacen el trabajo
        ]
        if banned and exercise.won:
            shown = ", ".join(f"`{origin:.80}`" for origin in banned[:5])
            found[f"«{exercise.title}» usa {shown}, que el enunciado no permite."] = (
                exercise.won
            )
    return found


def blocked(run: Run) -> str:
    """El primer error de una celda que quiso salir de su carpeta, si lo hay."""
    return next((o.error[:200] for o in run.outcomes if _BLOCKED.search(o.error)), "")


def doubts(run: Run, done: list[Exercise]) -> list[str]:
    """Los motivos para que una persona mire los puntos perdidos."""
    if not run.lost:
        return []
    found = _circumstances(run) + _given_cells(run)
    if not found and (error := blocked(run)):
        found.append(f"Una celda no pudo salir de su carpeta o usar la red: {error}")
    for exercise in done:
        outward = sorted(filter(_OUTWARD.match, exercise.uses))
        if outward and exercise.lost and not found:
            found.append(
                f"«{exercise.title}» usa `{outward[0]}`, y al calificar no hay red, ni más "
                "archivos que los entregados, ni las variables de su equipo."
            )
    merged = run.merged
    stubs = {cell.source for cell in merged.assignment.blank}
    answers = [c.source for c in merged.cells if c.role == "answer" and c.source not in stubs]
    answered = {name for source in answers for name in statements.defined(source)}
    if twice := own_names(merged) & asked_names(merged) & answered:
        found.append(f"Otra celda redefine `{min(twice)}`.")
    return found


def _circumstances(run: Run) -> list[str]:
    """La primera prueba que falla por algo que en otro equipo podía funcionar."""
    names = titles(run.merged.cells)
    for i in run.lost:
        if _CIRCUMSTANTIAL.search(run.outcomes[i].error):
            doubt = (
                f"«{names[run.merged.cells[i].id]}» falla por algo que quizá existía donde se "
                f"escribió: {run.outcomes[i].error[:200]}"
            )
            if causes := [o.error for c, o in run.pairs[:i] if c.role != "test" and o.error]:
                doubt += f" Antes falló otra celda: {causes[0][:200]}"
            return [doubt]
    return []


def _given_cells(run: Run) -> list[str]:
    """Las celdas dadas, anteriores a una prueba fallida, que no hacen lo que él vio."""
    names = titles(run.merged.cells)
    found = []
    for cell, outcome in run.pairs[: run.lost[-1]]:
        if cell.role != "locked":
            continue
        accident = bool(outcome.incidents)  # ya tiene su propio estado
        if cell.saved.startswith("✓") and not outcome.output.startswith("✓") and not accident:
            found.append(f"La comprobación de «{names[cell.id]}» pasaba al guardar, y ya no.")
        if cell.id in run.merged.undone:
            found.append(f"Los cambios hechos en «{names[cell.id]}» no se ejecutaron.")
    return found
