"""La línea de comandos: lee argumentos, llama al paquete y escribe el resultado."""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module

import click

from birnn import __version__
from birnn.cli import console, errors
from birnn.cli.spanish import Group

# Cada orden o grupo de órdenes, con el módulo de `birnn.cli` que lo define con ese nombre.
# Solo se importa el módulo de la orden que se ejecuta.
COMMANDS = {
    "fill": "queries",
    "generate": "queries",
    "score": "scores",
    "surprisal": "scores",
    "similar": "queries",
    "tokenize": "corpus",
    "train": "training",
    "evaluate": "corpus",
    "export": "queries",
    "tagger": "tagger",
    "classifier": "classifier",
    "translator": "translator",
    "speech": "speech",
    "course": "course",
}


class _LazyGroup(Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        return getattr(import_module(f"birnn.cli.{COMMANDS[cmd_name]}"), cmd_name)

    def invoke(self, ctx: click.Context) -> int:
        """Atiende los errores aquí: click trataría a su modo Ctrl+C y una tubería cerrada."""
        return errors.exit_code(partial(super().invoke, ctx))


@click.group(cls=_LazyGroup)
@click.version_option(__version__, message="birnn %(version)s", help="Muestra la versión.")
def app() -> None:
    """Modelos de lenguaje recurrentes bidireccionales: entrénalos y hazles preguntas.

    Cada orden tiene su ayuda: birnn train --help.

    \b
    Ejemplos:
      birnn fill "el ___ ladró toda la noche"
      birnn surprisal estimulos.csv -o sorpresa.csv
      birnn train novela.txt --format prose --from general -o novela.safetensors
      birnn generate "aquella noche" --model novela.safetensors
    """


def main(args: Sequence[str] | None = None, program: Sequence[str] = ("birnn",)) -> int:
    """Ejecuta una orden y devuelve su código de salida."""
    call = console.Call(list(program), list(sys.argv[1:] if args is None else args))

    console.prepare()
    with console.notes():
        # Sin `args`, click toma los de `sys.argv`, y en Windows expande comodines como *.wav.
        run = partial(app.main, args, prog_name="birnn", standalone_mode=False, obj=call)
        return errors.exit_code(run)
