"""Comprobaciones de argumentos, con un mensaje que dice qué corregir."""

import inspect
import math
import warnings
from collections.abc import Collection, Sequence
from contextlib import suppress
from numbers import Integral, Real
from pathlib import Path

import numpy as np

ALWAYS_FITS = 150 * 10**6  # bytes: lo que ya piden por su cuenta los hilos y BLAS


def check_integer(name: str, value: object, minimum: int = 1) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < minimum:
        raise ValueError(
            f"{name} debe ser un entero mayor o igual que {minimum}, no {value!r}."
        )


def check_number(
    name: str, value: object, low: float = 0, high: float = math.inf, ends: str = "()"
) -> None:
    """Exige un número del intervalo; `ends` dice qué extremos incluye: "()", "[)", "(]"."""
    x = float(value) if isinstance(value, Real) else math.nan
    if not (low < x < high or (x == low and ends[0] == "[") or (x == high and ends[1] == "]")):
        interval = f"{ends[0]}{low:g}, {high:g}{ends[1]}".replace("inf", "∞")
        raise ValueError(f"{name} debe ser un número del intervalo {interval}, no {value!r}.")


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} no puede ser {value!r}. Elige entre: {', '.join(choices)}.")


def check_flag(name: str, value: object) -> None:
    if not isinstance(value, bool):
        raise ValueError(f"{name} debe ser True o False, no {value!r}.")


def check_memory(what: str, size: int) -> None:
    """Exige que quepan `size` bytes más en la memoria del equipo."""
    if size > ALWAYS_FITS and not _fits(size + ALWAYS_FITS):
        raise ValueError(
            f"{what} necesita unos {(size + ALWAYS_FITS) // 10**6} MB de memoria, y no los "
            "hay. Reduce las dimensiones, las capas, el vocabulario o el lote."
        )


def _fits(size: int) -> bool:
    import psutil

    limit = psutil.virtual_memory().total
    with suppress(OSError, ValueError):  # el límite de un contenedor, si lo hay
        limit = min(limit, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    if size > limit - psutil.Process().memory_info().rss:
        return False
    try:
        np.empty(size, dtype=np.uint8)  # reserva sin ocupar: solo falla si hay un tope
    except MemoryError:
        return False
    return True


def listed(items: Sequence[object], most: int = 10) -> str:
    """Los primeros elementos, separados por comas, y cuántos más hay."""
    shown = ", ".join(map(str, items[:most]))
    if len(items) > most:
        shown += f" y {len(items) - most} más"
    return shown


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    """Un aviso que señala la línea de quien llamó al paquete."""
    frame = inspect.currentframe()
    level = 1
    while frame and frame.f_globals.get("__name__", "").startswith("birnn."):
        frame = frame.f_back
        level = level + 1
    warnings.warn(message, category, stacklevel=level)
