"""Un cuaderno reducido a lo que importa para calificarlo."""

import json
import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

IMAGES = ("image/png", "image/jpeg", "image/gif", "image/webp")
MAX_SAVED = 10_000


@dataclass
class Cell:
    """Una celda.

    `role` es `answer` (una respuesta sin puntos propios), `written` (se puntúa a mano), `test`
    (se puntúa sola), `locked` (no se edita) o `free` (cualquier otra).
    """

    id: str
    code: bool
    source: str
    role: str = "free"
    points: float = 0
    images: dict[str, str] = field(default_factory=dict)  # por nombre, como direcciones data:
    saved: str = ""  # el texto de las salidas que traía guardadas


@dataclass
class Notebook:
    """Las celdas, y la tarea y la versión con que se repartió, si las conserva."""

    cells: list[Cell]
    assignment: str = ""
    version: str = ""


def is_notebook(path: str) -> bool:
    return bool(re.search(r"\.ipynb(\.json|\.txt)?$", path, re.I))


def looks_like_notebook(data: bytes) -> bool:
    """Aunque esté cortado, y sea cual sea su nombre."""
    return bool(re.match(rb"(\xef\xbb\xbf)?\s*\{", data)) and b'"cell_type"' in data


def titles(cells: list[Cell]) -> dict[str, str]:
    """Por id, cómo nombrar cada celda ante quien nunca ha visto los id."""
    found: dict[str, str] = {}
    section = ""
    lead = ""
    counts = Counter[str]()
    for cell in (cell for cell in cells if cell.id and cell.id not in found):
        if cell.role == "locked" and not cell.code:
            section = [section, *re.findall(r"(?m)^##+ (.+?)(?: \(\d.*)?$", cell.source)][-1]
            lead = ["", *re.findall(r"(?m)^\*\*(\w+) \(\d+ puntos", cell.source)][-1].lower()
        counts[cell.role] += 1
        kinds = {"test": "prueba", "written": "pregunta", "answer": "respuesta"}
        detail = f"{kinds.get(cell.role, 'celda')} {counts[cell.role]}"
        if cell.role == "test" and (aim := re.match(r"#.*?: (.+?)\.?$", cell.source, re.M)):
            detail = aim[1]
        elif section and cell.role != "test":
            detail = {"written": lead, "answer": ""}.get(cell.role, "celda dada")
        found[cell.id] = ": ".join(filter(None, (section, detail)))
    return {name: title[0].upper() + title[1:] for name, title in found.items()}


def parse(data: bytes | str) -> Notebook:
    """No exige el esquema de Jupyter, que muchos editores incumplen en algún detalle."""
    try:
        content = json.loads(data)
        stamp = content.get("metadata", {}).get("birnn", {})
        cells = [_cell(cell) for cell in content["cells"]]
        return Notebook(cells, _text(stamp.get("assignment")), _text(stamp.get("version")))
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise ValueError("no es un cuaderno de Jupyter, o está dañado") from error


def _cell(raw: dict[str, Any]) -> Cell:
    metadata = raw.get("metadata") or {}
    marks = metadata.get("nbgrader") or {}
    name = marks.get("grade_id") or raw.get("id") or metadata.get("id")
    cell = Cell(_text(name), raw["cell_type"] == "code", _text(raw["source"]), _role(marks))
    if cell.role in ("test", "written"):
        cell.points = float(marks.get("points") or 0)
    bundles = dict(raw.get("attachments") or {})
    for number, output in enumerate(raw.get("outputs") or []):
        data = bundles[f"salida {number}"] = output.get("data", {})
        if not any(kind in data for kind in IMAGES):
            text = _text(output.get("text") or data.get("text/plain"))
            cell.saved += text[: MAX_SAVED - len(cell.saved)]
    for label, bundle in bundles.items():
        for kind in filter(bundle.__contains__, IMAGES):
            cell.images[_text(label)] = f"data:{kind};base64,{_text(bundle[kind]).strip()}"
    return cell


def _role(marks: dict[str, Any]) -> str:
    if marks.get("task") or (marks.get("solution") and marks.get("grade")):
        return "written"
    roles = {"solution": "answer", "grade": "test", "locked": "locked"}
    return next((role for flag, role in roles.items() if marks.get(flag)), "free")


def _text(value: Any) -> str:
    """Jupyter guarda un texto entero o como lista de líneas."""
    return "".join(value or "").replace("\r\n", "\n").encode(errors="replace").decode()
