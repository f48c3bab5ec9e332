"""El resultado de cada estudiante, guardado en cuanto se tiene, en un archivo propio."""

import json
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path

from birnn.course.grader.assignments.catalog import digest
from birnn.course.grader.assignments.notebooks import Cell
from birnn.course.grader.inbox.names import fold
from birnn.course.grader.running.execution import Outcome
from birnn.formats.destinations import write_atomically

FORMAT_VERSION = 3
FOLDER = "registro"
REVIEW = "(revisión)"  # la «pregunta» con que el docente devuelve puntos automáticos
DEDUCTION = "(descuento)"  # y con la que los quita


@dataclass
class Record:
    key: str  # no cambia, aunque después se sepan mejor el nombre o el número
    name: str
    id: str
    assignment: str
    content: str = ""  # la huella de los archivos entregados
    source: str = ""  # la de la fuente con que se calificaron
    conditions: str = ""  # la del paquete y los límites
    superseded: list[str] = field(default_factory=list)  # las de sus entregas anteriores
    file: str = ""
    problems: dict[str, str] = field(default_factory=dict)  # cada estado, con su explicación
    cells: list[Cell] = field(default_factory=list)  # vacía si no hubo nada que calificar
    outcomes: list[Outcome] = field(default_factory=list)  # uno por celda
    written: dict[str, list[Cell]] = field(default_factory=dict)
    strays: list[Cell] = field(default_factory=list)  # lo escrito fuera de las respuestas
    attached: list[Cell] = field(default_factory=list)  # los demás archivos entregados
    doubts: list[str] = field(default_factory=list)  # por qué pudo perder puntos sin culpa
    disputed: float = 0  # los puntos automáticos que ganó con lo que el enunciado prohíbe
    late: int = 0  # días
    late_by: str = ""  # quién lo dice: «docente», «hoja» o, si es el zip o nadie, nada
    replaced: float = 0  # los puntos de la entrega suelta a la que sustituyó la plataforma

    @property
    def label(self) -> str:
        return f"{self.name} ({self.id})" if self.id else self.name

    @property
    def on_canvas(self) -> bool:
        """Canvas da un número que vale para todo el curso, y los nombres en minúsculas."""
        return self.id.isdigit() and bool(re.fullmatch(r"[^\WA-Z]+", self.name))

    @property
    def on_moodle(self) -> bool:
        return self.id.isdigit() and not self.on_canvas

    @property
    def stem(self) -> str:
        """Un nombre de archivo válido en cualquier sistema, y distinto del de los demás."""
        words = re.findall(r"[a-z0-9]+", fold(self.key))
        return "-".join([*words, ""])[:60] + digest(self.key)[:6]

    @property
    def automatic(self) -> float:
        pairs = zip(self.cells, self.outcomes, strict=True)
        return sum(c.points for c, outcome in pairs if c.role == "test" and not outcome.error)

    @property
    def questions(self) -> dict[str, float]:
        """Los puntos de cada pregunta que se puntúa a mano."""
        found = {cell.id: cell.points for cell in self.cells if cell.role == "written"}
        lost = sum(cell.points for cell in self.cells if cell.role == "test") - self.automatic
        if self.doubts and lost > 0:
            found[REVIEW] = lost
        if self.disputed:
            found[DEDUCTION] = self.disputed
        return found


def save(record: Record, output: Path) -> None:
    (output / FOLDER).mkdir(parents=True, exist_ok=True)
    text = json.dumps({"format_version": FORMAT_VERSION, **asdict(record)})
    write_atomically(output / FOLDER / f"{record.stem}.json", text.encode())


def load(output: Path) -> dict[str, Record]:
    records = map(_read, sorted((output / FOLDER).glob("[!.]*.json")))
    return {record.key: record for record in records}


def _read(path: Path) -> Record:
    try:
        data = json.loads(path.read_bytes())
        version = data.pop("format_version")
        if version <= FORMAT_VERSION:
            record = Record(**data)
            if version < 3 and record.late and not record.on_canvas:
                record.late_by = "docente"
            record.cells = [Cell(**cell) for cell in data["cells"]]
            record.outcomes = [Outcome(**outcome) for outcome in data["outcomes"]]
            record.written = {q: [Cell(**c) for c in cs] for q, cs in data["written"].items()}
            record.strays = [Cell(**cell) for cell in data.get("strays", [])]
            record.attached = [Cell(**cell) for cell in data.get("attached", [])]
            return record
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise ValueError(
            f"«{path}» está dañado. Bórralo y califica otra vez esa entrega."
        ) from error
    raise ValueError(f"«{path}» es de una versión más reciente de birnn. Actualiza el paquete.")
