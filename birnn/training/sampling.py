"""Cuándo se entrena con la softmax muestreada, y qué cambia mientras tanto en el modelo."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from birnn.models.base import Example, Model
from birnn.models.language_model import LanguageModel
from birnn.nn.outputs import inclusion_probabilities

SAMPLES = 1280  # la muestra por omisión
MAX_EXACT = 8000  # hasta cuántas piezas no se muestrea


def usual_samples(model: LanguageModel) -> int | None:
    """El tamaño de la muestra por omisión, o `None` si basta la softmax exacta."""
    large = model.vocabulary.spelled and len(model.vocabulary) > MAX_EXACT
    return SAMPLES if large and model.architecture.tied else None


@contextmanager
def sampling(model: Model, examples: Sequence[Example], samples: int | None) -> Iterator[None]:
    """Mientras dura, la softmax es muestreada, y los embeddings y sus sesgos, dispersos."""
    if not samples:
        yield
        return
    if not (isinstance(model, LanguageModel) and model.architecture.tied):
        raise ValueError("La softmax muestreada (samples) pide un LanguageModel con tied=True.")
    N = len(model.vocabulary)
    counts = np.bincount(np.concatenate([ids for (ids,) in examples]), minlength=N)
    model.inclusion = inclusion_probabilities(counts, samples)
    sparse = [model.C, *model.views.c.values()]
    for p in sparse:
        p.used = np.ones(N, dtype=bool)
    try:
        yield
    finally:
        model.inclusion = None
        for p in sparse:
            p.used = None
