# mypy: allow-untyped-calls
"""Ejecuta la edición del lector de cada capítulo: `python scripts/run_editions.py [CUADERNO…]`.

Cada una corre en una carpeta vacía, con un Python que solo tiene el paquete recién construido,
sus dependencias y el núcleo de Jupyter. Cada celda se ejecuta dos veces seguidas, y al final,
igual, el código de las soluciones. No usa la red. Las que pasan quedan anotadas en
scripts/editions.json, que se guarda en el repositorio.
"""

import argparse
import json
import os
import subprocess
import sys
import sysconfig
import time
import tomllib
import venv
from concurrent.futures import ThreadPoolExecutor, as_completed
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import edition_record
from edition_record import Steps
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook
from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "book" / "_ext"))

from edition import bundle  # noqa: E402
from edition.notebook import edition  # noqa: E402
from edition.project import Address, Project  # noqa: E402

from birnn.course.installer import install_cell  # noqa: E402

CELL_TIMEOUT = 600  # segundos
KERNEL = "lector"
RECORD = ROOT / "scripts" / "editions.json"
FROM_WHEEL = """import sys, birnn
assert birnn.__file__.startswith(sys.prefix), f"birnn viene de {birnn.__file__}"
"""


def with_dependencies(requirements: list[str]) -> set[str]:
    """Los nombres de esos paquetes y de todo lo que necesitan."""
    pending, seen = [Requirement(each) for each in requirements], set()
    while pending:
        wanted = pending.pop()
        for extra in {"", *wanted.extras}:
            if (wanted.name, extra) not in seen:
                seen.add((wanted.name, extra))
                needs = map(Requirement, distribution(wanted.name).requires or [])
                pending += [
                    n for n in needs if not n.marker or n.marker.evaluate({"extra": extra})
                ]
    return {name for name, _ in seen}


def bare_python(folder: Path) -> Path:
    """Un entorno sin birnn, con enlaces a las dependencias que ya están instaladas en este."""
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(folder)}))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for name in with_dependencies([*project["dependencies"], "ipykernel", "pip"]):
        installed = distribution(name)
        for top in {file.parts[0] for file in installed.files or []} - {"..", "__pycache__"}:
            if not (packages / top).exists():
                (packages / top).symlink_to(str(installed.locate_file(top)))
    return folder / "bin" / "python"


def prepare_kernel(scratch: Path) -> None:
    """Crea el núcleo del lector, con birnn instalado por la primera celda."""
    python, spec = bare_python(scratch / "entorno"), scratch / "kernels" / KERNEL
    os.environ.pop("PYTHONPATH", None)
    os.environ.update(JUPYTER_PATH=str(scratch), PIP_NO_INDEX="1")
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
    bundle.build_wheel(ROOT, scratch)
    subprocess.run([python, "-c", install_cell()], cwd=scratch, check=True)
    argv = [str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    spec.mkdir(parents=True)
    (spec / "kernel.json").write_text(json.dumps({"argv": argv, "display_name": KERNEL}))


def code(notebook: NotebookNode) -> list[str]:
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


def twice(chapter: NotebookNode, reader: NotebookNode) -> Steps:
    """El nombre y el código de cada paso: las celdas del lector y luego las soluciones."""
    shown = code(reader)
    steps = [(f"la celda {n}", source) for n, source in enumerate(shown, start=1)]
    steps += [("una solución", source) for source in code(chapter) if source not in shown]
    return [
        (f"{name}{again}", source) for name, source in steps for again in ("", " al repetirla")
    ]


def run(steps: Steps, folder: str, kernel: str = KERNEL) -> str | None:
    """Ejecuta los pasos en orden y devuelve el primer fallo, si lo hay."""
    notebook = new_notebook(cells=[new_code_cell(source) for _, source in steps])
    client = NotebookClient(notebook, kernel_name=kernel, timeout=CELL_TIMEOUT)
    with client.setup_kernel(cwd=folder):
        for index, (name, _) in enumerate(steps):
            try:
                client.execute_cell(notebook.cells[index], index)
            except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
                return f"falla {name}.\n{error}"
    return None


def run_all(editions: dict[str, Steps]) -> list[str]:
    """Ejecuta dos ediciones a la vez, anota cada una al terminar y devuelve las que fallan."""
    failed = []
    with TemporaryDirectory() as scratch, ThreadPoolExecutor(2) as pool:
        prepare_kernel(Path(scratch))

        def check(page: str) -> tuple[str, str | None, float]:
            start, steps = time.monotonic(), editions[page]
            failure = run([*steps, ("el origen de birnn", FROM_WHEEL)], mkdtemp(dir=scratch))
            return page, failure, time.monotonic() - start

        for future in as_completed(pool.submit(check, page) for page in editions):
            page, failure, seconds = future.result()
            print(f"{page} ({seconds:.0f} s): {failure or 'bien'}", flush=True)
            edition_record.note(RECORD, page, editions[page], passed=failure is None)
            if failure:
                failed.append(page)
    return failed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, help="por omisión, todo el libro")
    parser.add_argument(
        "--changed",
        action="store_true",
        help="los cuadernos nombrados y aquellos cuyo código cambió desde que pasaron",
    )
    arguments, project = parser.parse_args(), Project(ROOT)
    project.address = Address(None, "", None)  # se prueba este paquete, y no el publicado
    wheel = bundle.wheel_name(ROOT)
    editions = {
        page: twice(chapter, edition(project, page, wheel))
        for page, chapter in project.chapters.items()
    }
    pages = [path.stem for path in arguments.notebooks]
    if unknown := [page for page in pages if page not in editions]:
        sys.exit(f"No existe el capítulo «{unknown[0]}».")
    if arguments.changed:
        pages += edition_record.changed(RECORD, editions)
    elif not pages:
        pages = list(editions)
    chosen = {page: steps for page, steps in editions.items() if page in pages}
    print(f"Ediciones que se ejecutan: {', '.join(chosen) or 'ninguna'}.", flush=True)
    if chosen and (failed := run_all(chosen)):
        sys.exit(f"Fallan: {', '.join(sorted(failed))}")


if __name__ == "__main__":
    main()
