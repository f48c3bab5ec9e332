"""`birnn course`: repartir tareas, calificarlas y devolver las notas."""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click
from click import argument, option

from birnn.cli import exams
from birnn.cli.console import note
from birnn.cli.options import POSITIVE
from birnn.cli.spanish import Group


def _path(name: str) -> Path:
    return Path(name).expanduser()


def _folder(name: str) -> Path:
    if _path(name).is_file():
        raise OSError(f"«{name}» es un archivo. Indica una carpeta.")
    return _path(name)


def _output(help: str, metavar: str = "CARPETA", type: Any = _folder) -> Callable[[Any], Any]:
    return option("-o", "--output", metavar=metavar, type=type, required=True, help=help)


_source = option(
    "--source",
    metavar="CARPETA",
    type=_folder,
    help="Las fuentes, si no son las de coursework.",
)

_late_penalty = option(
    "--late-penalty",
    type=click.FloatRange(0, 100),
    help="El porcentaje de lo obtenido que resta cada día de retraso. La carpeta lo recuerda.",
)


@click.group(cls=Group, commands=[exams.exam, exams.questions])
def course() -> None:
    """Reparte las tareas de un curso, las califica y devuelve las notas.

    \b
    Ejemplos:
      birnn course release vocabulario celdas -o para-repartir
      birnn course grade celdas entregas.zip -o notas/celdas
      birnn course export notas/celdas --to moodle --sheet hoja.csv -o para-subir
      birnn course gradebook notas/vocabulario notas/celdas --roster lista.csv -o curso.xlsx
    """


@course.command()
@argument("names", metavar="[TAREA]...", nargs=-1)
@_output("Dónde escribir los cuadernos.")
@_source
@option("--wheel", metavar="URL", help="La dirección del .whl que instalará la primera celda.")
@option(
    "--check/--no-check",
    default=None,
    help="Ensaya antes la tarea. Con --source se hace siempre, salvo que añadas --no-check.",
)
def release(**given: Any) -> None:
    """Escribe la copia para estudiantes de las tareas que nombres, o de todas.

    La copia no lleva soluciones, pruebas ocultas ni criterios de puntuación.
    """
    print(*_run("release", given), sep="\n")


@course.command()
@argument("name", metavar="TAREA")
@argument("handed_in", metavar="ENTREGAS", type=_path)
@_output("Dónde escribir las notas y los comentarios; una por tarea.")
@_source
@option("--student", metavar="NOMBRE", help="ENTREGAS es la entrega de esta persona.")
@option("--late", type=click.IntRange(0), help="Con --student, sus días de retraso.")
@option(
    "--decimal-comma/--decimal-point",
    default=None,
    help="Escribe los CSV con coma decimal y punto y coma. Se deshace con --decimal-point.",
)
@option("--timeout", type=POSITIVE, help="Segundos de procesador por celda; al principio, 20.")
@option("--memory", type=click.IntRange(200), help="MB por entrega; al principio, 2000.")
@option("--jobs", type=POSITIVE, default=2, help="Entregas a la vez.")
@option(
    "--no-sandbox",
    is_flag=True,
    help="No aísla las entregas: se ejecutan con tus permisos, tus archivos y tu red.",
)
def grade(no_sandbox: bool, **given: Any) -> None:
    """Califica una carpeta, un zip o un cuaderno.

    Escribe calificaciones.csv y una página de comentarios por estudiante. Puntúa las respuestas
    escritas en respuestas.csv y repite la orden: lo ya calificado se conserva, y la carpeta
    recuerda --source, --decimal-comma, --timeout y --memory.

    Cada entrega se ejecuta aislada: sin red, y sin ver ni tocar tus archivos.

    \b
    Ejemplos:
      birnn course grade celdas entregas.zip -o notas
      birnn course grade celdas tarde.ipynb --student "Estudiante 07" --late 2 -o notas
    """
    print(_run("grade", given | {"sandbox": not no_sandbox}))


@course.command()
@argument("marks", metavar="NOTAS", type=_folder)
@option("--to", type=click.Choice(["moodle", "canvas"]), required=True, help="La plataforma.")
@_output("Dónde escribir los archivos que subirás.")
@option("--sheet", metavar="ARCHIVO", type=_path, help="La hoja que descargaste de ella.")
@option("--column", metavar="TÍTULO", help="Cómo se llama la tarea en Canvas.")
@option("--provisional", is_flag=True, help="Incluye las notas con algo por puntuar.")
@_late_penalty
def export(**given: Any) -> None:
    """Prepara una carpeta de notas para subirla a Moodle o a Canvas."""
    print(*_run("export", given), sep="\n")


@course.command()
@argument("sources", metavar="NOTAS...", nargs=-1, required=True, type=_path)
@_output("El libro de Excel que se escribe.", "ARCHIVO.xlsx", _path)
@option("--roster", "class_list", metavar="ARCHIVO", type=_path, help="La lista del grupo.")
@option("--weight", "weights", metavar="TAREA=PESO", multiple=True, help="Una vez por tarea.")
@option("--scale", metavar="PEOR-MEJOR", default="0-10", help="La escala, como 0-20 o 1-7.")
@option("--pass", "passing", metavar="PORCENTAJE=NOTA", help="Dónde se aprueba, como 60=4.")
@_late_penalty
def gradebook(**given: Any) -> None:
    """Junta las notas del curso y la lista del grupo en un libro de Excel.

    NOTAS son carpetas de notas, o tablas con las columnas estudiante, puntos y maximo.
    """
    print(_run("gradebook", given))


def _run(command: str, given: dict[str, Any]) -> Any:
    """Cada orden es la función de su nombre, en el módulo de su nombre."""
    if not all(map(find_spec, ("nbgrader", "latex2mathml", "openpyxl", "xlsxwriter"))):
        raise OSError(
            "Falta instalar lo que necesita esta orden. Desde la carpeta del proyecto: "
            f'{Path(sys.executable).stem} -m pip install ".[course]"'
        )
    module = import_module(f"birnn.course.grader.{command}")
    return getattr(module, command)(note=note, **given)
