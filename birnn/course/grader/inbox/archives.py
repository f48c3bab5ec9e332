"""Los archivos de una carpeta o de un zip. Se leen en memoria, y solo al pedirlos."""

import io
import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

MAX_BYTES = 2000 * 10**6
MAX_FILES = 50_000
_CLUTTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}
_DAMAGED = (
    OSError,
    EOFError,
    ValueError,
    RuntimeError,
    OverflowError,
    zipfile.BadZipFile,
    zlib.error,
)


class Unreadable(ValueError):
    """El archivo está dañado, cifrado o comprimido de una forma que no se admite."""


@dataclass(frozen=True)
class File:
    parts: tuple[str, ...]
    size: int
    reader: Callable[[], bytes]

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    @property
    def is_zip(self) -> bool:
        return self.path.lower().endswith(".zip")

    def at(self, *parts: str) -> "File":
        return replace(self, parts=parts)

    def read(self) -> bytes:
        try:
            return self.reader()
        except _DAMAGED as error:
            raise Unreadable(f"«{self.path}» está dañado, cifrado o protegido.") from error


def listing(path: Path, stack: ExitStack) -> list[File]:
    """Una carpeta vacía figura como un archivo de nombre vacío, para no perder a su dueño."""
    if path.is_dir():
        return _folder(path)
    if path.suffix.lower() == ".zip":
        return unzip(path.name, stack.enter_context(path.open("rb")))
    return [File((clean(path.name),), path.stat().st_size, path.read_bytes)]


def unzip(name: str, source: io.BufferedIOBase | bytes) -> list[File]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source)
    except _DAMAGED as error:
        raise Unreadable(f"«{name}» no es un zip, o está dañado o incompleto.") from error
    files = []
    for info in archive.infolist():
        parts = [clean(p) for p in re.split(r"[/\\]", _name(info))]
        parts = [p for p in parts[:-1] if p not in ("", ".", "..")] + parts[-1:]
        if any(parts) and not any(map(_is_clutter, parts)):
            files.append(File(tuple(parts), info.file_size, partial(_member, archive, info)))
    if sum(info.file_size for info in archive.infolist()) > MAX_BYTES or len(files) > MAX_FILES:
        raise ValueError(
            f"«{name}» pasa, descomprimido, de {MAX_BYTES // 10**6} MB o de "
            f"{MAX_FILES} archivos."
        )
    return files


def clean(name: str) -> str:
    """En NFC, sin caracteres de control y sin los bytes sueltos de otra codificación."""
    text = re.sub(r"[\ud800-\udfff]", lambda m: f"%{ord(m[0]) & 255:X}", name)
    return unicodedata.normalize("NFC", re.sub(r"[\x00-\x1f\x7f]", " ", text))


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name in _CLUTTER


def _name(info: zipfile.ZipInfo) -> str:
    """Si no declara UTF-8, lo usa igualmente (macOS) o usa CP850 (Windows en español)."""
    if not info.flag_bits & 0x800:
        with suppress(UnicodeEncodeError):
            raw = info.filename.encode("cp437")
            with suppress(UnicodeDecodeError):
                return raw.decode()
            return raw.decode("cp850")
    return info.filename


def _member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    """Solo con estos dos métodos `zipfile` no descomprime más de lo que se le pide."""
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(info.compress_type)
    with archive.open(info) as member:
        return member.read(info.file_size + 1)


def _folder(root: Path) -> list[File]:
    files = []
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = sorted(name for name in subfolders if not _is_clutter(name))
        parts = tuple(map(clean, Path(folder).relative_to(root).parts))
        files += [File((*parts, clean(name), ""), 0, bytes) for name in subfolders]
        for path in (Path(folder, name) for name in sorted(names) if not _is_clutter(name)):
            regular = os.path.isfile(path)  # noqa: PTH113 (no falla sin permisos)
            size, reader = (path.stat().st_size, path.read_bytes) if regular else (0, bytes)
            files.append(File((*parts, clean(path.name)), size, reader))
        if len(files) > MAX_FILES:
            raise ValueError(f"«{root}» tiene más de {MAX_FILES} archivos.")
    return files
