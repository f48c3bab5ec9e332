"""Rellenar los huecos de una oración con lo que dicen sus dos lados."""

from collections.abc import Iterable, Sequence

import numpy as np

from birnn import rereading
from birnn.checks import check_integer, listed
from birnn.generation import Candidate, best_cells, check_width
from birnn.models.encoder import DIRECTIONS
from birnn.models.language_model import LanguageModel, check_language_model
from birnn.nn import log_softmax
from birnn.nn.core import Array
from birnn.text.marking import mark
from birnn.text.passages import Marked, Text
from birnn.text.vocabulary import BOS, EOS, UNK, Sentence
from birnn.words import MIN_COVERAGE, Reader, gap_words, word_log_probabilities

MAX_GAPS = 20
MAX_BEAM_TOKENS = 50_000  # con varios huecos, cada uno obliga a releer el haz entero
SPELLED_WIDTH = 5
TOP = 5
_STOPS = (".", "?", "!")


def fill(
    model: LanguageModel,
    sentence: Text,
    *,
    top: int | None = None,
    width: int = 50,
    reread: bool = False,
    candidates: Iterable[Sentence] | None = None,
) -> list[Candidate]:
    """Las mejores formas de rellenar los huecos («___») con palabras enteras o signos.

    Con un hueco, `score` es log p de la vista `both`, renormalizada sobre lo que se
    puede ofrecer. Con varios, un haz propone oraciones y `score` es la media de sus log p
    desde la izquierda y desde la derecha.

    Un modelo de piezas ofrece las palabras que son una sola. Si son menos del 85 % de su
    corpus, como con caracteres, prueba las 2000 más frecuentes, deletreadas desde cada lado.

    Si falta el signo final y el modelo casi siempre lo espera, se supone al puntuar.

    Args:
        model: el modelo.
        sentence: un texto con hasta 20 huecos, cada uno para una palabra.
        top: cuántas oraciones se devuelven: 5, o todas las de `candidates`.
        width: la anchura del haz, que nunca es menor que `top`. Con varios huecos, su
            producto por los tokens de la oración no puede pasar de 50 000.
        reread: si las 16 mejores se ordenan por la ley exacta, releyendo el texto con cada una.
            `score` es entonces su log p entre ellas. Con varios huecos ya se hace siempre.
        candidates: las palabras o frases que se comparan en un solo hueco, tengan las piezas
            que tengan. Se releen, y `score` es su log p entre ellas.
    """
    check_language_model(model, "Rellenar un hueco")
    if isinstance(candidates, str):
        raise TypeError('candidates es una lista de palabras, como ["oso", "jirafa"].')
    if candidates is not None:
        candidates = list(candidates)
    if top is None:
        top = TOP if candidates is None else max(1, len(candidates))
    check_integer("top", top)
    check_integer("width", width)
    passage = mark(model.vocabulary, sentence)
    tokens = passage.words
    gaps = _find_gaps(tokens)
    model.vocabulary.warn_unknown([[w for t, w in enumerate(tokens) if t not in gaps]])
    complete = passage.with_words(tokens + _missing_stop(model, passage.sentences[-1]))

    if candidates is not None:
        fillers = _given(model, candidates, gaps)
        scores = rereading.reread(model, *complete.around(gaps[0]), fillers)
    elif len(gaps) > 1:
        fillers, scores = _several_gaps(model, complete, gaps, top, max(top, width))
    else:
        fillers, scores = _one_gap(model, *complete.around(gaps[0]), top, reread)

    found = []
    for i in np.argsort(-scores, kind="stable")[:top]:
        if len(gaps) == 1:  # una candidata puede tener varias palabras
            filled = tokens[: gaps[0]] + fillers[i] + tokens[gaps[0] + 1 :]
        else:
            filled = _filled(tokens, gaps, fillers[i])
        found.append(Candidate(filled, fillers[i], float(scores[i]), model.vocabulary.join))
    return found


def _find_gaps(tokens: list[str]) -> list[int]:
    gaps = [t for t, token in enumerate(tokens) if set(token) == {"_"}]
    if not gaps:
        raise ValueError("La oración no tiene ningún hueco. Márcalo así: «el ___ come».")
    if len(gaps) > MAX_GAPS:
        raise ValueError(f"La oración tiene {len(gaps)} huecos, y el límite es {MAX_GAPS}.")
    return gaps


def _filled(tokens: list[str], gaps: list[int], words: list[str]) -> list[str]:
    """Los tokens, con esas palabras en los primeros huecos."""
    chosen = dict(zip(gaps, words, strict=False))
    return [chosen.get(t, token) for t, token in enumerate(tokens)]


def _given(
    model: LanguageModel, candidates: Sequence[Sentence], gaps: list[int]
) -> list[list[str]]:
    """Los tokens de cada candidata, sin repetir ninguna."""
    if len(gaps) > 1:
        raise ValueError(f"Las candidatas se comparan en un solo hueco, y hay {len(gaps)}.")
    distinct = dict.fromkeys(tuple(model.vocabulary.tokenize(c)) for c in candidates)
    if not distinct or () in distinct:
        raise ValueError("Falta alguna candidata: escribe al menos una palabra en cada una.")
    if unknown := model.vocabulary.unknown([word for words in distinct for word in words]):
        raise ValueError(
            f"Este modelo no puede comparar palabras que no conoce: {listed(unknown)}. "
            "El modelo «general» lee cualquiera."
        )
    return [list(words) for words in distinct]


def _one_gap(
    model: LanguageModel, before: Marked, after: Marked, top: int, reread: bool
) -> tuple[list[list[str]], Array]:
    offered = gap_words(model, before, after)
    count = max(top, rereading.SHORTLIST) if reread else top
    best = sorted(offered, key=lambda word: -offered[word])[:count]
    fillers = [[word] for word in best]
    if reread:
        return fillers, rereading.reread(model, before, after, fillers)
    return fillers, np.array([offered[word] for word in best])


def _several_gaps(
    model: LanguageModel, passage: Marked, gaps: list[int], top: int, width: int
) -> tuple[list[list[str]], Array]:
    """Un haz propone los rellenos, y cada texto completo se lee desde sus dos extremos."""
    tokens = passage.words
    if len(tokens) * width > MAX_BEAM_TOKENS:
        raise ValueError(
            f"Con varios huecos, el límite es de {MAX_BEAM_TOKENS} tokens entre todas las "
            f"propuestas, y serían {width} de {len(tokens)}. Acorta la oración o pide menos."
        )
    if model.vocabulary.coverage >= MIN_COVERAGE:
        fillers = _search(model, passage, gaps, width)
    else:
        fillers = _spelled_search(model, passage, gaps, top)
    texts = [passage.with_words(_filled(tokens, gaps, words)) for words in fillers]
    beam = [text.encode(model.vocabulary) for text in texts]
    both_ends = [word_log_probabilities(model, beam, view) for view in DIRECTIONS]
    return fillers, np.mean(both_ends, axis=0).reshape(len(beam), -1).sum(axis=1)


def _search(
    model: LanguageModel, passage: Marked, gaps: list[int], width: int
) -> list[list[str]]:
    """Rellena de izquierda a derecha; los huecos pendientes se leen como `<unk>`."""
    check_width(model, width)
    vocabulary = model.vocabulary
    whole = vocabulary.whole
    any_word = vocabulary.decode_words(whole[:1])  # de una pieza: le guarda el sitio a cada una
    draft = passage.with_words(_filled(passage.words, gaps, any_word * len(gaps)))
    ids = draft.encode(vocabulary)
    word_ends = np.flatnonzero(vocabulary.final[ids] & (ids != BOS) & (ids != EOS))
    places = word_ends[gaps].tolist()
    beam = ids[None]
    scores = np.zeros(1)
    beam[:, places] = UNK
    for t in places:
        view = "left" if t + 1 in places else "both"  # sin vecino, la derecha dice poco
        h = np.array([context[t].copy() for _, context in model.contexts(list(beam))])
        totals = scores[:, None] + log_softmax(model.views(h, view)[:, whole].astype(float))
        rows, words = np.array(best_cells(totals, width)).T
        beam = beam[rows]
        scores = totals[rows, words]
        beam[:, t] = whole[words]
    return [vocabulary.decode_words(row) for row in beam[:, places]]


def _spelled_search(
    model: LanguageModel, passage: Marked, gaps: list[int], width: int
) -> list[list[str]]:
    """Lo mismo con palabras deletreadas, que son más caras; los huecos pendientes se omiten."""
    beam: list[tuple[float, list[str]]] = [(0.0, [])]
    for t in gaps:
        options = []
        for score, words in beam[:SPELLED_WIDTH]:
            before, after = passage.with_words(_filled(passage.words, gaps, words)).around(t)
            after = Marked([[w for w in s if set(w) != {"_"}] for s in after.sentences])
            offered = gap_words(model, before, after)
            options += [(score + log_p, [*words, word]) for word, log_p in offered.items()]
        beam = sorted(options, key=lambda option: -option[0])[: max(width, SPELLED_WIDTH)]
    return [words for _, words in beam]


def _missing_stop(model: LanguageModel, tokens: Sequence[str]) -> list[str]:
    """El signo que falta, si el modelo lo espera al final de nueve de cada diez oraciones."""
    vocabulary = model.vocabulary
    last = np.exp(Reader(model, [], "right").log_probabilities()[0])
    stops = [vocabulary.spell(stop)[-1] for stop in _STOPS if stop in vocabulary]
    expected = last[stops].sum() > 0.9
    if not expected or tokens[-1].endswith((*_STOPS, "…")):
        return []
    for opening, closing in ("¿?", "¡!"):
        if tokens.count(opening) > tokens.count(closing):
            return [closing]
    return ["."]
