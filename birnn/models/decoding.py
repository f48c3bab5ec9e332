"""La búsqueda en haz de un decodificador, para varias oraciones a la vez."""

from collections.abc import Callable

import numpy as np

from birnn.nn.cells import State
from birnn.nn.core import Array
from birnn.nn.losses import log_softmax
from birnn.text.vocabulary import BOS, EOS, UNK

Step = Callable[[Array, State], tuple[Array, State, Array]]  # token, estado -> z, estado, α


def search(step: Step, state: State, limits: Array, width: int) -> list[tuple[Array, Array]]:
    """Los tokens y los pesos α de la salida con más log p por token de cada oración.

    Args:
        step: un paso del decodificador.
        state: su estado inicial. Cada oración ocupa `width` filas seguidas, una por hipótesis.
        limits: cuántos tokens puede escribir cada oración.
        width: la anchura del haz.
    """
    B = len(limits)
    limits = np.repeat(limits, width)
    first = width * np.arange(B)  # la primera fila de cada oración
    score = np.full(B * width, -np.inf)
    score[first] = 0  # al empezar solo hay una hipótesis
    word = np.full(B * width, BOS)
    size = np.zeros(B * width, int)
    done = np.isinf(score)
    steps = []
    while not done.all():
        z, state, alpha = step(word, state)
        z[:, [BOS, UNK]] = -np.inf
        log_p = log_softmax(z)
        log_p[done] = -np.inf  # una hipótesis acabada solo puede seguir igual
        log_p[done, EOS] = 0
        N = log_p.shape[1]
        candidates = (score[:, None] + log_p).reshape(B, width * N)
        best = np.argpartition(-candidates, width - 1, axis=1)[:, :width]
        score = np.take_along_axis(candidates, best, axis=1).ravel()
        parent = (first[:, None] + best // N).ravel()
        word = (best % N).ravel()
        state = tuple(part[parent] for part in state)
        size = np.where(done[parent], size[parent], size[parent] + 1)
        done = (word == EOS) | (size >= limits) | np.isinf(score)
        steps.append((parent, word, alpha[parent]))

    mean = score / np.maximum(size, 1)
    winners = first + mean.reshape(B, width).argmax(axis=1)
    ids, alphas = _trace_back(steps, winners)
    return [(ids[i, :n], alphas[i, :n]) for i, n in enumerate(size[winners])]


def _trace_back(steps: list[tuple[Array, Array, Array]], rows: Array) -> tuple[Array, Array]:
    """Los tokens y los pesos α de unas hipótesis, de cada una hacia sus antepasadas."""
    words, alphas = [], []
    for parent, word, alpha in reversed(steps):
        words.append(word[rows])
        alphas.append(alpha[rows])
        rows = parent[rows]
    return np.stack(words[::-1], axis=1), np.stack(alphas[::-1], axis=1)
