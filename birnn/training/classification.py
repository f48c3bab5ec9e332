"""Entrenar un clasificador, y medir sus aciertos."""

import copy
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from birnn.models.classifier import Classifier
from birnn.models.language_model import LanguageModel
from birnn.nn.core import Array
from birnn.text.labelled import Labelled, labelled_list
from birnn.text.vocabulary import Sentence
from birnn.training.fit import fit
from birnn.training.language import adapt
from birnn.training.progress import History
from birnn.training.settings import Settings


@dataclass(frozen=True)
class ClassifierEvaluation:
    """Los aciertos de un clasificador, como fracciones de 0 a 1.

    Attributes:
        accuracy: sobre todos los textos.
        macro_f1: la media del F1 de cada una de `labels`.
        examples: cuántos textos se han clasificado.
        labels: las etiquetas que aparecen entre las verdaderas o entre las predichas.
        confusion: cuántos textos de cada etiqueta (la fila) reciben cada una (la columna).
    """

    accuracy: float
    macro_f1: float
    examples: int
    labels: tuple[str, ...] = field(repr=False)
    confusion: Array = field(repr=False, compare=False)

    @property
    def f1(self) -> Array:
        """El F1 de cada una de `labels`."""
        return _f1(self.confusion)


def _f1(confusion: Array) -> Array:
    return 2 * confusion.diagonal() / (confusion.sum(axis=0) + confusion.sum(axis=1))


def compare_labels(true: Sequence[str], predicted: Sequence[str]) -> ClassifierEvaluation:
    """Las medidas de unas predicciones, vengan del método que vengan."""
    labels = tuple(sorted({*true, *predicted}))
    index, confusion = {y: i for i, y in enumerate(labels)}, np.zeros((len(labels),) * 2, int)
    for row, column in zip(true, predicted, strict=True):
        confusion[index[row], index[column]] += 1
    accuracy, macro_f1 = confusion.trace() / len(true), _f1(confusion).mean()
    return ClassifierEvaluation(float(accuracy), float(macro_f1), len(true), labels, confusion)


def evaluate_classifier(
    classifier: Classifier, examples: Iterable[Labelled]
) -> ClassifierEvaluation:
    """Compara lo que predice con las etiquetas. Una que no conoce cuenta como error."""
    texts, labels = zip(*labelled_list(examples), strict=True)
    return compare_labels(labels, classifier.predict(texts))


def adapted_to(
    model: LanguageModel, texts: Iterable[Sentence], **options: Any
) -> LanguageModel:
    """Una copia del modelo, tras leer textos sin etiquetar. Admite las opciones de `adapt`.

    Sus ajustes son más enérgicos que los de `adapt`: no importa que olvide los demás textos.
    """
    model = copy.deepcopy(model)
    options = {"epochs": 5, "learning_rate": 0.006, "dropout": 0.3} | options
    adapt(model, texts, **options)
    return model


def train_classifier(
    classifier: Classifier,
    examples: Iterable[Labelled],
    validation: Iterable[Labelled] | None = None,
    **options: Any,
) -> History:
    """Entrena la red. Los argumentos son los de `birnn.train`, con pares (texto, etiqueta).

    Args:
        validation: ejemplos apartados. Con ellos se conserva la época de menos errores, y
            `validation_loss`, en el historial, es la fracción de textos mal clasificados.
        epochs: por omisión, de 5, con 12 000 textos o más, a 15, con 4000 o menos. Si parte
            de un modelo de lenguaje, no más de 8.
        batch_tokens: por omisión, lo que ocupan de 16 a 48 textos, sin pasar de 4096.
        learning_rate: por omisión, 0.003.
    """
    examples = labelled_list(examples)
    most = 8 if classifier.transferred else 15
    epochs = min(most, max(5, round(60_000 / len(examples))))
    some = classifier.examples(examples[:: 1 + len(examples) // 1000])
    length = np.mean([classifier.length(example) for example in some])
    texts_per_batch = min(48, max(16, len(examples) / 100))
    batch_tokens = min(4096, round(length * texts_per_batch))
    usual = Settings(epochs, batch_tokens, learning_rate=0.003)
    return fit(classifier, examples, validation, usual, **options)
