"""Las lenguas del capítulo «Subpalabras», y los bits por carácter de un modelo de palabras."""

import csv
import io
from collections.abc import Sequence
from importlib import resources

import numpy as np

import birnn
from birnn.checks import check_choice
from birnn.formats.corpora import Corpus, split
from birnn.scoring import Model

Sentences = Sequence[list[str]]

# El corpus paralelo de cada lengua, y los signos que en su ortografía son letras.
_SOURCES = {"náhuatl": ("axolotl", ":'"), "otomí": ("tsunkua", "'"), "mixteco": ("kolo", "'")}
LANGUAGES = ("español", *_SOURCES)


def load_language(name: str) -> Corpus:
    """Un lado de los corpus paralelos de Comunidad Elotl. Una «oración» es una fila."""
    check_choice("La lengua", name, LANGUAGES)
    if name == "español":
        return birnn.load_corpus("elotl")
    file, letters = _SOURCES[name]
    text = (resources.files("elotl.corpora") / f"{file}.csv").read_text(encoding="utf-8")
    tokenizer = birnn.Tokenizer(letters=letters)
    return split(tokenizer(row[1]) for row in csv.reader(io.StringIO(text)))


def size(sentences: Sentences) -> int:
    """Cuántos caracteres tienen, sin contar los espacios."""
    return sum(len(word) for sentence in sentences for word in sentence)


class Speller:
    """La probabilidad de cada palabra desconocida, letra a letra. Las conocidas no compiten."""

    def __init__(self, known: birnn.Vocabulary, train: Sentences, order: int) -> None:
        types = [[word] for word in sorted({word for s in train for word in s})]
        letters = birnn.Vocabulary.build(types, tokenizer=birnn.CharacterTokenizer())
        self.ngram = birnn.KneserNey(letters, types, order=order)
        self.rest = 1 - sum(np.exp(self._spell(word)) for word in known.words)

    def _spell(self, word: str) -> float:
        ids = self.ngram.vocabulary.encode([word])
        return self.ngram.log_probabilities([ids])[:-1].sum()  # sin <EOS>: ya acaba en ▁

    def log_probability(self, word: str) -> float:
        return self._spell(word) - np.log(self.rest)


def word_model_bits(
    model: Model, speller: Speller, sentences: Sentences
) -> tuple[float, float]:
    """Bits por carácter de un modelo de palabras: los suyos, y los de deletrear cada <unk>."""
    vocabulary = model.vocabulary
    own = model.log_probabilities([vocabulary.encode(s) for s in sentences]).sum()
    unknown = [word for s in sentences for word in s if vocabulary.unknown([word])]
    spelling = sum(map(speller.log_probability, unknown))
    scale = -np.log(2) * size(sentences)
    return float(own / scale), float(spelling / scale)
