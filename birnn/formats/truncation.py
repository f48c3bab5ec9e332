"""Cómo saber si un sonido está cortado: FFmpeg decodifica lo que haya, sin protestar."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from av.container import InputContainer

# Quien graba un WAV sin saber cuánto durará apunta un tamaño casi nulo, o uno enorme.
KNOWN_SIZES = range(100, 2**31 - 2**24)
LONGEST_TAG = 4096  # todo, en bytes
OGG_HEADER = 27
LONGEST_OGG_PAGE = 65_307


def declared_seconds(container: "InputContainer") -> float:
    """La duración que promete el archivo, o 0 si no la dice y FFmpeg solo puede estimarla."""
    stream = container.streams.audio[0]
    kind = container.format.name
    # Un MP3 solo la dice en la cabecera opcional que da también el retardo de su comienzo.
    if kind in ("aac", "amr", "asf", "ogg") or (kind == "mp3" and not stream.start_time):
        return 0.0
    if stream.duration and stream.time_base:
        return float(stream.duration * stream.time_base)
    if container.duration and len(container.streams) == 1:  # un WebM
        return container.duration / 1_000_000
    return 0.0


def has_wrong_size(file: Path) -> bool:
    """Si un WAV o un Ogg no acaba donde anuncia. FFmpeg los mide por lo que encuentra."""
    size = file.stat().st_size
    with file.open("rb") as raw:
        start = raw.read(8)
        raw.seek(max(0, size - LONGEST_OGG_PAGE))
        end = raw.read()
    if start.startswith(b"RIFF"):
        announced = int.from_bytes(start[4:], "little")
        # Detrás puede venir una etiqueta; si sobra mucho, es sonido que nadie apuntó.
        return announced in KNOWN_SIZES and not announced <= size <= announced + LONGEST_TAG
    if start.startswith(b"OggS"):
        return _is_partial(end[end.rfind(b"OggS") :])
    return False


def _is_partial(page: bytes) -> bool:
    """La cabecera de una página acaba con cuántos segmentos trae, y siguen sus tamaños."""
    if len(page) < OGG_HEADER:
        return True
    segments = page[OGG_HEADER - 1]
    sizes = page[OGG_HEADER : OGG_HEADER + segments]
    return len(page) < OGG_HEADER + segments + sum(sizes)
