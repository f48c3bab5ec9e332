"""Escribir un archivo sin poner en riesgo el que ya había."""

import os
from itertools import count
from pathlib import Path

StrPath = str | os.PathLike[str]


def write_atomically(path: StrPath, data: bytes) -> None:
    """Escribe al lado y luego renombra: un fallo nunca estropea el archivo que ya había."""
    target = Path(path).resolve()
    partial = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    except OSError as error:
        message = (
            f"No se puede escribir «{path}»: revisa la carpeta, sus permisos y el espacio."
        )
        raise OSError(message) from error
    finally:
        if partial.exists():
            partial.unlink()


def keep_copy(path: Path) -> Path:
    """Copia «a.csv» en el primer nombre libre: «a.anterior-1.csv», «a.anterior-2.csv»…"""
    names = (path.with_stem(f"{path.stem}.anterior-{number}") for number in count(1))
    copy = next(name for name in names if not name.exists())
    write_atomically(copy, path.read_bytes())
    return copy
