"""Los archivos de la voz: la tabla de grabaciones, y el sonido que se guarda."""

import os
import unicodedata
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from birnn.audio.sound import RATE, Sound
from birnn.audio.spectra import is_silent, mel_energy
from birnn.formats.destinations import write_atomically
from birnn.formats.sounds import encode, read_sound
from birnn.formats.sources import log
from birnn.formats.tables import read_table
from birnn.models.recognizer import FRAMES, with_margins
from birnn.nn.ctc import min_steps
from birnn.text.letters import spoken

FILE_COLUMN = "archivo"
MAX_HOURS = 5


def write_sound(
    sound: ArrayLike, path: str | os.PathLike[str], *, synthetic: bool = False
) -> None:
    """Guarda un sonido de 8000 muestras por segundo como .wav, .flac u .ogg.

    Con `synthetic`, un comentario del archivo dice que no es una grabación.
    """
    write_atomically(Path(path).expanduser(), encode(sound, path, synthetic))


def _recording(folder: Path, name: str, text: str) -> tuple[Sound, str]:
    if not (name and text):
        raise ValueError("Le falta el archivo o el texto.")
    # Windows separa las carpetas con «\», y macOS guarda las tildes aparte de su letra.
    names = (unicodedata.normalize(form, name.replace("\\", "/")) for form in ("NFC", "NFD"))
    files = [folder / Path(each).expanduser() for each in names]
    sound = read_sound(next(filter(Path.exists, files), files[0]))
    energy = mel_energy(sound)
    if is_silent(energy):
        raise ValueError(f"En «{name}» no se oye ninguna voz.")
    if min_steps(np.array(list(text))) > len(with_margins(energy)) // FRAMES:
        raise ValueError(
            f"El texto es demasiado largo para «{name}»: {len(text)} letras en "
            f"{len(sound) / RATE:.1f} s."
        )
    return sound, text


def read_recordings(
    path: str | os.PathLike[str],
    *,
    column: str | None = None,
    file_column: str | None = None,
    encoding: str = "utf-8",
) -> list[tuple[Sound, str]]:
    """Los pares (sonido, texto) de una tabla, por omisión de «archivo» y «texto».

    Las rutas parten de la carpeta de la tabla. Los textos quedan en minúsculas, sin signos.
    Una fila que no sirve se omite, con un aviso que da su línea y la causa.

    Raises:
        OSError: si la tabla no existe o no se puede leer.
        ValueError: si falta una columna, si no sirve ninguna fila o si hay más de cinco horas.
    """
    table = read_table(path, encoding=encoding, column=column)
    position = table.position(file_column, default=FILE_COLUMN, option="file_column")
    if position == table.position(column):
        raise ValueError(f"En «{path}», hacen falta dos columnas: «archivo» y «texto».")
    folder = Path(path).expanduser().parent
    recordings, problems = [], []
    samples = 0
    for line, row, text in zip(table.lines, table.rows, table.column(column), strict=True):
        try:
            recordings.append(_recording(folder, row[position].strip(), spoken(text)))
        except (OSError, ValueError) as error:
            problems.append(f"la línea {line}. {error}")
            continue
        samples += len(recordings[-1][0])
        if samples > MAX_HOURS * 3600 * RATE:
            raise ValueError(
                f"En la línea {line}, «{path}» pasa del límite de {MAX_HOURS} horas de sonido."
            )
    if not recordings:
        raise ValueError(f"No sirve ninguna fila de «{path}». Por ejemplo, {problems[0]}")
    for problem in problems[:20]:
        log.warning(f"De «{path}» se omite {problem}")
    if len(problems) > 20:
        log.warning(f"De «{path}» se omiten {len(problems)} filas en total.")
    return recordings
