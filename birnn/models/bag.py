"""El método sencillo para clasificar textos: TF-IDF y una SVM lineal, de scikit-learn."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from birnn import nn
from birnn.nn.core import Array

MAX_FEATURES = 100_000
Words = Sequence[str]


def ngrams(words: Words) -> list[str]:
    """Cada palabra, cada par de palabras y los trozos de 2 a 5 letras de cada palabra."""
    found = [f"={word}" for word in words] + [f"={a} {b}" for a, b in pairwise(words)]
    for word in words:
        padded = f" {word} "
        found += [padded[i : i + n] for n in range(2, 6) for i in range(len(padded) - n + 1)]
    return found


class BagOfNgrams:
    """z = W tfidf(texto) + c: una puntuación por clase, sin mirar apenas el orden."""

    def __init__(self, features: Sequence[str], classes: int) -> None:
        self.features = list(features)
        self.idf = nn.Parameter(np.zeros(len(features), np.float32))
        self.W = nn.Parameter(np.zeros((classes, len(features)), np.float32))
        self.c = nn.Parameter(np.zeros(classes, np.float32))

    @classmethod
    def fit(cls, texts: Sequence[Words], labels: Sequence[int]) -> "BagOfNgrams":
        """Las etiquetas son índices desde 0, y no falta ninguno."""
        from sklearn.svm import LinearSVC

        tfidf = _tfidf(max_features=MAX_FEATURES)
        # Con muchos textos, scikit-learn pasaría al problema primal, que aquí es más lento.
        svm = LinearSVC(dual=True, random_state=0).fit(tfidf.fit_transform(texts), labels)
        bag = cls(tfidf.get_feature_names_out(), len(svm.classes_))
        bag.idf.value[...] = tfidf.idf_
        bag.W.value[...] = svm.coef_
        bag.c.value[...] = svm.intercept_
        if len(svm.classes_) == 2:  # solo da la fila de la segunda; la primera es su opuesta
            bag.W.value[0] *= -1
            bag.c.value[0] *= -1
        return bag

    def parameters(self) -> dict[str, nn.Parameter]:
        return {"idf": self.idf, "W": self.W, "c": self.c}

    def __call__(self, texts: Sequence[Words]) -> Array:
        x = self._vectorizer.transform(texts)
        present = np.unique(x.indices)  # unos pocos textos tocan muy pocas columnas de W
        return x[:, present] @ self.W.value[:, present].T + self.c.value

    @cached_property
    def _vectorizer(self) -> Any:
        tfidf = _tfidf(vocabulary=self.features)
        tfidf.idf_ = self.idf.value
        return tfidf


def _tfidf(**options: Any) -> Any:
    from sklearn.feature_extraction.text import TfidfVectorizer  # tarda en cargarse

    return TfidfVectorizer(analyzer=ngrams, sublinear_tf=True, dtype=np.float32, **options)
