"""Junta las respuestas de una entrega con los enunciados y las pruebas de la fuente."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace

from birnn.course.grader.assignments import statements
from birnn.course.grader.assignments.catalog import TEXT_STUB, Assignment
from birnn.course.grader.assignments.notebooks import Cell, Notebook, titles


@dataclass
class Merged:
    """El cuaderno que se califica. Sus pruebas son las repartidas, sin la parte oculta."""

    assignment: Assignment  # la edición de la que es copia
    version: str
    belongs: bool  # ¿es un cuaderno de esta tarea?
    cells: list[Cell] = field(default_factory=list)
    written: dict[str, list[Cell]] = field(default_factory=dict)  # por pregunta; [] en blanco
    strays: list[Cell] = field(default_factory=list)  # otras celdas que podrían responderlas
    altered: list[str] = field(default_factory=list)  # las borradas, duplicadas o editadas
    undone: list[str] = field(default_factory=list)  # las dadas cuyos cambios no se ejecutan
    answered: int = 0


def merge(assignment: Assignment, notebook: Notebook) -> Merged:
    """Manda el orden de la fuente; cada celda añadida sigue a la que tenía encima."""
    assignment = _edition(assignment, notebook)
    copies, added = _match(assignment, notebook)
    merged = Merged(assignment, notebook.version, _belongs(assignment, notebook, copies))
    names = titles(assignment.blank)
    for i, (blank, solved) in enumerate(zip(assignment.blank, assignment.solved, strict=True)):
        changed = [cell for cell in copies[i] if _differs(cell, blank)]
        protected = blank.role in ("test", "locked")
        updated = replace(blank, source=assignment.updated(blank.source))
        edited = [
            c for c in changed if protected and _differs(c, solved) and _differs(c, updated)
        ]
        if blank.role != "free" and (len(copies[i]) != 1 or edited):
            what = {0: "borrada", 1: "editada"}.get(len(copies[i]), "duplicada")
            merged.altered.append(f"«{names[blank.id]}» ({what})")
        if protected:
            first = copies[i][0] if copies[i] else blank
            given = replace(blank, saved=first.saved, images=first.images | blank.images)
            own = [new for cell in edited for new in _additions(cell, solved, merged)]
            kept = [*own, given] if blank.role == "test" else [given, *own]
        else:
            kept = [_adopt(cell, blank) for cell in changed or copies[i][:1]]
        if blank.role == "written":
            kept = kept or [blank]
            near = added[i] + ([] if changed else added[i - 1])
            own = kept if changed else []
            merged.written[blank.id] = own + [cell for cell in near if not cell.code]
            merged.strays += [cell for cell in near if cell.code]
        if not protected and (changed or merged.written.get(blank.id)):
            merged.answered += 1
        merged.cells += kept + added[i]
    merged.cells[:0] = added[-1]
    placed = merged.strays + [cell for cells in merged.written.values() for cell in cells]
    merged.strays += [c for c in merged.cells if not c.id and c not in placed and _is_prose(c)]
    return merged


def _edition(assignment: Assignment, notebook: Notebook) -> Assignment:
    """La edición cuya marca lleva el cuaderno o, si la perdió, la que más se le parece."""
    texts = {cell.source.strip() for cell in notebook.cells}
    return max(
        [assignment, *assignment.earlier],
        key=lambda edition: (
            edition.version == notebook.version,
            sum(cell.source.strip() in texts for cell in edition.blank),
        ),
    )


def _match(
    assignment: Assignment, notebook: Notebook
) -> tuple[dict[int, list[Cell]], dict[int, list[Cell]]]:
    """Por posición en la fuente, las copias de esa celda y las añadidas detrás de ella."""
    by_id = {cell.id: i for i, cell in enumerate(assignment.blank)}
    counts = Counter(cell.source.strip() for cell in assignment.blank)
    by_text = {  # para los editores que pierden los metadatos
        cell.source.strip(): i
        for i, cell in enumerate(assignment.blank)
        if counts[cell.source.strip()] == 1
    }
    copies = defaultdict(list)
    added = defaultdict(list)
    last = -1
    for cell in notebook.cells:
        i = by_id.get(cell.id, by_text.get(cell.source.strip()))
        if i is not None:
            copies[i].append(cell)
            last = i
        elif cell.role not in ("test", "locked") and cell.source.strip() not in ("", TEXT_STUB):
            added[last].append(replace(cell, id="", role="free", points=0))
    return copies, added


def _additions(cell: Cell, original: Cell, merged: Merged) -> list[Cell]:
    """Lo que el estudiante escribió dentro de una celda dada, como si fuera una celda suya."""
    if original.code:
        source = [c for c in merged.assignment.solved if c.code and c.role != "test"]
        reserved = {name for c in source for name in statements.defined(c.source)}
        text, undone = statements.additions(cell.source, original.source, reserved)
        if undone and original.role == "locked":
            merged.undone.append(original.id)
    else:
        known = set(map(str.strip, original.source.splitlines()))
        text = "\n".join(line for line in cell.source.splitlines() if line.strip() not in known)
    images = {} if original.code else cell.images
    return [Cell("", original.code, text, images=images)] if text.strip() else []


def _is_prose(cell: Cell) -> bool:
    """Una celda de texto, o una de código que no hace nada: comentarios, o español."""
    body = cell.source.lstrip()
    return not cell.code or not statements.parse(body) or body.startswith(('"""', "'''"))


def _belongs(assignment: Assignment, notebook: Notebook, copies: dict[int, list[Cell]]) -> bool:
    answers = [i for i, c in enumerate(assignment.blank) if c.role in ("answer", "written")]
    if notebook.assignment not in ("", assignment.name):  # puede que se renombrara la fuente
        return bool(answers) and all(i in copies for i in answers)
    found = [i in copies for i, cell in enumerate(assignment.blank) if cell.role != "test"]
    return bool(notebook.assignment) or 5 * sum(found) >= 2 * len(found)


def _differs(cell: Cell, original: Cell) -> bool:
    if cell.role == "written" and not cell.source.strip():
        return False
    return cell.source.split() != original.source.split()


def _adopt(cell: Cell, blank: Cell) -> Cell:
    """El texto es del estudiante; el tipo de celda y sus puntos, de la fuente."""
    return replace(cell, id=blank.id, code=blank.code, role=blank.role, points=blank.points)
