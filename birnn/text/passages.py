"""Pasajes: oraciones seguidas de un documento, que un modelo lee sin olvidar entre ellas."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from birnn.text.vocabulary import BOS, Ids, Sentence, Vocabulary, each_sentence

PASSAGE_TOKENS = 96  # lo que ocupa, como mucho, un pasaje de entrenamiento


@dataclass(frozen=True)
class Passage:
    """Oraciones seguidas de un mismo documento.

    Sirve en lugar de una oración para entrenar un modelo de lenguaje y para preguntarle.

    Attributes:
        sentences: las oraciones, cada una como texto o como lista de tokens.
    """

    sentences: Sequence[Sentence]

    def __post_init__(self) -> None:
        if isinstance(self.sentences, str) or not len(self.sentences):
            raise ValueError("Un pasaje es una lista de oraciones, con una al menos.")

    def encode(self, vocabulary: Vocabulary) -> Ids:
        """Los índices de `<BOS>` s₁ `<EOS>` `<BOS>` s₂ `<EOS>`…"""
        return np.concatenate([vocabulary.encode(sentence) for sentence in self.sentences])


class Marked(Passage):
    """Un pasaje cuyas oraciones ya están separadas en tokens."""

    @property
    def words(self) -> list[str]:
        """Los tokens de todas, seguidos y sin marcas."""
        return [word for sentence in self.sentences for word in sentence]

    def apart(self) -> list["Marked"]:
        """Un pasaje por cada oración."""
        return [Marked([sentence]) for sentence in self.sentences]

    def with_words(self, words: Sequence[str]) -> "Marked":
        """Otros tokens, con los mismos cortes. Los que sobren van a la última oración."""
        sentences = []
        start = 0
        for sentence in self.sentences[:-1]:
            sentences.append(words[start : start + len(sentence)])
            start += len(sentence)
        return Marked([*sentences, words[start:]])

    def around(self, t: int) -> tuple["Marked", "Marked"]:
        """Lo que hay antes y después del token t. Su oración queda a medias en los dos."""
        for i, sentence in enumerate(self.sentences):
            if t < len(sentence):
                before = Marked([*self.sentences[:i], sentence[:t]])
                after = Marked([sentence[t + 1 :], *self.sentences[i + 1 :]])
                return before, after
            t -= len(sentence)
        raise IndexError("El pasaje no tiene tantos tokens.")

    def cut(self, most: int) -> Iterator["Marked"]:
        """Trozos de oraciones enteras, de hasta `most` tokens si ninguna es más larga."""
        start, size = 0, 0
        for i, sentence in enumerate(self.sentences):
            if size and size + len(sentence) > most:
                yield Marked(self.sentences[start:i])
                start = i
                size = 0
            size += len(sentence)
        yield Marked(self.sentences[start:])


Text = Sentence | Passage


def tokenized(vocabulary: Vocabulary, text: Text) -> Marked:
    """Los tokens de cada oración de un pasaje. Lo demás se toma como una sola oración."""
    sentences = text.sentences if isinstance(text, Passage) else [text]
    return Marked([vocabulary.tokenize(sentence) for sentence in sentences])


def documents(vocabulary: Vocabulary, texts: Iterable[Text]) -> list[Marked]:
    """`tokenized` para cada elemento de un corpus."""
    given: list[Any] = list(each_sentence(texts))
    if isinstance(texts, str) or any(isinstance(text, Passage) for text in given):
        return [tokenized(vocabulary, text) for text in given]
    return [Marked([words]) for words in vocabulary.tokenize_all(given)]


def sentences_in(ids: Ids) -> list[Ids]:
    """Los índices de un pasaje, cortados ante cada `<BOS>`."""
    return np.split(ids, np.flatnonzero(ids == BOS)[1:])


def pack(
    document: Sequence[Sentence],
    vocabulary: Vocabulary,
    rng: np.random.Generator,
    alone: float = 0.25,
) -> Iterator[Marked]:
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
        yield Marked(document[start:end])
        start = end
