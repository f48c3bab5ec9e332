"""De la onda al espectrograma, y de vuelta. Cada fila de un espectrograma es una trama."""

from functools import cache
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from birnn.audio.sound import RATE, Sound

Array = NDArray[Any]
SIZE = 256  # una trama dura 32 ms
HOP = 80  # y empieza una cada 10
WINDOW = np.hanning(SIZE + 1)[:-1]
FREQUENCIES = np.fft.rfftfreq(SIZE, 1 / RATE)
BANDS = 40
LOWEST, HIGHEST = 60, 3700  # en Hz; más arriba recorta el cambio de frecuencia de muestreo
FLOOR = 1e-6  # lo que queda 60 dB por debajo de lo más fuerte cuenta como silencio


def stft(sound: Array) -> Array:
    """La transformada de Fourier de cada trama. La trama t se centra en la muestra t · HOP."""
    frames = sliding_window_view(np.pad(sound, SIZE // 2), SIZE)[::HOP]
    return np.fft.rfft(frames * WINDOW)


def istft(spectra: Array) -> Array:
    """La onda cuyas tramas más se parecen, por mínimos cuadrados, a las de `spectra`."""
    frames = np.fft.irfft(spectra) * WINDOW
    places = (HOP * np.arange(len(frames))[:, None] + np.arange(SIZE)).ravel()
    total = np.bincount(places, frames.ravel())
    weight = np.bincount(places, np.tile(WINDOW**2, len(frames)))
    inside = slice(SIZE // 2, -SIZE // 2)
    return total[inside] / weight[inside]


def mel(hertz: Any) -> Any:
    """La escala mel: casi lineal en los graves, y logarítmica en los agudos."""
    return 2595 * np.log10(1 + hertz / 700)


@cache
def mel_filters() -> Array:
    """Un triángulo por banda, de (BANDS, frecuencias). Acaba en los centros vecinos."""
    edges, step = np.linspace(mel(LOWEST), mel(HIGHEST), BANDS + 2, retstep=True)
    return np.maximum(0, 1 - abs(mel(FREQUENCIES) - edges[1:-1, None]) / step)


def mel_energy(sound: Array) -> Array:
    """La energía de cada banda, de (tramas, BANDS), entre la de la trama más fuerte."""
    centred = sound - sound.mean() if len(sound) else sound  # hay micrófonos con desviación
    energy = abs(stft(centred)) ** 2 @ mel_filters().T
    return (energy / (energy.sum(axis=1).max() + 1e-20)).astype(np.float32)


def compress(energy: Array) -> Array:
    """El logaritmo, con una escala cómoda para una red: de -1, el silencio, a 2."""
    return np.log10(energy + FLOOR) / 2 + 2


def expand(x: Array) -> Array:
    """Lo contrario de `compress`."""
    return np.maximum(10 ** (2 * x - 4) - FLOOR, 0)


def is_silent(energy: Array) -> bool:
    """El ruido de fondo es parejo. En la voz, alguna zona del espectro cambia 7 dB o más."""
    heard = energy[energy.sum(axis=1) > FLOOR]  # los ceros exactos los pone el programa
    if len(heard) < 10:
        return True
    zones = sliding_window_view(heard, 5, axis=0).reshape(len(heard) - 4, 5, -1).mean(axis=2)
    quiet, loud = np.percentile(zones + FLOOR, [10, 99], axis=0)  # de cada 50 ms y 8 bandas
    return bool((loud < 5 * quiet).all())


def magnitudes(energy: Array) -> Array:
    """De las bandas a |stft|: la energía de cada una se reparte entre sus frecuencias."""
    filters = mel_filters()
    return np.sqrt((energy / filters.sum(axis=1)) @ filters)


def griffin_lim(magnitude: Array, iterations: int = 60, seed: int = 0) -> Sound:
    """Una onda con esas magnitudes, más o menos: su fase empieza al azar y se corrige."""
    phase = np.random.default_rng(seed).uniform(-np.pi, np.pi, magnitude.shape)
    for _ in range(iterations):
        phase = np.angle(stft(istft(magnitude * np.exp(1j * phase))))
    return istft(magnitude * np.exp(1j * phase)).astype(np.float32)
