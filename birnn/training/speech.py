"""Entrenar un reconocedor y una voz, y contar los errores de una transcripción."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from birnn.audio.sound import RATE
from birnn.audio.spectra import HOP
from birnn.models.recognizer import FRAMES, MARGIN, Recognizer, Recording, recording_list
from birnn.models.voice import Aligned, Voice, aligned
from birnn.training.fit import fit
from birnn.training.progress import History
from birnn.training.settings import Settings


@dataclass(frozen=True)
class SpeechEvaluation:
    """Los cambios, inserciones y borrados que separan unas transcripciones de las verdaderas.

    Attributes:
        character_error_rate: los de letras y espacios, entre cuántos hay en las verdaderas.
        word_error_rate: los de palabras, entre cuántas hay. Las dos tasas pueden pasar de 1.
        utterances: cuántas grabaciones se han transcrito.
    """

    character_error_rate: float
    word_error_rate: float
    utterances: int


def compare_texts(true: Sequence[str], written: Sequence[str]) -> SpeechEvaluation:
    """Las tasas de error de unas transcripciones, vengan del método que vengan."""
    from rapidfuzz.distance.Levenshtein import distance

    def rate(true: Sequence[Sequence[str]], written: Sequence[Sequence[str]]) -> float:
        errors = sum(distance(a, b) for a, b in zip(true, written, strict=True))
        return errors / max(1, sum(map(len, true)))

    words = ([text.split() for text in texts] for texts in (true, written))
    return SpeechEvaluation(rate(true, written), rate(*words), len(true))


def evaluate_recognizer(
    recognizer: Recognizer, recordings: Iterable[Recording], **options: Any
) -> SpeechEvaluation:
    """Transcribe, con las opciones de `transcribe`, y compara.

    No cuentan las mayúsculas, la puntuación ni los acentos que el modelo no tiene.
    """
    sounds, texts = zip(*recording_list(recordings), strict=True)
    written = [recognizer.transcribe(sound, **options) for sound in sounds]
    return compare_texts([recognizer.alphabet.spell(text) for text in texts], written)


def _usual(seconds: float, heard: float) -> Settings:
    """Los ajustes que convienen a tantos segundos de sonido.

    Las épocas suman `heard` segundos, más 35 pasadas por el sonido, o por 1000 segundos de él.
    """
    seconds += 1
    return Settings(
        epochs=round(min(300, max(5, (heard + 35 * min(seconds, 1000)) / seconds))),
        batch_tokens=round(min(1000, 200 + 2 * seconds)),
        learning_rate=0.004,
    )


def train_recognizer(
    recognizer: Recognizer,
    recordings: Iterable[Recording],
    validation: Iterable[Recording] | None = None,
    **options: Any,
) -> History:
    """Entrena la red. Los argumentos son los de `birnn.train`, con pares (sonido, texto).

    Por omisión hace de 5 a 300 épocas: más cuanto más variados sean los textos, y
    menos cuanto más sonido haya. La tasa es 0.004, y el lote, de hasta 1000 pasos. Cada vez oye
    las grabaciones con otras variaciones, y encadena las cortas. En el historial,
    `validation_loss` es la tasa de error de letras.
    """
    recordings = recording_list(recordings)
    heard = 5000 + 7 * min(9000, sum(map(len, {text for _, text in recordings})))
    seconds = sum(np.size(sound) for sound, _ in recordings) / RATE
    return fit(recognizer, recordings, validation, _usual(seconds, heard), **options)


def train_voice(
    voice: Voice,
    recognizer: Recognizer,
    recordings: Iterable[Recording],
    validation: Iterable[Recording] | None = None,
    **options: Any,
) -> History:
    """Entrena una voz con las duraciones que da el reconocedor, como `train_recognizer`."""
    if voice.alphabet != recognizer.alphabet:
        raise ValueError("La voz y el reconocedor deben tener el mismo alfabeto.")
    data = [aligned(recognizer, *recording) for recording in recording_list(recordings)]
    held_out = [aligned(recognizer, *recording) for recording in validation or []]
    return train_aligned_voice(voice, data, held_out, **options)


def train_aligned_voice(
    voice: Voice,
    data: Iterable[Aligned],
    validation: Iterable[Aligned] | None = None,
    **options: Any,
) -> History:
    """La receta de una voz, con las grabaciones ya alineadas."""
    data = list(data)
    silence = 2 * (MARGIN + 1)  # los pasos que `aligned` añade a cada grabación
    steps = sum(len(spectrogram) - silence for _, _, spectrogram in data)
    seconds = steps * FRAMES * HOP / RATE
    return fit(voice, data, validation, _usual(seconds, 10_000), **options)
