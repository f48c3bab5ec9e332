"""Lo que una carpeta de notas recuerda de una orden para la siguiente."""

import json
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from birnn.course.grader.marks import records
from birnn.course.grader.running.execution import Limits
from birnn.formats.destinations import write_atomically

FILE = Path(records.FOLDER, "carpeta", "ajustes.json")
DEFAULT_LIMITS = Limits(seconds=20, megabytes=2000)


@dataclass
class Settings:
    source: str | None = None
    decimal_comma: bool = False
    timeout: float = DEFAULT_LIMITS.seconds
    memory: int = DEFAULT_LIMITS.megabytes
    late_penalty: float = 0  # el porcentaje de lo obtenido que resta cada día de retraso
    maximum: float = 0  # lo que vale la tarea
    editions: list[str] = field(default_factory=list)  # las huellas vigentes de su fuente
    members: dict[str, list[dict[str, Any]]] = field(default_factory=dict)  # según Moodle
    workbooks: dict[str, dict[str, dict[str, str]]] = field(default_factory=dict)  # ya leídos
    exported: dict[str, Any] = field(default_factory=dict)  # la última exportación

    @property
    def limits(self) -> Limits:
        """Sin aislamiento solo se califica si se pide cada vez: eso no se recuerda."""
        return Limits(self.timeout, self.memory)


def load(output: Path) -> Settings:
    path = output / FILE
    if not path.exists():
        return _of_first_release(output)
    try:
        return Settings(**json.loads(path.read_bytes()))
    except (ValueError, TypeError) as error:
        raise _damaged(path) from error


def save(settings: Settings, output: Path) -> None:
    (output / FILE).parent.mkdir(parents=True, exist_ok=True)
    write_atomically(output / FILE, json.dumps(asdict(settings)).encode())


def _of_first_release(output: Path) -> Settings:
    """La versión 1.0.0 solo anotaba los límites; la coma decimal se ve en su hoja."""
    settings = Settings()
    limits = output / records.FOLDER / "limites.txt"
    sheet = output / "calificaciones.csv"
    if limits.exists():
        found = re.fullmatch(rb"([1-9]\d*) ([1-9]\d*)\s*", limits.read_bytes())
        if not found:
            raise _damaged(limits)
        settings.timeout = int(found[1])
        settings.memory = int(found[2])
    settings.decimal_comma = sheet.exists() and b"estudiante;" in sheet.read_bytes()[:20]
    return settings


def _damaged(path: Path) -> ValueError:
    return ValueError(f"«{path}» está dañado. Bórralo y califica otra vez con tus opciones.")
