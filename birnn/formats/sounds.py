"""Leer y escribir archivos de sonido, con PyAV, que lleva dentro FFmpeg."""

import os
from io import BytesIO
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import numpy as np
from numpy.typing import ArrayLike

from birnn.audio.sound import MAX_SECONDS, RATE, Sound, as_sound, check_seconds, mix
from birnn.extras import speech_library
from birnn.formats.truncation import declared_seconds, has_wrong_size

if TYPE_CHECKING:
    from av.container import InputContainer

CODECS = {".wav": "pcm_s16le", ".flac": "flac", ".ogg": "libopus"}  # los que se escriben
# FFmpeg abre también listas de reproducción, que le harían leer otros archivos o la red.
READABLE = {"format_whitelist": "wav,aiff,au,caf,flac,ogg,mp3,aac,mov,matroska,amr,asf"}
SLACK = 0.06  # los segundos en que un decodificador puede apartarse de la cabecera
SYNTHETIC = "Voz sintética de birnn, de {} muestras"


def read_sound(path: str | os.PathLike[str]) -> Sound:
    """Las muestras de un WAV, un FLAC, un OGG, un MP3 o un M4A: un canal, a 8000 por segundo.

    Raises:
        OSError: si el archivo no existe, o si falta el extra `speech`.
        ValueError: si no es un sonido, si está cortado o si dura más de un minuto.
    """
    av = speech_library("av")
    file = Path(path).expanduser()
    if not file.is_file():
        raise FileNotFoundError(f"No existe el archivo de sonido «{path}».")
    try:
        with file.open("rb") as raw, _open(raw) as container:
            if not container.streams.audio:
                raise ValueError(f"«{path}» no tiene sonido, o está cortado.")
            declared = declared_seconds(container)
            check_seconds(declared, f"«{path}»")
            sound = _decode(container, path)
    except av.FFmpegError as error:
        raise ValueError(
            f"«{path}» está cortado o dañado, o no es un sonido en WAV, FLAC, OGG, MP3 ni M4A. "
            "Cópialo o expórtalo de nuevo."
        ) from error
    short = len(sound) / RATE < declared - SLACK
    if short or has_wrong_size(file) or not np.isfinite(sound).all():
        raise ValueError(f"«{path}» está cortado o dañado. Cópialo o expórtalo de nuevo.")
    return sound


def _open(raw: BinaryIO) -> "InputContainer":
    av = speech_library("av")
    return av.open(raw, "r", container_options=READABLE, metadata_errors="replace")


def _decode(container: "InputContainer", path: str | os.PathLike[str]) -> Sound:
    """Decodifica hasta el final del archivo, diga lo que diga su cabecera."""
    resampler = speech_library("av").AudioResampler(format="flt", rate=RATE)
    blocks = []
    samples = 0
    for frame in chain(container.decode(audio=0), [None]):  # None saca lo que quede dentro
        for block in resampler.resample(frame):
            blocks.append(block.to_ndarray().reshape(block.samples, -1))
            samples += block.samples
        if samples > (MAX_SECONDS + SLACK) * RATE:
            raise ValueError(f"«{path}» pasa del límite de {MAX_SECONDS} s. Pártelo en trozos.")
    if not blocks:
        return np.zeros(0, np.float32)
    return mix(np.vstack(blocks))[: MAX_SECONDS * RATE]


def encode(sound: ArrayLike, path: str | os.PathLike[str], synthetic: bool) -> bytes:
    """Los bytes del archivo, en el formato que dice la extensión de su nombre."""
    av = speech_library("av")
    suffix = Path(path).suffix.lower()
    if suffix not in CODECS:
        raise ValueError(f"El nombre de «{path}» debe acabar en {', '.join(CODECS)}.")
    samples = as_sound(sound).clip(-1, 1)
    data = BytesIO()
    with av.open(data, "w", suffix[1:], container_options={"fflags": "bitexact"}) as container:
        if synthetic:
            container.metadata["comment"] = SYNTHETIC.format(len(samples))
        stream = container.add_stream(CODECS[suffix], rate=RATE, layout="mono")
        container.start_encoding()
        if len(samples):
            frame = av.AudioFrame.from_ndarray(samples[None], format="flt", layout="mono")
            frame.rate = RATE
            frame.pts = 0
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return data.getvalue()


def is_synthetic(path: Path) -> bool:
    """Si se guardó con `synthetic`, y nadie le ha añadido ni quitado nada."""
    try:
        comment = SYNTHETIC.format(len(read_sound(path)))
    except ValueError:
        return False
    with path.open("rb") as raw, _open(raw) as container:
        tags = container.metadata | container.streams.audio[0].metadata
    return tags.get("comment") == comment
