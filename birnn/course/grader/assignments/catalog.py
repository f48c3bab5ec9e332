"""Una tarea: su fuente, en el formato de nbgrader, y la copia que se reparte."""

import copy
import hashlib
import logging
import re
import tomllib
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import nbformat
from nbgrader.nbgraderformat import MetadataValidator
from nbgrader.nbgraderformat.common import SchemaMismatchError
from nbgrader.preprocessors import ClearHiddenTests, ClearMarkScheme, ClearSolutions, LockCells

from birnn.course.grader.assignments.notebooks import Cell, parse
from birnn.course.installer import install_cell
from birnn.formats.destinations import write_atomically

CODE_STUB = "# TU CÓDIGO AQUÍ\nraise NotImplementedError()"
TEXT_STUB = "ESCRIBE AQUÍ TU RESPUESTA"
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
INSTALLER = "instalar-birnn"
EDITIONS = "ediciones.toml"
_DELIMITER = re.compile(r"(BEGIN|END)[ _]+(SOLUTION|HIDDEN[ _]+TESTS?|MARK[ _]+SCHEME)", re.I)
_SILENT = logging.Logger(__name__, logging.CRITICAL)


@dataclass(frozen=True)
class Assignment:
    name: str
    version: str  # cambia con cualquier cosa que el estudiante vea
    solved: list[Cell]
    blank: list[Cell]  # las mismas celdas, tal como se reparten
    handout: str  # el archivo que se reparte
    libraries: list[str] | None  # las que permite, además de la estándar; con None, todas
    earlier: list["Assignment"] = field(default_factory=list)  # sus ediciones anteriores
    rewrites: dict[str, str] = field(default_factory=dict)  # el código de entonces y el de hoy

    def updated(self, code: str) -> str:
        """El código que hace con el paquete de hoy lo que hacía `code` al repartirse."""
        for old, new in self.rewrites.items():
            code = code.replace(old, new)
        return code

    @property
    def digest(self) -> str:
        """Cambia con cualquier cosa de la fuente, también con lo oculto."""
        return digest([(c.id, c.role, c.points, c.source) for c in self.solved])


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:12]


def sources(folder: Path | None = None) -> dict[str, Path]:
    """Las fuentes de `folder` o, sin él, de `coursework`: la de aquí o la del repositorio."""
    places = (
        [folder] if folder else [Path("coursework"), Path(__file__).parents[4] / "coursework"]
    )
    for place in places:
        paths = [p for p in sorted(place.glob("*/*.ipynb")) if p.stem == p.parent.name]
        if paths:
            return {path.stem: path for path in paths}
    raise FileNotFoundError(
        f"No hay tareas en «{places[0]}»: cada una va en NOMBRE/NOMBRE.ipynb. El paquete no "
        "las lleva dentro; indica con --source la carpeta coursework del repositorio."
    )


def load(name: str, folder: Path | None = None) -> Assignment:
    paths = sources(folder)
    if name not in paths:
        raise ValueError(f"No existe la tarea «{name}». Las que hay: {', '.join(paths)}.")
    path = paths[name]
    try:
        data = path.read_bytes()
        if parse(data).assignment:
            raise ValueError("es una copia para estudiantes, no una fuente")
        notebook = nbformat.reads(data.decode("utf-8-sig"), 4)
        current = _build(name, notebook)
        path = path.with_name(EDITIONS)
        editions = tomllib.loads(path.read_text("utf-8-sig")) if path.exists() else {}
        earlier = [_edition(name, notebook, changes) for changes in editions.values()]
    except (ValueError, nbformat.ValidationError) as error:
        raise ValueError(f"«{path}» no sirve como tarea: {error}.") from error
    return replace(current, earlier=earlier)


def release(assignment: Assignment, folder: Path, wheel: str | None = None) -> Path:
    """Escribe la copia, con la celda que instala el paquete. Solo reemplaza otra sin tocar."""
    if wheel and not re.fullmatch(r"https?://\S+/birnn-[^/\s]+\.whl", wheel):
        raise ValueError(
            f"--wheel espera una dirección como https://…/birnn-….whl, y no «{wheel}»."
        )
    path = folder / f"{assignment.name}.ipynb"
    if path.exists() and not _untouched(path):
        raise ValueError(f"«{path}» ya existe y no es una copia en blanco. Elige otra carpeta.")
    notebook = nbformat.reads(assignment.handout, 4)
    folded = {"jupyter": {"source_hidden": True}}
    cell = nbformat.v4.new_code_cell(install_cell(wheel), id=INSTALLER, metadata=folded)
    notebook.cells.insert(0, cell)
    folder.mkdir(parents=True, exist_ok=True)
    write_atomically(path, (nbformat.writes(notebook) + "\n").encode())
    return path


def _build(name: str, notebook: nbformat.NotebookNode) -> Assignment:
    _check(notebook)
    cells = [_bare(cell, number) for number, cell in enumerate(notebook.cells)]
    solved = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    handout = _strip(copy.deepcopy(solved))
    blank = parse(nbformat.writes(handout)).cells
    handout.metadata["birnn"] = {"assignment": name, "version": _version(blank)}
    full = parse(nbformat.writes(solved)).cells
    libraries = notebook.metadata.get("birnn", {}).get("libraries")
    text = nbformat.writes(handout) + "\n"
    return Assignment(name, _version(blank), full, blank, text, libraries)


def _edition(name: str, notebook: nbformat.NotebookNode, changes: dict[str, Any]) -> Assignment:
    """La fuente, con lo que tenían antes las celdas que han cambiado y sin las añadidas."""
    old = copy.deepcopy(notebook)
    cells = []
    for cell in old.cells:
        marks = cell.metadata.get("nbgrader", {})
        before = changes.get(marks.get("grade_id"), {})
        cell.source = before.get("source", cell.source)
        if "id" in before:
            marks["grade_id"] = before["id"]
        if "points" in before:
            marks["points"] = before["points"]
        if not before.get("absent"):
            cells.append(cell)
    old.cells = cells
    return replace(_build(name, old), rewrites=changes.get("rewrite", {}))


def _untouched(path: Path) -> bool:
    with suppress(ValueError):
        old = parse(path.read_bytes())
        return old.version == _version([cell for cell in old.cells if cell.id != INSTALLER])
    return False


def _version(cells: list[Cell]) -> str:
    return digest([(cell.id, cell.source) for cell in cells])


def _check(notebook: nbformat.NotebookNode) -> None:
    """Un delimitador mal escrito dejaría a la vista lo que debía ocultar."""
    seen = set()
    for number, cell in enumerate(notebook.cells, 1):
        marks = cell.metadata.get("nbgrader", {})
        try:
            MetadataValidator().validate_cell(cell)
        except (nbformat.ValidationError, SchemaMismatchError) as error:
            cause = str(error).partition("\n")[0]
            raise ValueError(f"nbgrader rechaza la celda {number} ({cause})") from error
        name = marks.get("grade_id", number)
        if name in seen:
            raise ValueError(f"el grade_id «{name}» está repetido")
        seen.add(name)
        found = [match[0] for match in _DELIMITER.finditer(cell.source)]
        regions = [text.removeprefix("BEGIN ") for text in found[::2]]
        allowed = {"SOLUTION": marks.get("solution"), "HIDDEN TESTS": marks.get("grade")}
        paired = [f"{side} {region}" for region in regions for side in ("BEGIN", "END")]
        if not all(allowed.get(region, region == "MARK SCHEME") for region in regions):
            raise ValueError(f"la celda {number} no es del tipo que piden sus delimitadores")
        if found != paired:
            raise ValueError(f"los BEGIN y END de la celda {number} no van por parejas")


def _bare(cell: nbformat.NotebookNode, number: int) -> nbformat.NotebookNode:
    """Sin salidas ni más metadatos que los de nbgrader. El id repite el grade_id, si puede."""
    marks = cell.metadata.get("nbgrader")
    bare = getattr(nbformat.v4, f"new_{cell.cell_type}_cell")(cell.source)
    bare.id = cell.get("id", f"celda-{number}")
    if marks:
        bare.metadata.nbgrader = {key: marks[key] for key in marks if key != "checksum"}
        if re.fullmatch(r"[A-Za-z0-9_-]{1,64}", marks.get("grade_id", "")):
            bare.id = marks["grade_id"]
    if cell.get("attachments"):
        bare.attachments = cell.attachments
    return bare


def _strip(notebook: nbformat.NotebookNode) -> nbformat.NotebookNode:
    for step in (
        LockCells(log=_SILENT),
        ClearMarkScheme(log=_SILENT, enforce_metadata=False, check_attachment_leakage=False),
        ClearSolutions(log=_SILENT, code_stub={"python": CODE_STUB}, text_stub=TEXT_STUB),
        ClearHiddenTests(log=_SILENT),
    ):
        notebook, _ = step.preprocess(notebook, {})
    for cell in notebook.cells:
        for name in list(cell.get("attachments", {})):
            if f"attachment:{name}" not in cell.source:
                del cell.attachments[name]
    return notebook
