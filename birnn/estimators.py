# mypy: allow-subclassing-any
"""Los modelos como estimadores de scikit-learn: un transformador y un clasificador."""

import os
from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.validation import check_is_fitted, column_or_1d

from birnn.checks import check_number
from birnn.contextual import word_vectors
from birnn.formats.destinations import StrPath
from birnn.models.classifier import Classifier
from birnn.models.language_model import LanguageModel
from birnn.nn.core import Array
from birnn.text.vocabulary import Sentence
from birnn.training.classification import adapted_to, train_classifier

__all__ = ["ContextVectorizer", "TextClassifier"]

Example = Sentence | tuple[Sentence, int]


def _loaded(model: LanguageModel | StrPath) -> LanguageModel:
    return LanguageModel.load(model) if isinstance(model, str | os.PathLike) else model


def _listed(X: Any) -> list[Any]:
    """Los ejemplos de una lista, de una columna o de una tabla que solo tiene una."""
    if isinstance(X, str | bytes):
        raise TypeError("X es una lista o una columna de ejemplos, no un texto.")
    if not hasattr(X, "shape") or len(X.shape) != 2:
        return [row[0] if _is_wrapped_text(row) else row for row in X]
    rows = np.asarray(X, dtype=object).tolist()  # de un arreglo, o de una tabla de pandas
    if X.shape[1] == 1:
        return [cell for (cell,) in rows]
    if isinstance(X, np.ndarray) and all(map(_is_sentence_and_position, rows)):
        return rows
    raise ValueError(
        f"X tiene {X.shape[1]} columnas. Pasa solo la de los textos o, si cada fila son los "
        "tokens de una oración, una lista de listas."
    )


def _is_wrapped_text(row: object) -> bool:
    """Si es como `["el perro come"]`, que no puede ser una oración de un solo token."""
    match row:
        case [str() as text]:
            return len(text.split()) > 1
    return False


def _is_sentence_and_position(row: Sequence[object]) -> bool:
    return len(row) == 2 and isinstance(row[1], Integral)


def _labels(y: ArrayLike, texts: int) -> Array:
    """Las etiquetas en un vector. No puede faltar ninguna, ni ser una cantidad."""
    given = np.asarray(y, dtype=object)  # así un NaN entre textos no se convierte en «nan»
    if given.shape not in ((texts,), (texts, 1)):
        raise ValueError(f"Hay {texts} textos, y las etiquetas son de {given.shape}.")
    for number, label in enumerate(given.ravel(), 1):
        if isinstance(label, str | Integral | np.bool_):
            continue
        if not isinstance(label, Real) or np.isnan(float(label)):
            raise ValueError(f"La etiqueta {number} es {label!r}, no una clase: quita los NaN.")
        if not float(label).is_integer():
            raise ValueError(
                f"La etiqueta {number} es {label}, un valor continuo, y hacen falta clases."
            )
    if len({isinstance(label, str) for label in given.ravel()}) > 1:
        raise ValueError("Las etiquetas mezclan textos y números. Conviértelas en textos.")
    return column_or_1d(y, warn=True)


class _TextEstimator(BaseEstimator):
    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.two_d_array = False
        return tags


class ContextVectorizer(TransformerMixin, _TextEstimator):
    """Convierte cada ejemplo en un vector, con un modelo de lenguaje ya entrenado.

    Un ejemplo es una oración, que da la media de los vectores de sus tokens, o un par
    `(oración, t)`, que da el de su token t, contado desde 1. La oración es un texto o una
    lista de tokens.

    Args:
        model: un `LanguageModel`, la ruta de uno o el nombre de uno incluido. No se modifica.
        level: 0 para los embeddings; j para [h→_t; h←_t] en la capa j-ésima, contada desde
            1. Por omisión, la última.
    """

    def __init__(
        self, model: LanguageModel | StrPath = "cotidiano", *, level: int | None = None
    ) -> None:
        self.model = model
        self.level = level

    def fit(self, X: Iterable[Example], y: object = None) -> Self:
        """Carga el modelo. No aprende nada de `X` ni de `y`."""
        model = _loaded(self.model)
        self._width = word_vectors(model, [["<unk>"]], self.level)[0].shape[1]
        self.model_ = model
        return self

    def transform(self, X: Iterable[Example]) -> Array:
        """Una fila por ejemplo: d columnas en el nivel 0, y 2m en los demás."""
        check_is_fitted(self, msg="Llama a fit antes de usar este %(name)s.")
        examples = [self._read(example, number) for number, example in enumerate(_listed(X), 1)]
        if not examples:
            return np.empty((0, self._width))
        vectors = word_vectors(self.model_, [tokens for tokens, _ in examples], self.level)
        chosen = zip(vectors, examples, strict=True)
        return np.array([h[rows].mean(axis=0) for h, (_, rows) in chosen], dtype=float)

    def _read(self, example: Any, number: int) -> tuple[list[str], slice]:
        """Los tokens de un ejemplo, y cuáles de ellos se promedian."""
        match example.tolist() if isinstance(example, np.ndarray) else example:
            case (sentence, Integral() as position):
                tokens = self.model_.vocabulary.tokenize(sentence)
                t = int(position)
                if not 1 <= t <= len(tokens):
                    raise ValueError(
                        f"El ejemplo {number} pide el token {t}, y van de 1 a {len(tokens)}."
                    )
                return tokens, slice(t - 1, t)
        if not (tokens := self.model_.vocabulary.tokenize(example)):
            raise ValueError(f"El ejemplo {number} está vacío: no tiene ningún token.")
        return tokens, slice(None)

    def get_feature_names_out(self, input_features: object = None) -> Array:
        """Los nombres de las columnas: «contextvectorizer0», «contextvectorizer1»…"""
        check_is_fitted(self, msg="Llama a fit antes de usar este %(name)s.")
        return np.array([f"contextvectorizer{i}" for i in range(self._width)], dtype=object)


class TextClassifier(ClassifierMixin, _TextEstimator):
    """Un `birnn.Classifier` con `fit` y `predict`, para `cross_val_score` o `GridSearchCV`.

    Tras `fit`, la red, ya calibrada, está en `classifier_`, y las clases, en `classes_`.

    Args:
        model: el modelo de lenguaje del que parte, que no se modifica: un `LanguageModel`, su
            ruta o el nombre de uno incluido. Con `None`, parte de cero.
        unlabelled: textos sin etiquetar que ese modelo lee antes, en cada `fit`.
        linear_weight: el peso de la SVM, como en `Classifier`. Con 0, decide la red sola.
        class_weight: cuánto pesa cada clase, en un diccionario, o "balanced" para que todas
            pesen en total lo mismo. Su probabilidad se multiplica por ese peso y se normaliza:
            es la que habría si la clase fuera tantas veces más frecuente.
        epochs: por omisión, las de `train_classifier`.
        seed: la semilla de los pesos iniciales, de los lotes y del dropout.
    """

    def __init__(
        self,
        model: LanguageModel | StrPath | None = "general",
        *,
        unlabelled: Sequence[Sentence] | None = None,
        linear_weight: float | None = None,
        class_weight: Mapping[Any, float] | str | None = None,
        epochs: int | None = None,
        seed: int = 0,
    ) -> None:
        self.model = model
        self.unlabelled = unlabelled
        self.linear_weight = linear_weight
        self.class_weight = class_weight
        self.epochs = epochs
        self.seed = seed

    def fit(self, X: Iterable[Sentence], y: ArrayLike) -> Self:
        """Entrena con los textos `X` y sus etiquetas `y`, que pueden ser textos o enteros."""
        texts = _listed(X)
        labels = _labels(y, len(texts))
        classes, indices = np.unique(labels, return_inverse=True)
        weights = self._weights(classes, labels)
        examples = [(text, str(classes[i])) for text, i in zip(texts, indices, strict=True)]
        network = Classifier(
            examples, pretrained=self._start(), linear_weight=self.linear_weight, seed=self.seed
        )
        train_classifier(network, examples, epochs=self.epochs, seed=self.seed, progress=False)
        network.favour(weights)
        network.pretrained = None  # ya no hace falta, y triplicaría un pickle
        self.classifier_ = network
        self.classes_ = classes
        return self

    def _start(self) -> LanguageModel | None:
        """El modelo de lenguaje del que parte la red, ya adaptado."""
        if self.model is None:
            if self.unlabelled is not None:
                raise ValueError("unlabelled adapta un modelo ya entrenado: indica model.")
            return None
        start = _loaded(self.model)
        if self.unlabelled is None:
            return start
        return adapted_to(start, _listed(self.unlabelled), seed=self.seed, progress=False)

    def _weights(self, classes: Array, labels: Array) -> dict[str, float]:
        """El peso de cada clase, por el nombre que le da la red."""
        weights = compute_class_weight(self.class_weight, classes=classes, y=labels)
        for weight in weights.tolist():
            check_number("El peso de una clase", weight)
        return dict(zip(map(str, classes), weights.tolist(), strict=True))

    def predict_proba(self, X: Iterable[Sentence]) -> Array:
        """La probabilidad de cada una de `classes_`, con una fila por texto."""
        check_is_fitted(self, msg="Llama a fit antes de usar este %(name)s.")
        order = [self.classifier_.labels.index(str(label)) for label in self.classes_]
        return np.exp(self.classifier_.log_probabilities(_listed(X)))[:, order]

    def predict(self, X: Iterable[Sentence]) -> Array:
        """La clase más probable de cada texto."""
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]
