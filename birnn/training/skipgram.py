"""Entrenar un skip-gram."""

from collections.abc import Iterable
from typing import Any

from birnn.models.skipgram import SkipGram
from birnn.text.vocabulary import Sentence
from birnn.training.fit import fit
from birnn.training.progress import History
from birnn.training.settings import Settings


def train_skipgram(
    model: SkipGram,
    sentences: Iterable[Sentence],
    validation: Iterable[Sentence] | None = None,
    **options: Any,
) -> History:
    """Dos épocas, con lotes de unos 1000 pares. Los argumentos son los de `birnn.train`."""
    usual = Settings(epochs=2, batch_tokens=1024, learning_rate=0.03, weight_decay=0.0)
    return fit(model, sentences, validation, usual, **options)
