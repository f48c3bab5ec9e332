"""Variaciones al azar de un espectrograma, para no oír dos veces lo mismo."""

import numpy as np

from birnn.audio.spectra import BANDS, Array

Rng = np.random.Generator


def _read_at(rows: Array, places: Array) -> Array:
    """Las filas en unas posiciones que no son enteras, interpoladas."""
    places = places.clip(0, len(rows) - 1)
    share = (places % 1)[:, None].astype(rows.dtype)
    return (1 - share) * rows[places.astype(int)] + share * rows[np.ceil(places).astype(int)]


def _colour(rng: Rng, decibels: float) -> Array:
    """Una ganancia por banda, que cambia despacio, como la de un micrófono o una sala."""
    knots = rng.normal(0, decibels, 5)
    return 10 ** (np.interp(np.linspace(0, 4, BANDS), range(5), knots) / 10)


def respeak(energy: Array, rng: Rng) -> Array:
    """Más deprisa o más despacio, más grave o más aguda, y con otro volumen."""
    energy = _read_at(energy, np.arange(0, len(energy), rng.uniform(0.85, 1.15)))
    energy = _read_at(energy.T, np.arange(BANDS) * rng.uniform(0.95, 1.05)).T
    return energy * 10 ** (rng.uniform(-8, 3) / 10)


def rerecord(energy: Array, rng: Rng) -> Array:
    """Con otro micrófono y, la mitad de las veces, con ruido de fondo."""
    level = rng.integers(2) * 10 ** (rng.uniform(-60, -38) / 10)
    noise = level * _colour(rng, 5) * rng.gamma(2, 0.5, energy.shape)
    return energy * _colour(rng, 2.5) + noise


def hide(x: Array, rng: Rng) -> Array:
    """Tapa con ceros unas bandas vecinas y, cada segundo, hasta 80 ms."""
    x = x.copy()
    for first in range(0, len(x), 100):
        band = rng.integers(BANDS)
        start = first + rng.integers(100)
        x[first : first + 100, band : band + rng.integers(9)] = 0
        x[start : start + rng.integers(9)] = 0
    return x
