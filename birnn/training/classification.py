"""Entrenar un clasificador, calibrarlo y medir sus aciertos."""

import copy
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from birnn.models.calibration import Calibration, seen_in
from birnn.models.classifier import Classifier
from birnn.models.language_model import LanguageModel
from birnn.nn.core import Array
from birnn.text.labelled import Labelled, class_of_each, labelled_list, text_key
from birnn.text.passages import Text
from birnn.training.calibration import Trial, best_temperature, distinct, folds, reliability
from birnn.training.checkpoint import Begun
from birnn.training.fit import fit
from birnn.training.language import adapt
from birnn.training.progress import History
from birnn.training.settings import Settings

ENOUGH = 400  # con tantos textos apartados, la exactitud se conoce con unos 4 puntos de margen
ONLY_FOR_THE_MODEL = ("checkpoint", "resume", "on_epoch", "command")  # y no para sus réplicas


@dataclass(frozen=True)
class ClassifierEvaluation:
    """Los aciertos de un clasificador, como fracciones de 0 a 1.

    Attributes:
        accuracy: sobre todos los textos.
        macro_f1: la media del F1 de cada una de `labels`.
        examples: cuántos textos se han clasificado.
        labels: las etiquetas que aparecen entre las verdaderas o entre las predichas.
        confusion: cuántos textos de cada etiqueta (la fila) reciben cada una (la columna).
        calibration_error: cuánto se aparta, en promedio, la probabilidad de una respuesta de
            la frecuencia con que acierta (ECE, con diez tramos); `None` sin probabilidades.
    """

    accuracy: float
    macro_f1: float
    examples: int
    labels: tuple[str, ...] = field(repr=False)
    confusion: Array = field(repr=False, compare=False)
    calibration_error: float | None = None

    @property
    def f1(self) -> Array:
        """El F1 de cada una de `labels`."""
        return _f1(self.confusion)


def _f1(confusion: Array) -> Array:
    return 2 * confusion.diagonal() / (confusion.sum(axis=0) + confusion.sum(axis=1))


def compare_labels(true: Sequence[str], predicted: Sequence[str]) -> ClassifierEvaluation:
    """Las medidas de unas predicciones, vengan del método que vengan."""
    labels = tuple(sorted({*true, *predicted}))
    index = {label: i for i, label in enumerate(labels)}
    confusion = np.zeros((len(labels), len(labels)), int)
    for row, column in zip(true, predicted, strict=True):
        confusion[index[row], index[column]] += 1
    accuracy = float(confusion.trace() / len(true))
    macro_f1 = float(_f1(confusion).mean())
    return ClassifierEvaluation(accuracy, macro_f1, len(true), labels, confusion)


def evaluate_classifier(
    classifier: Classifier, examples: Iterable[Labelled]
) -> ClassifierEvaluation:
    """Compara lo que predice con las etiquetas, sin mirar sus mayúsculas ni sus acentos.

    Una etiqueta que no conoce cuenta como error.
    """
    texts, true = zip(*_as_it_spells(classifier, examples), strict=True)
    log_p = classifier.log_probabilities(texts)
    predicted = [classifier.labels[i] for i in log_p.argmax(axis=1)]
    right = [a == b for a, b in zip(true, predicted, strict=True)]
    error = reliability(np.exp(log_p.max(axis=1)), right).error
    return replace(compare_labels(true, predicted), calibration_error=error)


def _as_it_spells(classifier: Classifier, examples: Iterable[Labelled]) -> list[Labelled]:
    examples = labelled_list(examples)
    class_of = class_of_each((label for _, label in examples), classifier.labels)
    return [(text, class_of[label]) for text, label in examples]


def adapted_to(model: LanguageModel, texts: Iterable[Text], **options: Any) -> LanguageModel:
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
    *,
    calibrate: bool = True,
    report: Callable[[str], object] | None = None,
    **options: Any,
) -> History:
    """Entrena la red y calibra sus probabilidades. Admite los argumentos de `birnn.train`.

    Para calibrar hacen falta 400 textos que no se hayan ajustado. Los que no dé `validation`
    salen de entrenar réplicas, cada una sin una parte de los ejemplos: cinco con menos de 500,
    y solo una con más de 2000. El resultado queda en `classifier.calibration`.

    Args:
        classifier: el clasificador, que se modifica.
        examples: los pares (texto, etiqueta) con que se creó.
        validation: ejemplos apartados. Con ellos se conserva la época de menos errores, y
            `validation_loss`, en el historial, es la fracción de textos mal clasificados.
        calibrate: con `False` acaba antes y predice lo mismo, sin probabilidades fiables.
        report: recibe los mensajes de la calibración. Por omisión acompañan a la barra.

    Keyword Args:
        epochs: por omisión, de 5, con 12 000 textos o más, a 15, con 4000 o menos. Si parte
            de un modelo de lenguaje, no más de 8.
        batch_tokens: por omisión, lo que ocupan de 16 a 48 textos, sin pasar de 4096.
        learning_rate: por omisión, 0.003.
    """
    examples = labelled_list(examples)
    validation = list(validation or ())
    if options.get("resume"):
        usual = Begun.read(options.get("checkpoint"), Classifier).settings
    else:
        usual = _usual_settings(classifier, examples)
    classifier.calibration = None  # la que tuviera no vale para los pesos que vienen
    history = fit(classifier, examples, validation, usual, **options)
    if not calibrate:
        return history

    shared = {name: value for name, value in options.items() if name not in ONLY_FOR_THE_MODEL}
    seed = usual.seed if options.get("seed") is None else options["seed"]
    if report is None:
        report = _show if options.get("progress", True) else _ignore

    def trained_on(rest: list[Labelled]) -> Classifier:
        replica = classifier.replica(rest, seed)
        fit(replica, rest, validation, usual, **shared)
        return replica

    trials = _validation_trials(classifier, examples, validation)
    for number, (rest, apart) in enumerate(folds(examples, seed), 1):
        if sum(len(trial.true) for trial in trials) >= ENOUGH:
            break
        if len({label for _, label in rest}) > 1:
            report(
                f"Calibrando: la réplica {number} se entrena sin {len(apart)} de los textos…"
            )
            trials.append(Trial.of(trained_on(rest), rest, apart))
    seen = seen_in(classifier.words(text for text, _ in examples))
    classifier.calibration = _calibration(trials, seen)
    report(classifier.calibration.summary())
    return history


def _usual_settings(classifier: Classifier, examples: Sequence[Labelled]) -> Settings:
    most = 8 if classifier.transferred else 15
    epochs = min(most, max(5, round(60_000 / len(examples))))
    some = classifier.examples(examples[:: 1 + len(examples) // 1000])
    length = np.mean([classifier.length(example) for example in some])
    texts_per_batch = min(48, max(16, len(examples) / 100))
    batch_tokens = min(4096, round(length * texts_per_batch))
    return Settings(epochs, batch_tokens, learning_rate=0.003)


def _validation_trials(
    classifier: Classifier, examples: Sequence[Labelled], validation: Sequence[Labelled]
) -> list[Trial]:
    """La prueba con los textos de validación que no están también en el entrenamiento."""
    fitted = {text_key(text) for text, _ in examples}
    unseen = [(text, label) for text, label in validation if text_key(text) not in fitted]
    if not unseen:
        return []
    return [Trial.of(classifier, examples, distinct(_as_it_spells(classifier, unseen)))]


def _calibration(trials: Sequence[Trial], seen: frozenset[str]) -> Calibration:
    temperature = best_temperature([(trial.z, trial.y) for trial in trials])
    if not trials:
        return Calibration(temperature, accuracy=0, macro_f1=0, examples=0, seen=seen)
    true = [label for trial in trials for label in trial.true]
    predicted = [label for trial in trials for label in trial.predicted]
    found = compare_labels(true, predicted)
    return Calibration(temperature, found.accuracy, found.macro_f1, found.examples, seen)


def _show(message: str) -> None:
    print(message, file=sys.stderr)


def _ignore(message: str) -> None:
    pass
