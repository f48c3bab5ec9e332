"""El modelo ingenuo del capítulo 2, que lee la palabra que debe predecir."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from birnn import nn
from birnn.text.batches import pad
from birnn.text.vocabulary import Sentence, Vocabulary

_BATCH = 16  # oraciones
_RATE = 0.02
_CELL_RATE = 0.002  # con más, las celdas amplifican el redondeo de cada procesador


def train_naive(
    vocabulary: Vocabulary, sentences: Iterable[Sentence], size: int, epochs: int, seed: int = 0
) -> dict[str, Any]:
    """Entrena z_{t+1} = W [h→_t; h←_t] + c, con celdas de Elman y d = m = `size`.

    Devuelve los arreglos "C", "W" y "c", y en "left" y "right", los V, U y b de cada celda.
    """
    rng = np.random.default_rng(seed)
    N = len(vocabulary)
    C = nn.Parameter(rng.normal(0, 0.5, (size, N)).astype("float32"))
    W = nn.Parameter(np.zeros((N, 2 * size), "float32"))
    c = nn.Parameter(np.zeros(N, "float32"))
    left, right = nn.Elman(size, size, rng, "float32"), nn.Elman(size, size, rng, "float32")
    encoder = nn.Stack(
        nn.Embedding(C), nn.Bidirectional(nn.Recurrent(left), nn.Recurrent(right))
    )
    output = nn.Linear(W, c)
    optimizer = nn.Adam([C, W, c])
    cell_optimizer = nn.Adam([*left.parameters().values(), *right.parameters().values()])

    encoded = sorted(vocabulary.encode_all(sentences), key=len)
    for _ in range(epochs):
        for start in rng.permutation(range(0, len(encoded), _BATCH)):
            batch = pad(encoded[start : start + _BATCH])
            row, t = np.nonzero(batch.mask[:, 1:])
            h, encoder_backward = encoder(batch.ids, batch.mask)
            z, output_backward = output(h[row, t])  # los dos estados de t…
            _, dz = nn.cross_entropy(z, batch.ids[row, t + 1])  # …predicen el token t + 1
            dh = np.zeros_like(h)
            dh[row, t] = output_backward(dz)
            encoder_backward(dh)
            optimizer.step(_RATE)
            cell_optimizer.step(_CELL_RATE)

    cells = {
        side: {name: parameter.value for name, parameter in cell.parameters().items()}
        for side, cell in (("left", left), ("right", right))
    }
    return {"C": C.value, "W": W.value, "c": c.value, **cells}
