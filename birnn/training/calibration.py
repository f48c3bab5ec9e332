"""Las cuentas de la calibración: los textos apartados, su temperatura y el error."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from birnn import nn
from birnn.models.calibration import discount, seen_in
from birnn.models.classifier import Classifier
from birnn.nn.core import Array
from birnn.text.labelled import Labelled, text_key

FOLDS = 5
FOLD_SIZE = 1000  # una tabla grande se corta en más partes, de este tamaño
TEMPERATURES = (0.01, 10_000.0)  # entre cuáles se busca
BINS = 10


def distinct(examples: Sequence[Labelled]) -> list[Labelled]:
    """Una sola copia de cada texto con cada etiqueta, para que ninguno cuente dos veces."""
    return list({(text_key(text), label): (text, label) for text, label in examples}.values())


def folds(
    examples: Sequence[Labelled], seed: int
) -> Iterator[tuple[list[Labelled], list[Labelled]]]:
    """Para cada parte de una validación cruzada, los ejemplos que quedan y los apartados.

    Los textos de cada clase se reparten como naipes, y las copias de uno van siempre juntas.
    """
    keys = [text_key(text) for text, _ in examples]
    label_of = {key: label for key, (_, label) in zip(keys, examples, strict=True)}
    deck = list(label_of)
    np.random.default_rng(seed).shuffle(deck)
    deck.sort(key=label_of.__getitem__)
    count = max(FOLDS, len(deck) // FOLD_SIZE)
    for k in range(min(count, len(deck))):
        hand = set(deck[k::count])
        rest = [pair for key, pair in zip(keys, examples, strict=True) if key not in hand]
        apart = [pair for key, pair in zip(keys, examples, strict=True) if key in hand]
        yield rest, distinct(apart)


class Trial(NamedTuple):
    """Lo que contesta un clasificador a unos textos que no ha ajustado."""

    z: Array  # (textos, clases): las puntuaciones, a falta de dividirlas entre la temperatura
    y: Array  # la columna de la clase correcta, o -1 si el clasificador no la conoce
    true: Sequence[str]
    predicted: Sequence[str]

    @classmethod
    def of(
        cls, classifier: Classifier, fitted: Sequence[Labelled], apart: Sequence[Labelled]
    ) -> Self:
        """Prueba con los ejemplos `apart` un clasificador que se entrenó con `fitted`."""
        seen = seen_in(classifier.words(text for text, _ in fitted))
        words = classifier.words(text for text, _ in apart)
        z = discount(classifier.scores(words), words, seen)
        true = [label for _, label in apart]
        predicted = [classifier.labels[i] for i in z.argmax(axis=1)]
        return cls(z, classifier.indices(true), true, predicted)


def best_temperature(scored: Sequence[tuple[Array, Array]]) -> float:
    """La τ con que softmax(z / τ) da la menor pérdida.

    Recibe pares de puntuaciones, de (textos, clases), e índices de la clase correcta. Un -1
    dice que no es ninguna de esas, y entonces lo mejor es repartir la probabilidad.
    """
    # Acertar n de n no prueba que nunca se falle: cada objetivo reparte ε entre las clases.
    epsilon = 2 / (sum(len(z) for z, _ in scored) + 2)
    target = 0.0
    for z, y in scored:
        mean = z.mean(axis=1)
        correct = np.where(y >= 0, z[np.arange(len(z)), y], mean)
        target += ((1 - epsilon) * correct + epsilon * mean).sum()

    # En el mínimo, la puntuación que espera el modelo es, en total, la de los objetivos.
    low, high = TEMPERATURES
    while high / low > 1 + 1e-6:
        middle = math.sqrt(low * high)
        expected = sum((nn.softmax(z / middle) * z).sum() for z, _ in scored)
        if expected < target:
            high = middle  # duda demasiado
        else:
            low = middle
    return high


class Reliability(NamedTuple):
    """Para cada tramo de confianza que no esté vacío: sus respuestas, y sus dos medias."""

    counts: Array
    confidence: Array
    accuracy: Array

    @property
    def error(self) -> float:
        """El error de calibración esperado (ECE)."""
        return float(np.average(abs(self.confidence - self.accuracy), weights=self.counts))


def reliability(confidence: ArrayLike, right: ArrayLike) -> Reliability:
    """Reparte unas respuestas en diez tramos iguales, según la probabilidad que se les dio."""
    confidence = np.asarray(confidence, dtype=float)
    bins = np.minimum((confidence * BINS).astype(int), BINS - 1)
    _, place, counts = np.unique(bins, return_inverse=True, return_counts=True)
    hits = np.bincount(place, weights=np.asarray(right, dtype=float))
    return Reliability(counts, np.bincount(place, weights=confidence) / counts, hits / counts)
