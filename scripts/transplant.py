"""Lleva un modelo de lenguaje entrenado a otro vocabulario de piezas."""

import numpy as np

import birnn
from birnn.models.views import VIEWS
from birnn.nn.core import Array
from birnn.text.pieces import END


def log_frequencies(vocabulary: birnn.Vocabulary) -> Array:
    counts = np.array(vocabulary.counts) + 1
    return np.log(counts / counts.sum())


def transplant(old: birnn.LanguageModel, new: birnn.LanguageModel) -> None:
    """Copia en `new` lo que sabe `old`, que solo difiere de él en las piezas.

    Una pieza nueva parte de la media de los embeddings con que `old` la escribía. Cada sesgo
    es el logaritmo de la frecuencia nueva, más lo que el anterior se apartaba de la suya.
    """
    for name, p in new.parameters().items():
        if name != "C" and not name.endswith(".c"):
            p.value[...] = old.parameters()[name].value

    known = {piece: i for i, piece in enumerate(old.vocabulary.tokens)}
    for i, piece in enumerate(new.vocabulary.tokens):
        if piece in known:
            parts = [known[piece]]
        else:
            parts = old.vocabulary.spell(piece.removesuffix(END))
        new.C.value[:, i] = old.C.value[:, parts].mean(axis=1)

    for view in VIEWS:
        shift = old.views.c[view].value - log_frequencies(old.vocabulary)
        usual = np.median(shift)
        shifts = [shift[known[p]] if p in known else usual for p in new.vocabulary.tokens]
        new.views.c[view].value[...] = log_frequencies(new.vocabulary) + shifts
