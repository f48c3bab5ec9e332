# mypy: allow-untyped-calls
"""Lo que se descarga: los cuadernos, el paquete y un zip con todo."""

import zipfile
from pathlib import Path

import nbformat
from hatchling.builders.wheel import WheelBuilder

from edition.notebook import edition
from edition.project import FOLDER, Project

ARCHIVE = f"{FOLDER}.zip"
SETTINGS = "scripts/jupyterlab/overrides.json"
JUPYTER = ["jupyterlab>=4.2", "jupyterlab-language-pack-es-ES"]


def wheel_name(root: Path) -> str:
    return f"{WheelBuilder(str(root)).artifact_project_id}-py3-none-any.whl"


def build_wheel(root: Path, folder: Path) -> Path:
    """Empaqueta birnn en `folder`, sin red."""
    (wheel,) = WheelBuilder(str(root)).build(directory=str(folder), versions=["standard"])
    return Path(wheel)


def notebooks(project: Project, wheel: str, alone: bool = False) -> dict[str, bytes]:
    """El nombre y el contenido de cada cuaderno. Con `alone`, los que se descargan sueltos."""
    files = {}
    for page in project.chapters if alone else project.notebooks:
        text = nbformat.writes(edition(project, page, wheel, alone))
        files[f"{page}.ipynb"] = f"{text}\n".encode()
    return files


def write_archive(root: Path, files: dict[str, bytes], wheel: Path, target: Path) -> None:
    """Una carpeta que basta para trabajar, sin git ni make."""
    contents = files | {
        wheel.name: wheel.read_bytes(),
        "requirements.txt": "\n".join([f"./{wheel.name}", *JUPYTER, ""]).encode(),
        "ajustes/overrides.json": (root / SETTINGS).read_bytes(),
    }
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            archive.writestr(f"{FOLDER}/{name}", content)
