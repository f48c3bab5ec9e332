"""`birnn course exam` y `birnn course questions`."""

import sys
from importlib.util import find_spec
from pathlib import Path

import click

from birnn.cli import options
from birnn.cli.console import note
from birnn.cli.spanish import Command

seed_option = click.option(
    "--seed", type=options.SEED, help="Decide los datos. Por omisión, una grande, al azar."
)


@click.command(cls=Command)
@options.output("CARPETA", "Dónde escribir el examen y su clave.")
@seed_option
@click.option("--chapters", metavar="LISTA", help="Por ejemplo, 1-3,5. Por omisión, 1-7.")
@click.option(
    "--problems", type=options.POSITIVE, help="Cuántos. Por omisión, 7, o los que haya."
)
def exam(output: str, seed: int | None, chapters: str | None, problems: int | None) -> None:
    """Escribe un examen para imprimir y su clave resuelta.

    Cada semilla da otro examen, y solo la clave dice cuál se usó. Quien adivine la semilla
    tiene las respuestas: para un examen de verdad, no la indiques.

    \b
    Ejemplos:
      birnn course exam -o examenes
      birnn course exam --chapters 1-3 --problems 5 -o examenes
    """
    _require_extra()
    from birnn.course.exams import catalog, paper

    seed = catalog.secret_seed() if seed is None else seed
    numbers, problems = catalog.plan(chapters, problems)
    flags = f"--chapters {','.join(map(str, numbers))} --problems {problems}"
    drawn = catalog.draw_exam(seed, numbers, problems)
    pages = paper.pages(drawn, seed, flags)
    folder = Path(output).expanduser()
    if folder.is_file():
        raise OSError(f"«{output}» es un archivo. Indica una carpeta.")
    folder.mkdir(parents=True, exist_ok=True)
    _write({folder / name: page.encode() for name, page in pages.items()})
    examined = ", ".join(map(str, sorted({chapter for chapter, _ in drawn})))
    note(f"Problemas: {problems}. Minutos: {problems * paper.MINUTES}. Capítulos: {examined}.")


@click.command(cls=Command)
@click.option("--to", type=click.Choice(["moodle", "canvas"]), required=True, help="Para cuál.")
@options.output("ARCHIVO", "Un .xml para Moodle o un .zip para Canvas.")
@seed_option
@click.option(
    "--source", metavar="CARPETA", help="Tus cuestionarios, en YAML, en vez de los del libro."
)
def questions(to: str, output: str, seed: int | None, source: str | None) -> None:
    """Exporta los cuestionarios y los problemas como banco de preguntas.

    \b
    Ejemplos:
      birnn course questions --to moodle -o preguntas.xml
      birnn course questions --to canvas -o preguntas.zip
    """
    _require_extra()
    from birnn.course.exams import bank, canvas, catalog, moodle

    platform = moodle if to == "moodle" else canvas
    path = Path(output).expanduser()
    if path.is_dir() or not path.parent.is_dir():
        raise OSError(f"«{output}» debe ser un archivo dentro de una carpeta que exista.")
    seed = catalog.secret_seed() if seed is None else seed
    items = bank.build(seed, Path(source).expanduser() if source else None)
    _write({path: platform.export(items)})
    note(f"Preguntas: {sum(map(len, items.values()))}. Para repetirlas: --seed {seed}.")
    if path.suffix.lower() != platform.SUFFIX:
        note(f"Antes de subirlo a {to.title()}, haz que su nombre acabe en {platform.SUFFIX}.")


def _write(files: dict[Path, bytes]) -> None:
    """No pisa nada distinto: podría ser un examen retocado, o uno que no se puede repetir."""
    for path, data in files.items():
        if path.exists() and path.read_bytes() not in (b"", data):
            raise OSError(f"«{path}» ya existe, con otro contenido. Bórralo o cambia -o.")
    for path, data in files.items():
        path.write_bytes(data)
        print(path)


def _require_extra() -> None:
    if not all(map(find_spec, ("latex2mathml", "mdit_py_plugins", "yaml"))):
        raise OSError(
            "Falta instalar lo que necesita esta orden. Desde la carpeta del proyecto: "
            f'{Path(sys.executable).stem} -m pip install ".[course]"'
        )
