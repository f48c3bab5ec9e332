"""Lotes: varias oraciones en una matriz, con una máscara que señala el relleno."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from birnn.text.vocabulary import Ids


@dataclass(frozen=True)
class Batch:
    """Oraciones alineadas a la izquierda. El relleno no es un token: nadie lo lee."""

    ids: Ids  # (lote, tiempo)
    mask: NDArray[np.bool_]  # (lote, tiempo); False en el relleno


def pad(sentences: Sequence[Ids]) -> Batch:
    """Rellena las oraciones hasta la longitud de la más larga."""
    ids, mask = stack(sentences)
    return Batch(ids.astype(np.int32, copy=False), mask)


def stack(arrays: Sequence[NDArray[Any]]) -> tuple[NDArray[Any], NDArray[np.bool_]]:
    """Arreglos de (T, …) en uno de (lote, tiempo, …), con ceros de relleno, y su máscara."""
    lengths = np.array([len(array) for array in arrays])
    rows = np.concatenate(arrays)
    mask = np.arange(lengths.max()) < lengths[:, None]
    return unflatten(rows, mask), mask


def unflatten(rows: NDArray[Any], mask: NDArray[np.bool_]) -> NDArray[Any]:
    """Lo contrario de `padded[mask]`: cada fila en su casilla, y ceros en el relleno."""
    padded = np.zeros(mask.shape + rows.shape[1:], rows.dtype)
    padded[mask] = rows
    return padded


def check_length(words: Sequence[str], limit: int) -> None:
    """Exige que una oración tenga de 1 a `limit` palabras."""
    if not len(words):
        raise ValueError("Hay una oración vacía: no tiene ninguna palabra.")
    if len(words) > limit:
        raise ValueError(
            f"La oración «{' '.join(words[:5]):.40}…» tiene {len(words)} palabras, y el "
            f"límite es {limit}. Divídela."
        )


def group_by_length(
    lengths: Sequence[int], batch_tokens: int, rng: np.random.Generator | None = None
) -> list[list[int]]:
    """Reparte las oraciones en grupos de longitud parecida, y devuelve sus posiciones.

    Un grupo ocupa a lo sumo `batch_tokens` casillas, salvo si es una sola oración más
    larga. Con `rng` se barajan los grupos y las oraciones de igual longitud.
    """
    order = np.arange(len(lengths)) if rng is None else rng.permutation(len(lengths))
    groups: list[list[int]] = []
    for i in sorted(order.tolist(), key=lengths.__getitem__):
        if not groups or (len(groups[-1]) + 1) * lengths[i] > batch_tokens:
            groups.append([])
        groups[-1].append(i)
    return groups if rng is None else [groups[i] for i in rng.permutation(len(groups))]
