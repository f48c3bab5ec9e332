"""Lo que usa el capítulo «Voz»: una vocal de laboratorio, y un oyente que no puede esperar."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from birnn import nn
from birnn.audio.sound import RATE, as_sound
from birnn.audio.spectra import compress, mel_energy
from birnn.models.recognizer import Recognizer, as_steps, with_margins
from birnn.nn.core import Array
from birnn.text.batches import stack

# Las dos primeras resonancias de cada vocal, en Hz: valores redondos, para una voz grave.
FORMANTS = {
    "a": (700, 1300),
    "e": (450, 1900),
    "i": (300, 2300),
    "o": (450, 900),
    "u": (300, 750),
}
BLOCK, MEMORY = 4, 60  # los pasos que el impaciente escribe de una vez, y los que recuerda


def vowels(letters: Sequence[str], pitch: float = 125, seconds: float = 0.3) -> Array:
    """Cada vocal es una suma de múltiplos de `pitch`, más fuertes cerca de sus resonancias."""
    t = np.arange(round(seconds * RATE)) / RATE
    harmonics = np.arange(pitch, 3700, pitch)
    waves = np.sin(2 * np.pi * harmonics[:, None] * t)
    fade = np.sin(np.pi * t / seconds) ** 0.5
    gains = [sum(1 / (1 + ((harmonics - f) / 80) ** 2) for f in FORMANTS[v]) for v in letters]
    sound = np.hstack([fade * (gain @ waves) for gain in gains])
    return 0.9 * sound / abs(sound).max()


def impatient(model: Recognizer, sound: ArrayLike, wait: int) -> Array:
    """El log p de cada bloque de pasos, si la red solo oye `wait` pasos más allá."""
    x = as_steps(compress(with_margins(mel_energy(as_sound(sound)))))
    starts = range(0, len(x), BLOCK)
    heard, mask = stack([x[max(0, t - MEMORY) : t + BLOCK + wait] for t in starts])
    z, _ = model.network(heard.astype(model.architecture.dtype), mask)
    blocks = [row[min(t, MEMORY) :][:BLOCK] for t, row in zip(starts, z, strict=True)]
    return nn.log_softmax(np.vstack(blocks)[: len(x)])
