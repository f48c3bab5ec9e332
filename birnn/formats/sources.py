"""De una ruta al texto: qué archivos se leen, y por qué no se puede leer alguno."""

import codecs
import logging
import os
import sys
from collections.abc import Collection, Iterable
from pathlib import Path

from birnn.formats.refused import check_plain
from birnn.formats.subtitles import SUBTITLE_SUFFIXES, spoken_text
from birnn.text.cleaning import normalize

MAX_BYTES = 200_000_000
STDIN = "-"
log = logging.getLogger("birnn")

_HINT = (
    "Indica la suya con --encoding (en Python, encoding=): suele ser cp1252 (Windows, "
    "Latin-1) o utf-16."
)


class EncodingError(ValueError):
    """Un archivo no está en la codificación pedida. `problem` dice dónde, sin el consejo."""

    def __init__(self, problem: str, advice: str = _HINT) -> None:
        super().__init__(f"{problem} {advice}")
        self.problem = problem


def find_files(path: str | os.PathLike[str], *suffixes: Collection[str]) -> list[Path]:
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


def _too_large(path: str | os.PathLike[str]) -> ValueError:
    return ValueError(f"«{path}» pasa del límite de {MAX_BYTES // 10**6} MB. Usa una parte.")


def read_text(file: str | os.PathLike[str], encoding: str = "utf-8") -> str:
    """El texto de un archivo, o de stdin si es «-», limpio y con saltos «\\n».

    De unos subtítulos se toma solo lo que se dice.
    """
    text = read_as_typed(file, encoding)
    if Path(file).suffix.lower() in SUBTITLE_SUFFIXES and not (text := spoken_text(text)):
        raise ValueError(
            f"«{file}» no tiene subtítulos: cada uno va bajo una línea como "
            "«00:00:01,000 --> 00:00:03,000»."
        )
    return "\n".join(normalize(text).splitlines())


def read_as_typed(file: str | os.PathLike[str], encoding: str = "utf-8") -> str:
    """El texto sin limpiar: solo se quita el BOM y se cambian «\\r\\n» y «\\r» por «\\n»."""
    data = _read_bytes(file)
    check_plain(file, data)
    try:
        text = data.decode(encoding)
    except LookupError as error:
        raise ValueError(f"No existe la codificación «{encoding}». {_HINT}") from error
    except UnicodeError as error:
        before = data[: getattr(error, "start", 0)].decode(encoding, errors="ignore")
        line = _unix(before).count("\n") + 1
        problem = f"«{file}» no es texto en la codificación {encoding}: falla la línea {line}."
        if not _has_utf8(data):
            advice = _HINT
        elif codecs.lookup(encoding).name.startswith("utf-8"):
            advice = "Otras líneas sí son UTF-8: convierte esa a UTF-8, o vuelve a escribirla."
        else:
            advice = "Tiene texto en UTF-8: léelo sin indicar ninguna codificación."
        raise EncodingError(problem, advice) from error
    if "\0" in text:
        raise EncodingError(
            f"«{file}» tiene bytes nulos: no es texto en la codificación {encoding}."
        )
    return _unix(text.removeprefix("\ufeff"))


def encodings_differ(file: Path, others: Iterable[Path]) -> bool:
    """Si leerlos todos con la codificación de `file` estropearía alguno de los otros."""
    data = _read_bytes(file)
    utf8, wide = _has_utf8(data), b"\0" in data  # solo UTF-16 y UTF-32 llevan bytes nulos
    return any(
        (b"\0" in other) != wide or (not other.isascii() and _has_utf8(other) != utf8)
        for other in filter(None, map(_read_bytes, others))
    )


def _has_utf8(data: bytes) -> bool:
    """Si alguna línea con acentos es UTF-8. Solo sirve para elegir el consejo de un error."""
    lines = (line for line in data.splitlines() if not line.isascii())
    return b"\0" not in data and any(x.decode(errors="ignore").encode() == x for x in lines)


def _unix(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _read_bytes(file: str | os.PathLike[str]) -> bytes:
    path = Path(file).expanduser()
    try:  # de una tubería no se sabe el tamaño de antemano
        if os.fspath(file) == STDIN:
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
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
