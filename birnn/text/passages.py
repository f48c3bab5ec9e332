"""Pasajes: oraciones seguidas de un documento, que un modelo lee sin olvidar entre ellas."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from birnn.text.vocabulary import Ids, Sentence, Vocabulary, each_sentence

PASSAGE_TOKENS = 96  # lo que ocupa, como mucho, un pasaje de entrenamiento


@dataclass(frozen=True)
class Passage:
    """Oraciones seguidas de un mismo documento, cada una como texto o como lista de tokens.

    Sirve en lugar de una oración para entrenar un modelo de lenguaje y para medirlo.
    """

    sentences: Sequence[Sentence]

    def __post_init__(self) -> None:
        if isinstance(self.sentences, str) or not len(self.sentences):
            raise ValueError("Un pasaje es una lista de oraciones, con una al menos.")

    def apart(self) -> list["Passage"]:
        """Un pasaje por cada oración."""
        return [Passage([sentence]) for sentence in self.sentences]

    def encode(self, vocabulary: Vocabulary) -> Ids:
        """Los índices de `<BOS>` s₁ `<EOS>` `<BOS>` s₂ `<EOS>`…"""
        return np.concatenate([vocabulary.encode(sentence) for sentence in self.sentences])


Text = Sentence | Passage


def documents(vocabulary: Vocabulary, texts: Iterable[Text]) -> list[Passage]:
    """Un corpus de entrenamiento, ya separado en tokens. Una oración suelta es un pasaje."""
    given: list[Any] = list(each_sentence(texts))
    if not any(isinstance(text, Passage) for text in given):
        sentences = vocabulary.tokenize_all(texts if isinstance(texts, str) else given)
        return [Passage([words]) for words in sentences]
    passages = [text if isinstance(text, Passage) else Passage([text]) for text in given]
    return [Passage([vocabulary.tokenize(s) for s in p.sentences]) for p in passages]


def pack(
    document: Sequence[Sentence],
    vocabulary: Vocabulary,
    rng: np.random.Generator,
    alone: float = 0.25,
) -> Iterator[Passage]:
    """Reparte las oraciones de un documento en pasajes, en orden y sin cortar ninguna.

    Cada pasaje se queda en una sola oración con probabilidad `alone`, para que el modelo siga
    leyendo bien una oración sin contexto. Si no, crece mientras quepa en `PASSAGE_TOKENS`.
    """
    lengths = [len(vocabulary.encode(sentence)) for sentence in document]
    start = 0
    while start < len(document):
        end = start + 1
        if rng.random() >= alone:
            while end < len(document) and sum(lengths[start : end + 1]) <= PASSAGE_TOKENS:
                end += 1
        yield Passage(document[start:end])
        start = end
