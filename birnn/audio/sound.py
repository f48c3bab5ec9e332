"""Un sonido, en el paquete, es un canal, a `RATE` muestras por segundo."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

RATE = 8000  # la del teléfono
MAX_SECONDS = 60
Sound = NDArray[np.float32]


def check_seconds(seconds: float, name: str = "El sonido") -> None:
    if seconds > MAX_SECONDS:
        raise ValueError(
            f"{name} dura {seconds:.1f} s, y el límite es de {MAX_SECONDS}. Pártelo en trozos."
        )


def as_sound(samples: ArrayLike) -> Sound:
    """Comprueba que son las muestras de un canal, y que no son demasiadas."""
    sound = np.asarray(samples)
    if sound.ndim != 1 or sound.dtype.kind not in "fi" or not np.isfinite(sound).all():
        raise ValueError(
            "Un sonido es un arreglo de números finitos con un solo eje. Para leer un archivo, "
            "usa birnn.read_sound."
        )
    check_seconds(len(sound) / RATE)
    return sound.astype(np.float32, copy=False)


def mix(channels: Sound) -> Sound:
    """La media de los canales, que son las columnas de `channels`.

    Un canal en contrafase con el más fuerte lo anularía, así que antes se le cambia el signo.
    """
    centred = channels - channels.mean(axis=0)
    loudest = centred[:, centred.var(axis=0).argmax()]
    opposed = loudest @ centred < 0
    return np.where(opposed, -channels, channels).mean(axis=1)
