"""`birnn course release`: las copias para estudiantes."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from birnn.course.grader.assignments import catalog
from birnn.course.grader.assignments.catalog import Assignment
from birnn.course.grader.marks.settings import DEFAULT_LIMITS
from birnn.course.grader.running import confinement, selftest


def release(
    names: Sequence[str],
    output: Path,
    note: Callable[[str], None],
    source: Path | None = None,
    wheel: str | None = None,
    check: bool | None = None,
) -> list[Path]:
    """No escribe ninguna copia hasta que todas las tareas se leen y pasan su ensayo."""
    chosen = dict.fromkeys(names or catalog.sources(source))
    tasks = [catalog.load(name, source) for name in chosen]
    if check or (check is None and source):
        for task in tasks:
            note(_rehearse(task))
    paths = [catalog.release(task, output, wheel) for task in tasks]
    if not wheel:
        note(
            "Reparte también el .whl del paquete. Si está en la web, "
            "indica su dirección con --wheel y los cuadernos lo instalarán solos."
        )
    return paths


def _rehearse(task: Assignment) -> str:
    """El código es del docente: se aísla si se puede, pero solo para ensayar eso también."""
    limits = replace(DEFAULT_LIMITS, sandbox=not confinement.obstacle())
    if faults := selftest.faults(task, limits):
        more = f" Y {len(faults) - 3} más." if len(faults) > 3 else ""
        raise ValueError(f"«{task.name}» no pasa el ensayo. {' '.join(faults[:3])}{more}")
    return (
        f"«{task.name}» pasa el ensayo: la solución obtiene todos los puntos automáticos, "
        f"y la copia en blanco, ninguno.{selftest.exposure(task, limits)}"
    )
