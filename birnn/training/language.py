"""Entrenar un modelo de lenguaje, y adaptar a otro texto uno ya entrenado."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np

from birnn.models.language_model import LanguageModel, check_language_model
from birnn.text.passages import Marked, Text, documents, pack
from birnn.text.vocabulary import Vocabulary
from birnn.training.checkpoint import Begun
from birnn.training.fit import fit
from birnn.training.progress import History
from birnn.training.sampling import usual_samples
from birnn.training.settings import Settings, default_sizes

BUDGET = 1.9e10  # las puntuaciones de salida que se calculan en un entrenamiento corriente
MIN_FOLLOWING = 0.2  # con menos oraciones que sigan a otra, no se aprende a leer pasajes


def train_language_model(
    model: LanguageModel,
    texts: Iterable[Text],
    validation: Iterable[Text] | None = None,
    **options: Any,
) -> History:
    """La receta de un modelo de lenguaje. `birnn.train` explica sus argumentos."""
    passages, joined = _training_passages(model, texts, options)
    tokens = sum(map(model.length, model.examples(passages)))
    samples = options.get("samples")
    if samples is None:
        samples = usual_samples(model)
    scores_per_epoch = tokens * (samples or len(model.vocabulary))
    affordable = min(20, max(3, round(BUDGET / scores_per_epoch)))
    epochs, batch_tokens = default_sizes(tokens, options.get("batch_tokens"), None, affordable)
    usual = Settings(epochs, batch_tokens, learning_rate=0.006, patience=3, samples=samples)
    with _changing(model, passages=joined):
        return fit(model, passages, validation, usual, **options)


def adapt(
    model: LanguageModel,
    sentences: Iterable[Text],
    validation: Iterable[Text] | None = None,
    *,
    dropout: float | None = None,
    **options: Any,
) -> History:
    """Sigue entrenando con otro texto un modelo ya entrenado, como `birnn.load("general")`.

    Es `train`, con sus mismos argumentos y unos ajustes por omisión que no borran lo aprendido:
    3 épocas, lotes de 1024 tokens, una tasa de 0.0015, un `dropout` de 0.15 y ningún
    decaimiento. El vocabulario no cambia. Como con `train`, el modelo solo seguirá leyendo
    pasajes si los hay en el texto: con oraciones sueltas olvidaría cómo hacerlo.
    """
    check_language_model(model, "adapt")
    if dropout is None and options.get("resume"):
        dropout = _begun_model(options).architecture.dropout
    elif dropout is None:
        dropout = 0.15
    passages, joined = _training_passages(model, sentences, options)
    usual = Settings(
        epochs=3,
        batch_tokens=1024,
        learning_rate=0.0015,
        weight_decay=0.0,
        patience=3,
        samples=usual_samples(model),
    )
    with _changing(model, dropout=dropout, passages=joined):
        return fit(model, passages, validation, usual, **options)


@contextmanager
def _changing(model: LanguageModel, **changes: Any) -> Iterator[None]:
    """Cambia la arquitectura del modelo, y la repone si el entrenamiento se rechaza."""
    before = model.architecture
    model.architecture = replace(before, **changes)
    model.encoder.dropout.p = model.architecture.dropout
    try:
        yield
    except (TypeError, ValueError):
        model.architecture = before
        model.encoder.dropout.p = before.dropout
        raise


def _begun_model(options: dict[str, Any]) -> LanguageModel:
    model = Begun.read(options.get("checkpoint"), LanguageModel).model
    assert isinstance(model, LanguageModel)
    return model


def _training_passages(
    model: LanguageModel, texts: Iterable[Text], options: dict[str, Any]
) -> tuple[list[Marked], bool]:
    """Los ejemplos de entrenamiento, y si juntan oraciones en pasajes.

    Un entrenamiento que se empezó con las oraciones sueltas termina con ellas sueltas.
    """
    if options.get("resume"):
        begun = _begun_model(options)
        join = begun.architecture.passages
        return _packed(begun.vocabulary, documents(begun.vocabulary, texts), join), join
    found = documents(model.vocabulary, texts)
    sentences = sum(len(document.sentences) for document in found)
    following = sentences - len(found)  # todas menos la primera de cada documento
    join = following > MIN_FOLLOWING * sentences
    return _packed(model.vocabulary, found, join), join


def _packed(vocabulary: Vocabulary, found: list[Marked], join: bool) -> list[Marked]:
    rng = np.random.default_rng(0)
    passages: list[Marked] = []
    for document in found:
        passages += pack(document.sentences, vocabulary, rng) if join else document.apart()
    return passages
