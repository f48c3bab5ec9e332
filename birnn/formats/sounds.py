"""Leer y escribir archivos de sonido."""

import os
import re
from importlib import import_module
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from birnn.audio.sound import RATE, Sound, as_sound, check_seconds

FORMATS = (".wav", ".flac", ".ogg")

# libsndfile lee sin protestar un WAV o un OGG cortado: solo lo anota en su registro.
_SHORT_DATA = re.compile(r"(?:data|SSND) : (\d+) \(should be (\d+)\)")
_UNKNOWN_SIZE = 2**31 - 2**24  # de aquí para arriba escribe quien graba hacia una tubería
_OPEN_OGG = "lacks an end-of-stream"


def _library(name: str) -> Any:
    try:
        return import_module(name)
    except ImportError as error:
        raise OSError(
            "Para usar archivos de sonido falta el extra «speech». Instálalo con: "
            "python -m pip install soundfile soxr"
        ) from error


def read_sound(path: str | os.PathLike[str]) -> Sound:
    """Las muestras de un WAV, un FLAC, un OGG o un MP3: un canal, a 8000 por segundo.

    Raises:
        OSError: si el archivo no existe, o si falta el extra `speech`.
        ValueError: si es de otro formato, si está cortado o si dura más de un minuto.
    """
    soundfile, soxr, file = _library("soundfile"), _library("soxr"), Path(path).expanduser()
    if not file.is_file():
        raise FileNotFoundError(f"No existe el archivo de sonido «{path}».")
    cut = ValueError(f"«{path}» está cortado o dañado. Cópialo o expórtalo de nuevo.")
    with file.open("rb") as raw:
        try:
            opened = soundfile.SoundFile(raw.fileno(), closefd=False)
        except soundfile.LibsndfileError as error:
            if error.code != 1 and file.suffix.lower() in FORMATS:  # 1: formato desconocido
                raise cut from error
            raise ValueError(
                f"«{path}» no es un sonido en WAV, FLAC, OGG ni MP3. Si es un M4A u otro "
                "formato, expórtalo como WAV con Audacity o con ffmpeg; no basta renombrarlo."
            ) from error
        with opened:
            sizes = [map(int, pair) for pair in _SHORT_DATA.findall(opened.extra_info)]
            if _OPEN_OGG in opened.extra_info or any(b < a < _UNKNOWN_SIZE for a, b in sizes):
                raise cut
            check_seconds(opened.frames / opened.samplerate, f"«{path}»")
            try:
                channels = opened.read(opened.frames, "float32", always_2d=True)
            except soundfile.LibsndfileError as error:
                raise cut from error
    # La cabecera de un MP3 solo estima su duración.
    if len(channels) < 0.95 * opened.frames or not np.isfinite(channels).all():
        raise cut
    return soxr.resample(channels.mean(axis=1), opened.samplerate, RATE)


def encode(sound: ArrayLike, name: str | os.PathLike[str]) -> bytes:
    """Los bytes del archivo, en el formato que dice la extensión de su nombre."""
    if (suffix := Path(name).suffix.lower()) not in FORMATS:
        raise ValueError(f"El nombre de «{name}» debe acabar en {', '.join(FORMATS)}.")
    data = BytesIO()
    _library("soundfile").write(data, as_sound(sound).clip(-1, 1), RATE, format=suffix[1:])
    return data.getvalue()
