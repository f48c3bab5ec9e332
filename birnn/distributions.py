"""Qué palabra va en un lugar, según lo que tiene a la izquierda, a la derecha o a los lados."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from birnn.checks import check_integer
from birnn.models.language_model import LanguageModel, check_language_model
from birnn.models.ngram import NGram
from birnn.nn.core import Array
from birnn.rereading import SHORTLIST, reread
from birnn.text.marking import mark
from birnn.text.passages import Marked, Text
from birnn.text.vocabulary import SPECIALS, Vocabulary
from birnn.words import Reader, gap_words, with_gap


@dataclass(frozen=True, eq=False, repr=False)
class Distribution:
    """Una probabilidad para cada palabra: `p["perro"]`, `"oso" in p`, `p.top(3)`.

    `probabilities` y `log_probabilities` traen un valor por token. Con un modelo
    de piezas son de piezas, pero `p[…]` y `top` siguen tratando con palabras enteras.
    """

    vocabulary: Vocabulary
    log_probabilities: Array  # (N,)

    @property
    def probabilities(self) -> Array:
        return np.exp(self.log_probabilities)

    def __getitem__(self, token: str) -> float:
        return float(self.probabilities[self.vocabulary.index(token)])

    def __contains__(self, token: object) -> bool:
        """Si `p[token]` da una probabilidad. Con un modelo de piezas, cualquier palabra."""
        if not isinstance(token, str):
            return False
        if token in self.vocabulary:
            return True
        words = self.vocabulary.tokenize(token)
        return len(words) == 1 and not self.vocabulary.unknown(words)

    def __iter__(self) -> Iterator[str]:
        return iter(self.vocabulary.words)

    def top(self, k: int = 5) -> list[tuple[str, float]]:
        """Las k palabras más probables, marcas incluidas, con su probabilidad."""
        check_integer("k", k)
        found = sorted(self._candidates(k).items(), key=lambda item: -item[1])[:k]
        return [(word, p) for word, log_p in found if (p := float(np.exp(log_p))) > 0]

    def _candidates(self, k: int) -> dict[str, float]:
        return dict(zip(self.vocabulary.tokens, self.log_probabilities, strict=True))

    def __repr__(self) -> str:
        return f"Distribution({', '.join(f'{w}: {p:.2f}' for w, p in self.top())}, …)"


@dataclass(frozen=True, eq=False, repr=False)
class _FromOneSide(Distribution):
    """Deletrea la palabra que se le pida."""

    reader: Reader

    def __getitem__(self, token: str) -> float:
        if token in SPECIALS:
            return super().__getitem__(token)
        spelling = self.vocabulary.spell(self.vocabulary.word(token))
        return float(np.exp(self.reader.words([spelling])[0]))

    def _candidates(self, k: int) -> dict[str, float]:
        """Una palabra no es más probable que la primera pieza suya que se lee."""
        spellings = {word: self.vocabulary.spell(word) for word in self.vocabulary.words}
        first = 0 if self.reader.view == "left" else -1
        bound = {word: self.log_probabilities[ids[first]] for word, ids in spellings.items()}
        found = {SPECIALS[self.reader.end]: self.log_probabilities[self.reader.end]}
        order = sorted(bound, key=lambda word: -bound[word])
        for start in range(0, len(order), 256):
            if sum(value > bound[order[start]] for value in found.values()) >= k:
                break
            words = order[start : start + 256]
            found.update(
                zip(words, self.reader.words([spellings[w] for w in words]), strict=True)
            )
        return found


@dataclass(frozen=True, eq=False, repr=False)
class _FromBothSides(Distribution):
    """Reparte la probabilidad entre las palabras que se ofrecen para un hueco."""

    offered: dict[str, float]
    model: LanguageModel
    before: Marked
    after: Marked

    def __getitem__(self, token: str) -> float:
        if token in SPECIALS:
            return 0.0
        word = self.vocabulary.word(token)
        return float(np.exp(self.offered[word])) if word in self.offered else self._added(word)

    def _added(self, word: str) -> float:
        """Lo que tendría una palabra más: se relee junto a las mejores, y se ve cuánto pesa.

        Si al releer vale r veces lo que todas ellas, y ellas suman P, le toca rP / (1 + rP).
        """
        best = self.top(SHORTLIST)
        candidates = [[word], *([other] for other, _ in best)]
        own, *others = reread(self.model, self.before, self.after, candidates)
        log_odds = own - np.logaddexp.reduce(others) + np.log(sum(p for _, p in best))
        return float(np.exp(log_odds - np.logaddexp(0, log_odds)))

    def _candidates(self, k: int) -> dict[str, float]:
        return self.offered


def _sides(vocabulary: Vocabulary, before: Text, after: Text) -> tuple[Marked, Marked]:
    """Las oraciones de cada lado. Entre dos textos, el hueco puede empezar una."""
    left, right = mark(vocabulary, before), mark(vocabulary, after)
    if isinstance(before, str) and isinstance(after, str) and right.words:  # no va al final
        probe = mark(vocabulary, f"{before} ___")
        if len(probe.sentences) > len(left.sentences) and len(probe.sentences[-1]) == 1:
            left = Marked([*left.sentences, []])
    return left, right


def _distribution(
    model: LanguageModel | NGram, before: Text, after: Text, view: str
) -> Distribution:
    if not isinstance(model, NGram) or model.vocabulary.spelled:
        check_language_model(model, "Predecir una palabra")
    vocabulary = model.vocabulary
    left, right = _sides(vocabulary, before, after)
    vocabulary.warn_unknown([left.words + right.words])
    if isinstance(model, LanguageModel) and vocabulary.spelled and view != "both":
        reader = Reader(model, left if view == "left" else right, view)
        return _FromOneSide(vocabulary, reader.log_probabilities()[0].astype(float), reader)
    ids, t = with_gap(model, left, right)
    log_p = model.log_distribution(ids, t, view).astype(float)
    if isinstance(model, LanguageModel) and vocabulary.spelled:
        offered = gap_words(model, left, right)
        return _FromBothSides(vocabulary, log_p, offered, model, left, right)
    return Distribution(vocabulary, log_p)


def next_word(model: LanguageModel | NGram, before: Text = "") -> Distribution:
    """p(w | `<BOS>` before): la vista `left`."""
    return _distribution(model, before, "", "left")


def previous_word(model: LanguageModel, after: Text = "") -> Distribution:
    """p(w | after `<EOS>`): la vista `right`."""
    return _distribution(model, "", after, "right")


def middle_word(model: LanguageModel, before: Text, after: Text) -> Distribution:
    """p(w | `<BOS>` before ___ after `<EOS>`): la vista `both`.

    Un modelo de piezas reparte la probabilidad entre las palabras que ofrece para un hueco.
    Para otra, como «pingüino», estima la que tendría si se añadiera a ellas. Para comparar unas
    pocas palabras con una misma medida, usa `fill` con `candidates`.
    """
    return _distribution(model, before, after, "both")
