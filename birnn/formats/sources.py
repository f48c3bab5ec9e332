"""De una ruta al texto: qué archivos se leen, y por qué no se puede leer alguno."""

import logging
import os
import re
import sys
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import BinaryIO

from birnn.formats.destinations import StrPath
from birnn.formats.refused import check_plain
from birnn.formats.subtitles import SUBTITLE_SUFFIXES, spoken_text
from birnn.text.cleaning import normalize

MAX_BYTES = 200_000_000
STDIN = "-"
BIO_SUFFIXES = (".bio", ".iob", ".iob2", ".bioes")
log = logging.getLogger("birnn")

_PEEKED = 100_000  # bytes
_HINT = (
    "Indica la suya con --encoding (en Python, encoding=): suele ser cp1252 (Windows, "
    "Latin-1) o utf-16 (el «Texto Unicode» de Excel). O guárdalo en UTF-8."
)


def find_files(path: StrPath, *suffixes: Collection[str]) -> list[Path]:
    """El archivo dado, o los de una carpeta y sus subcarpetas, en orden alfabético.

    De una carpeta se toma el primer grupo de extensiones del que haya algún archivo.
    """
    if os.fspath(path) == STDIN:
        return [Path(STDIN)]
    root = Path(path).expanduser()
    if not os.fspath(path) or not root.exists():
        raise FileNotFoundError(f"No existe el archivo ni la carpeta «{path}».")
    files = _choose(root, suffixes) if root.is_dir() else [root]
    if sum(file.stat().st_size for file in files) > MAX_BYTES:
        raise _too_large(path)
    return files


def _choose(folder: Path, suffixes: tuple[Collection[str], ...]) -> list[Path]:
    def refuse(error: OSError) -> None:
        raise OSError(f"No se puede leer «{error.filename}»: revisa sus permisos.") from error

    visible: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith(".")]
        visible += [Path(parent, name) for name in names if not name.startswith(".")]
    visible.sort(key=lambda file: normalize(file.as_posix()))  # igual en todos los sistemas
    for group in suffixes:
        if files := [file for file in visible if file.suffix.lower() in group]:
            if others := [file.name for file in visible if file.suffix.lower() not in group]:
                log.warning(
                    f"Archivos de «{folder}» que no se leen por no ser {' ni '.join(group)}: "
                    f"{len(others)} ({', '.join(others[:3])}{'…' if others[3:] else ''})."
                )
            return files
    wanted = " ni ".join(suffix for group in suffixes for suffix in group)
    raise ValueError(f"La carpeta «{folder}» no tiene ningún archivo {wanted}.")


def _too_large(path: StrPath) -> ValueError:
    return ValueError(f"«{path}» pasa del límite de {MAX_BYTES // 10**6} MB. Usa una parte.")


def read_lines(file: StrPath, encoding: str = "utf-8") -> list[str]:
    """Las líneas sin limpiar, como las numera un editor. De unos subtítulos, lo que se dice."""
    suffix = Path(file).suffix.lower()
    if suffix in BIO_SUFFIXES:
        raise ValueError(
            f"«{file}» es un archivo BIO, con una palabra y su etiqueta por línea. Para "
            "leerlo línea a línea, pasa sus oraciones a un .txt."
        )
    text = read_as_typed(file, encoding)
    if suffix in SUBTITLE_SUFFIXES and not (text := spoken_text(text)):
        raise ValueError(
            f"«{file}» no tiene subtítulos: cada uno va bajo una línea como "
            "«00:00:01,000 --> 00:00:03,000»."
        )
    return text.removesuffix("\n").split("\n")


def read_as_typed(file: StrPath, encoding: str = "utf-8") -> str:
    """El texto sin limpiar: solo se quita el BOM y se cambian «\\r\\n» y «\\r» por «\\n»."""
    return decode(read_bytes(file), file, encoding)


def peek(file: StrPath, encoding: str) -> str:
    """El comienzo de un archivo, para ver qué es. Los errores quedan para cuando se lea."""
    path = Path(file).expanduser()
    if os.fspath(file) == STDIN:
        data = read_bytes(file)[:_PEEKED]
    elif path.is_file() and os.access(path, os.R_OK):  # una tubería solo se lee una vez
        with path.open("rb") as stream:
            data = stream.read(_PEEKED)
    else:
        return ""
    return _unix(data.decode(_codec(encoding), errors="replace").removeprefix("\ufeff"))


def blocks(text: str) -> Iterator[tuple[int, list[str]]]:
    """Los grupos de líneas que separa una línea vacía, con el número de su primera línea."""
    first = 1
    for filled, group in groupby(text.split("\n"), lambda line: bool(normalize(line).strip())):
        lines = list(group)
        if filled:
            yield first, lines
        first += len(lines)


def encode_like(text: str, file: StrPath, encoding: str) -> bytes:
    """Deshace `read_as_typed`: el texto con la codificación, el BOM y los saltos de `file`."""
    original = read_bytes(file).decode(encoding)
    if ending := re.search("\r\n?", original):
        text = text.replace("\n", ending[0])
    if original.startswith("\ufeff"):
        text = "\ufeff" + text
    return text.encode(encoding, errors="backslashreplace")


def decode(data: bytes, file: StrPath, encoding: str) -> str:
    """Lo que hace `read_as_typed` con los bytes de un archivo."""
    check_plain(file, data)
    problem = f"«{file}» no es texto en la codificación {encoding}"
    try:
        text = data.decode(_codec(encoding))
    except UnicodeDecodeError as error:
        before = data[: error.start].decode(encoding, errors="ignore")
        line = _unix(before).count("\n") + 1
        raise ValueError(f"{problem}: falla la línea {line}. {_HINT}") from error
    if "\0" in text:
        raise ValueError(f"{problem}: tiene bytes nulos. {_HINT}")
    return _unix(text.removeprefix("\ufeff"))


def _codec(encoding: str) -> str:
    """El nombre, si es el de una codificación de texto."""
    try:
        "a".encode(encoding)
    except LookupError as error:
        raise ValueError(f"No existe la codificación «{encoding}». {_HINT}") from error
    return encoding


def _unix(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


@lru_cache(maxsize=1)
def _read_once(stream: BinaryIO) -> bytes:
    """La entrada estándar no se rebobina: se recuerda, para poder mirarla antes de leerla."""
    return stream.read(MAX_BYTES + 1)


def read_bytes(file: StrPath) -> bytes:
    """Los bytes de un archivo, o de stdin si es «-»."""
    path = Path(file).expanduser()
    try:  # de una tubería no se sabe el tamaño de antemano
        if os.fspath(file) == STDIN:
            data = _read_once(sys.stdin.buffer)
        else:
            with path.open("rb") as stream:
                small = path.is_file() and path.stat().st_size <= MAX_BYTES
                data = stream.read(-1 if small else MAX_BYTES + 1)
    except FileNotFoundError as error:
        raise FileNotFoundError(f"No existe el archivo «{file}».") from error
    except OSError as error:
        cause = "es una carpeta" if path.is_dir() else "revisa sus permisos"
        raise OSError(f"No se puede leer «{file}»: {cause}.") from error
    if len(data) > MAX_BYTES:
        raise _too_large(file)
    return data
