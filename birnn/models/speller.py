"""Del log p de CTC al texto, con la ayuda de un modelo de lenguaje de letras."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np

from birnn.models.ngram import KneserNey
from birnn.nn.core import Array
from birnn.nn.ctc_search import Prefix, prefix_search
from birnn.text.letters import Alphabet
from birnn.text.vocabulary import Vocabulary

ORDER = 6
FLOOR = -8.0  # el haz no prueba una letra con menos log p
SPACE = 1  # su número en cualquier alfabeto
WEIGHT = 0.7  # más peso gana poco en validación, y estropea los otros temas
BONUS = 1.0


class Speller:
    """Un Kneser-Ney de letras, hecho con las veces que aparece cada grupo de `ORDER`."""

    def __init__(self, alphabet: Alphabet, counts: dict[str, int]) -> None:
        self.alphabet = alphabet
        self.counts = counts

    @classmethod
    def fit(cls, alphabet: Alphabet, texts: Sequence[str]) -> "Speller":
        """Lee los textos seguidos y barajados: a una palabra suelta le sigue cualquiera."""
        order = np.random.default_rng(0).permutation(len(texts))
        text = f" {' '.join(alphabet.spell(texts[i]) for i in order)} "
        grams = (text[max(0, end - ORDER) : end] for end in range(2, len(text) + 1))
        known = set(alphabet.letters)
        return cls(alphabet, dict(sorted(Counter(filter(known.issuperset, grams)).items())))

    @cached_property
    def model(self) -> KneserNey:
        vocabulary = Vocabulary.build([list(self.alphabet.letters)])
        counts = {
            tuple(vocabulary.encode(list(gram))[1:-1].tolist()): count
            for gram, count in self.counts.items()
        }
        return KneserNey.from_counts(vocabulary, counts)

    def search(
        self, log_p: Array, width: int, weight: float = WEIGHT, bonus: float = BONUS
    ) -> str:
        """El texto con más log p(texto | sonido) + weight · log p(texto) + bonus · letras."""
        ids = self.model.vocabulary.encode(list(self.alphabet.letters)).tolist()

        @cache
        def log_last(end: Prefix) -> float:  # muchos textos del haz acaban igual
            *context, letter = (ids[k] for k in (SPACE, *end)[-ORDER:])
            return math.log(self.model.probability(tuple(context), letter))

        @cache
        def score(text: Prefix) -> float:
            return score(text[:-1]) + weight * log_last(text[-ORDER:]) + bonus if text else 0.0

        def closed(text: Prefix) -> Prefix:  # la última palabra también tiene que acabar
            return text if text[-1:] in ((), (SPACE,)) else (*text, SPACE)

        found = prefix_search(log_p, width, score, FLOOR)
        return self.alphabet.decode(max(found, key=lambda y: found[y] + score(closed(y))))
