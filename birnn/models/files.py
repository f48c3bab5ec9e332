"""El formato de archivo: un safetensors con los arreglos y una cabecera en JSON."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import safetensors
import safetensors.numpy

from birnn.formats.destinations import StrPath, write_atomically
from birnn.models.upgrade import upgrade
from birnn.nn.core import Array, Parameter
from birnn.text.kinds import UnknownKindError

FORMAT_VERSION = 3
Header = dict[str, Any]
T = TypeVar("T")


class ModelFileError(ValueError):
    """El archivo está incompleto o dañado, no es de birnn o es de una versión posterior."""


@contextmanager
def exclusive(path: StrPath | None) -> Iterator[None]:
    """Reserva un archivo para un entrenamiento. El sistema lo libera si el proceso muere."""
    if path is None:
        yield
        return
    from filelock import FileLock, Timeout

    target = Path(path).resolve()
    lock = FileLock(target.with_name(f".{target.name}.lock"), blocking=False)
    if not target.parent.is_dir():  # FileLock la crearía
        raise OSError(f"No se puede escribir «{path}»: no existe su carpeta.")
    try:
        lock.acquire()
    except Timeout as error:
        raise OSError(
            f"Otro entrenamiento está escribiendo «{path}». Elige otro nombre."
        ) from error
    try:
        yield
    finally:
        with suppress(OSError):  # en Windows lo borra `release`
            Path(lock.lock_file).unlink()
        lock.release()


def write(path: StrPath, header: Header, arrays: Mapping[str, Array]) -> None:
    """Guarda los arreglos con su cabecera, a la que añade la versión del formato."""
    text = json.dumps(
        {"format_version": FORMAT_VERSION, **header},
        ensure_ascii=False,
        default=lambda number: number.item(),  # los escalares de NumPy
    )
    contiguous = {name: np.ascontiguousarray(array) for name, array in arrays.items()}
    write_atomically(path, safetensors.numpy.save(contiguous, {"birnn": text}))


@contextmanager
def read(path: StrPath) -> Iterator[tuple[Header, dict[str, Array]]]:
    """Da la cabecera y los arreglos. Un error al interpretarlos delata un archivo dañado."""
    if not Path(path).is_file():
        raise FileNotFoundError(f"No existe el archivo de modelo «{path}».")
    try:
        with safetensors.safe_open(path, "np") as file:
            text = (file.metadata() or {}).get("birnn")
            if text is None:
                raise ModelFileError(f"«{path}» es un safetensors, pero no un modelo de birnn.")
            header = json.loads(text)
            if header["format_version"] > FORMAT_VERSION:
                raise ModelFileError(
                    f"«{path}» usa la versión {header['format_version']} del formato, más "
                    f"nueva que la que entiende este birnn ({FORMAT_VERSION}). Actualízalo."
                )
            upgrade(header)
            arrays = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        yield header, arrays
    except safetensors.SafetensorError as error:
        with Path(path).open("rb") as raw:
            start = raw.read(9)  # un safetensors empieza con 8 bytes de longitud y una «{»
        truncated = b"\0\0\0\0{".startswith(start[4:])
        cause = "está truncado o dañado" if truncated else "no es un modelo de birnn"
        raise ModelFileError(f"«{path}» {cause}.") from error
    except ModelFileError:
        raise
    except UnknownKindError as error:
        raise ModelFileError(f"«{path}» {error}") from error
    except (KeyError, TypeError, ValueError) as error:
        raise ModelFileError(f"«{path}» está dañado: su contenido no es válido.") from error


def holds(path: StrPath, kind: str) -> bool:
    """Si el archivo es un modelo de esa clase, aunque esté truncado."""
    with Path(path).open("rb") as file:
        start = file.read(200)
    return (
        start[8:].startswith(b'{"__metadata__":{"birnn"') and f'\\"{kind}\\"'.encode() in start
    )


def restore(parameters: Mapping[str, Parameter], arrays: Mapping[str, Array]) -> None:
    """Copia en cada parámetro el arreglo de su nombre."""
    for name, p in parameters.items():
        if arrays[name].shape != p.value.shape or not np.isfinite(arrays[name]).all():
            raise ValueError(f"El arreglo {name} tiene otra forma o valores no finitos.")
        p.value[...] = arrays[name]


def registered(path: StrPath, what: str, name: str, known: Mapping[str, T]) -> T:
    """La clase que un archivo nombra. Si falta, no está dañado: hay que definirla."""
    if name not in known:
        raise ModelFileError(
            f"«{path}» usa {what} que no está registrada: «{name}». Ejecuta antes el código "
            "que la define y la registra, o actualiza birnn."
        )
    return known[name]
