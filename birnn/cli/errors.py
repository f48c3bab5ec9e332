"""Un error previsible se convierte en una línea en stderr y un código de salida."""

import errno
import os
import sys
from collections.abc import Callable
from contextlib import suppress

import click

from birnn.cli.console import note

FAILED = 1
MISUSED = 2
INTERRUPTED = 130
PIPE_CLOSED = 141
_CAUSES: dict[int | None, str] = {
    errno.ENOENT: "no existe",
    errno.EACCES: "faltan permisos",
    errno.EPERM: "faltan permisos",
    errno.ENOSPC: "el disco está lleno",
    errno.EROFS: "el disco es de solo lectura",
    errno.ENAMETOOLONG: "el nombre es demasiado largo",
}


def exit_code(run: Callable[[], int | None]) -> int:
    """Ejecuta `run`. Para fallar con un mensaje, una orden lanza ValueError u OSError."""
    try:
        code = run()
        print(end="", flush=True)  # que un fallo al escribir salte aquí
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "birnn"
        return _fail(f"{error.message} Ayuda: {command} --help", MISUSED)
    except BrokenPipeError:  # quien leía ya tiene bastante, como en `birnn … | head`
        _discard_output()
        return PIPE_CLOSED
    except KeyboardInterrupt:
        note("Interrumpido.")
        return INTERRUPTED
    except MemoryError:
        pass  # el mensaje espera a que se libere lo que ocupaba la orden
    except OSError as error:
        return _fail(_describe(error))
    except (ValueError, FloatingPointError) as error:
        return _fail(str(error))
    else:
        return code or 0
    return _fail("No hay memoria suficiente. Usa menos texto o un modelo más pequeño.")


def _fail(message: str, code: int = FAILED) -> int:
    note(f"Error: {' '.join(message.splitlines())}")
    return code


def _describe(error: OSError) -> str:
    if error.errno is None:  # lo ha redactado el paquete, no el sistema
        return str(error)
    cause = _CAUSES.get(error.errno, f"error {error.errno} del sistema")
    if error.filename:
        return f"No se puede usar «{error.filename}»: {cause}."
    _discard_output()
    return f"No se puede escribir el resultado: {cause}."


def _discard_output() -> None:
    """Sin esto, Python volvería a fallar al vaciar stdout cuando termina."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
