"""Probabilidades de oraciones y de corpus. Los logaritmos son naturales.

Todo se cuenta en palabras, también con un modelo de piezas. Lo que un modelo de palabras lee
como `<unk>` produce un `UnknownWordWarning`. Un texto se corta antes en oraciones, cada una
con sus marcas; una lista de tokens es siempre una sola.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from birnn.checks import check_choice
from birnn.models.encoder import DIRECTIONS
from birnn.models.language_model import LanguageModel, check_language_model
from birnn.models.ngram import NGram
from birnn.models.views import TARGETS, VIEWS, is_target
from birnn.nn.core import Array
from birnn.text.marking import mark_all
from birnn.text.passages import Marked, Text
from birnn.text.vocabulary import BOS, EOS, UNK, Ids
from birnn.words import word_log_probabilities

Model = LanguageModel | NGram
MAX_PASSAGE = 3000  # en un corpus, los tokens que se leen de corrido


def _read(model: Model, texts: Iterable[Text]) -> list[Marked]:
    """Las oraciones de cada texto, separadas en tokens."""
    if not isinstance(model, NGram):
        check_language_model(model, "Puntuar un texto")
    passages = mark_all(model.vocabulary, texts)
    model.vocabulary.warn_unknown(passage.words for passage in passages)
    return passages


def _corpus(model: Model, texts: Iterable[Text]) -> tuple[list[str], list[Ids]]:
    """Todas las palabras de un corpus, y los índices de cada pasaje."""
    passages = [part for passage in _read(model, texts) for part in passage.cut(MAX_PASSAGE)]
    words = [word for passage in passages for word in passage.words]
    if not words:
        raise ValueError("El texto está vacío: hace falta al menos una oración.")
    return words, [passage.encode(model.vocabulary) for passage in passages]


def surprisals(model: Model, texts: Sequence[Ids], view: str) -> list[Array]:
    """Los valores de `surprisal` de muchos textos ya codificados, calculados por lotes."""
    values = -word_log_probabilities(model, texts, view)
    spans = [model.vocabulary.spans(ids[is_target(ids, view)]) for ids in texts]
    if view == "both":
        values[np.concatenate([first != last for first, last in spans])] = np.nan
    return np.split(values, np.cumsum([len(first) for first, _ in spans])[:-1])


def word_surprisals(model: Model, texts: Sequence[Ids], view: str) -> list[Array]:
    """`surprisals` sin las marcas: el costo de acabar una oración no es de ninguna palabra."""
    found = []
    for ids, values in zip(texts, surprisals(model, texts, view), strict=True):
        targets = ids[is_target(ids, view)]
        ends = targets[model.vocabulary.final[targets]]
        found.append(values[(ends != BOS) & (ends != EOS)])
    return found


def surprisal(model: Model, sentence: Text, view: str = "left") -> list[tuple[str, float]]:
    """Cada palabra que predice la vista, en orden, con su sorpresa: -log p, en nats.

    `left` incluye el `<EOS>` de cada oración, y `right`, su `<BOS>`. Una palabra desconocida
    puntúa como `<unk>`. Con `both`, una de varias piezas da `nan`, porque cada pieza vería el
    resto de su palabra.
    """
    check_choice("view", view, VIEWS)
    (passage,) = _read(model, [sentence])
    marked = (["<BOS>", *words, "<EOS>"][TARGETS[view]] for words in passage.sentences)
    tokens = [token for words in marked for token in words]
    (values,) = surprisals(model, [passage.encode(model.vocabulary)], view)
    return list(zip(tokens, values.tolist(), strict=True))


def log_probability(model: Model, sentence: Text, view: str = "left") -> float:
    """log p(oración), por la regla de la cadena desde un extremo: `left` o `right`."""
    if view == "both":
        raise ValueError("La vista both no da una probabilidad: usa pseudo_log_likelihood.")
    return -sum(value for _, value in surprisal(model, sentence, view))


def pseudo_log_likelihood(model: LanguageModel, sentence: Text) -> float:
    """Σ log p(w_t | los demás tokens). No es el logaritmo de una probabilidad.

    Con un modelo de piezas suma sobre ellas, y cada una ve el resto de su palabra: las palabras
    partidas salen favorecidas. Para comparar oraciones es más seguro `log_probability`.
    """
    encoded = [passage.encode(model.vocabulary) for passage in _read(model, [sentence])]
    return float(sum(model.log_probabilities(encoded, "both").tolist()))


def perplexity(model: Model, sentences: Iterable[Text], view: str = "left") -> float:
    """exp(sorpresa media), contando cada palabra y una marca por oración."""
    check_choice("view", view, DIRECTIONS)
    _, encoded = _corpus(model, sentences)
    return float(np.exp(-word_log_probabilities(model, encoded, view).mean()))


def bits_per_character(model: Model, sentences: Iterable[Text]) -> float | None:
    """La sorpresa de `left`, con `<EOS>` y en bits, entre los caracteres que no son espacios.

    Sirve para comparar tokenizadores. Si algo se lee como `<unk>`, da `None`.
    """
    words, encoded = _corpus(model, sentences)
    return _bits(word_log_probabilities(model, encoded, "left"), words, encoded)


def _bits(log_p: Array, words: list[str], encoded: list[Ids]) -> float | None:
    if any(UNK in ids for ids in encoded):
        return None
    return float(-log_p.sum() / math.log(2) / sum(map(len, words)))


@dataclass(frozen=True)
class Evaluation:
    """Las medidas de un modelo sobre un corpus.

    Attributes:
        perplexity: la de la vista `left`, por palabra.
        pseudo_perplexity: exp(sorpresa de `both` por palabra). No se compara con la anterior.
        gap_accuracy: entre las palabras y los signos que `both` puede ofrecer (los conocidos, y
            de una sola pieza), la fracción que pone en primer lugar; 0 si no hay ninguno.
        tokens: las palabras más un `<EOS>` por oración.
        unknown_rate: la fracción de palabras que no están en el vocabulario.
        bits_per_character: lo que da la función de ese nombre.
        word_gap_accuracy: el acierto de `both` sobre todas las palabras alfabéticas, de modo
            que la que no puede ofrecer es un fallo; `None` si no hay ninguna.
    """

    perplexity: float
    pseudo_perplexity: float
    gap_accuracy: float
    tokens: int
    unknown_rate: float
    bits_per_character: float | None = None
    word_gap_accuracy: float | None = None


def evaluate_language_model(model: LanguageModel, sentences: Iterable[Text]) -> Evaluation:
    """Perplejidad, bits por carácter, pseudoperplejidad y acierto en huecos sobre un corpus."""
    check_language_model(model, "evaluate")
    words, encoded = _corpus(model, sentences)
    whole = model.vocabulary.whole
    left = word_log_probabilities(model, encoded, "left")
    tokens = np.concatenate([ids[is_target(ids, "both")] for ids in encoded])
    both = np.empty(len(tokens))
    best = np.empty_like(tokens)
    closed = np.full(len(model.vocabulary), -np.inf, model.architecture.dtype)
    closed[whole] = 0
    for places, log_p in model.predictions(encoded, "both"):
        both[places] = log_p[np.arange(len(places)), tokens[places]]
        best[places] = (log_p + closed).argmax(axis=1)
    first, last = model.vocabulary.spans(tokens)
    offered = (first == last) & np.isin(tokens[last], whole)
    right = offered & (best[last] == tokens[last])
    alphabetic = np.array([word.isalpha() for word in words])
    return Evaluation(
        perplexity=float(np.exp(-left.mean())),
        pseudo_perplexity=float(np.exp(-both.sum() / len(words))),
        gap_accuracy=float(right.sum() / max(1, offered.sum())),
        tokens=len(left),
        unknown_rate=float(1 - (tokens != UNK).mean()),
        bits_per_character=_bits(left, words, encoded),
        word_gap_accuracy=float(right[alphabetic].mean()) if alphabetic.any() else None,
    )
