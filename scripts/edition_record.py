"""El registro de las ediciones que pasaron, que sirve también en un clon sin historia."""

import json
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

Steps = list[tuple[str, str]]  # el nombre y el código de cada uno


def digest(steps: Steps) -> str:
    return sha256(json.dumps(steps).encode()).hexdigest()


def read(path: Path) -> dict[str, str]:
    """De cada capítulo, la huella de lo que ejecutó la última vez que pasó."""
    return json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}


def changed(path: Path, editions: Mapping[str, Steps]) -> list[str]:
    """Los capítulos que hoy ejecutarían algo distinto de lo que pasó."""
    record = read(path)
    return [page for page, steps in editions.items() if record.get(page) != digest(steps)]


def note(path: Path, page: str, steps: Steps, passed: bool) -> None:
    record = read(path)
    if passed:
        record[page] = digest(steps)
    else:
        record.pop(page, None)
    path.write_text(json.dumps(record, indent=2, sort_keys=True) + "\n", encoding="utf-8")
