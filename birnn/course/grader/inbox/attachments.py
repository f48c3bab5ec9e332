"""Las fotos y los documentos que acompañan a un cuaderno: pueden ser sus respuestas."""

import base64
import hashlib
import io
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath

from bs4 import BeautifulSoup
from PIL import Image, ImageOps

from birnn.course.grader.assignments.notebooks import (
    MAX_SAVED,
    Cell,
    is_notebook,
    looks_like_notebook,
)
from birnn.formats.destinations import write_atomically

FOLDER = "adjuntos"
MAX_SIDE = 1600
MAX_SHOWN = 20
_CODE = {".py", ".pyc", ".whl", ".safetensors", ".npy", ".npz", ".pkl", ".conllu"}
_TEXT = {".txt", ".md", ".tex", ".html", ".htm"}
_DOCUMENTS = {".pdf", ".docx", ".doc", ".odt", ".rtf", ".pages", ".heic", ".heif", ".xlsx"}


def collect(files: Mapping[str, bytes], output: Path) -> list[Cell]:
    """Una celda por archivo: su nombre, y su imagen, su texto o, en `id`, dónde se guardó."""
    found: list[Cell] = []
    for path, data in files.items():
        name = PurePosixPath(path).name
        suffix = PurePosixPath(path).suffix.lower()
        code = suffix in _CODE or is_notebook(path) or looks_like_notebook(data)
        if code or name.startswith(".") or not data.strip():
            continue
        cell = Cell("", False, path)
        if suffix in _TEXT:
            if not (text := _text(data, suffix)):
                continue
            cell.saved = text
        elif len(found) < MAX_SHOWN and (picture := _picture(data)):
            cell.images = {name: picture}
        else:  # con una extensión desconocida, abrirlo no debe ejecutarlo
            digest = hashlib.sha256(data).hexdigest()[:16]
            cell.id = f"{FOLDER}/{digest}{suffix if suffix in _DOCUMENTS else '.bin'}"
            (output / FOLDER).mkdir(parents=True, exist_ok=True)
            with suppress(OSError):  # otro hilo está guardando un archivo idéntico
                write_atomically(output / cell.id, data)
        found.append(cell)
    return found


def _text(data: bytes, suffix: str) -> str:
    text = data[: 100 * MAX_SAVED].decode("utf-8-sig", errors="replace")
    if suffix.startswith(".htm"):
        text = BeautifulSoup(f"<div>{text}</div>", "html.parser").get_text(" ")
    return re.sub(r"\n\s*\n", "\n\n", text).strip()[:MAX_SAVED]


def _picture(data: bytes) -> str:
    """Derecha, sobre blanco y a un tamaño que permita juntar las de todo el grupo."""
    with suppress(Exception):  # Pillow no tiene una clase común para sus errores
        image = Image.open(io.BytesIO(data), formats=["JPEG", "PNG", "GIF", "WEBP", "BMP"])
        image.thumbnail((MAX_SIDE, MAX_SIDE))
        upright = ImageOps.exif_transpose(image).convert("RGBA")
        paper = Image.new("RGB", upright.size, "white")
        buffer = io.BytesIO()
        paper.paste(upright, mask=upright)
        paper.save(buffer, "JPEG", quality=80)
        return f"data:image/jpeg;base64,{base64.b64encode(buffer.getvalue()).decode()}"
    return ""
