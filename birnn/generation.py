"""Generar texto hacia delante o hacia atrás: por muestreo o con búsqueda en haz."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import InitVar, dataclass

import numpy as np

from birnn.checks import check_integer, check_number
from birnn.models.language_model import LanguageModel, check_language_model
from birnn.nn import softmax
from birnn.nn.core import Array
from birnn.text.passages import Text
from birnn.text.spelling import FALLBACK
from birnn.text.tokenizer import detokenize
from birnn.text.vocabulary import FIRST_WORD, UNK
from birnn.words import Reader

MAX_BEAM_SCORES = 50_000_000  # la anchura de un haz por el tamaño del vocabulario
MAX_WIDTH = 100_000
MAX_PIECES = 30  # en una palabra generada


@dataclass(frozen=True)
class Candidate:
    """Una oración propuesta: todos sus tokens, los que puso el modelo y su puntuación."""

    tokens: list[str]
    words: list[str]
    score: float
    join: InitVar[Callable[[Iterable[str]], str]] = detokenize

    def __post_init__(self, join: Callable[[Iterable[str]], str]) -> None:
        object.__setattr__(self, "_text", join(self.tokens))

    @property
    def text(self) -> str:
        return vars(self)["_text"]


def check_width(model: LanguageModel, width: int) -> None:
    check_integer("width", width)
    if width > (limit := min(MAX_WIDTH, MAX_BEAM_SCORES // len(model.vocabulary))):
        raise ValueError(
            f"Con este modelo, el límite de un haz (width) es {limit}, no {width}."
        )


class _Writer(Reader):
    """Un lector que solo propone lo que se puede escribir."""

    def __init__(self, model: LanguageModel, prompt: Text, view: str) -> None:
        check_language_model(model, "Generar texto")
        super().__init__(model, prompt, view)
        model.vocabulary.warn_unknown([self.prompt])
        self.spelled = model.vocabulary.spelled

    def options(self, written: list[list[int]]) -> Array:
        """log p del token que sigue a cada fila, con -inf en los que no se pueden escribir."""
        log_p = self.log_probabilities().astype(float)
        log_p[:, UNK] = -np.inf
        if self.spelled:  # tampoco bytes sueltos
            log_p[:, FIRST_WORD : FIRST_WORD + len(FALLBACK)] = -np.inf
        for row, ids in zip(log_p, written, strict=True):
            if not (ids or self.prompt):  # la oración quedaría vacía
                row[self.end] = -np.inf
            if len(ids) >= MAX_PIECES and not self.final[ids[-MAX_PIECES:]].any():
                row[~self.final] = -np.inf
        return log_p

    def candidate(self, ids: list[int], score: float = 0.0) -> Candidate:
        words = self.model.vocabulary.decode_words(ids[:: self.order])
        tokens = self.prompt + words if self.view == "left" else words + self.prompt
        return Candidate(tokens, words, float(score), self.model.vocabulary.join)


def sampling_distribution(
    log_p: Array, temperature: float = 1.0, top_k: int | None = None, top_p: float = 1.0
) -> Array:
    """Las probabilidades con que se muestrea un token: temperatura, top-k y luego núcleo."""
    check_number("temperature", temperature, ends="[)")
    check_number("top_p", top_p, 0, 1, "(]")
    if top_k is not None:
        check_integer("top_k", top_k)
    best = np.argsort(-log_p, kind="stable")[: 1 if temperature == 0 else top_k]
    p = softmax((log_p[best] - log_p[best[0]]) / (temperature or 1))
    p = p[: np.searchsorted(np.cumsum(p), top_p) + 1]  # los primeros que suman top_p
    result = np.zeros(len(log_p))
    result[best[: len(p)]] = p / p.sum()
    return result


def generate(
    model: LanguageModel,
    prompt: Text = "",
    *,
    view: str = "left",
    temperature: float = 1.0,
    top_k: int | None = None,
    top_p: float = 1.0,
    max_length: int = 50,
    seed: int | np.random.Generator | None = None,
) -> str:
    """Completa una oración muestreando sus tokens, y la devuelve entera.

    Args:
        model: el modelo.
        prompt: el comienzo de la oración, o su final si `view="right"`.
        view: "left" escribe hacia delante; "right", hacia atrás.
        temperature: por debajo de 1 favorece lo probable; 0 es la decodificación voraz.
        top_k: muestrea solo entre los k tokens más probables.
        top_p: muestrea solo entre los más probables que suman esta probabilidad (núcleo).
        max_length: el máximo de palabras y signos que se añaden.
        seed: una semilla o un generador; sin ella, cada llamada da otra oración.
    """
    check_integer("max_length", max_length)
    if not isinstance(seed, np.random.Generator | None):
        check_integer("seed", seed, 0)
    writer = _Writer(model, prompt, view)
    rng = np.random.default_rng(seed)
    ids: list[int] = []
    # Hacia atrás, la última palabra no está entera hasta que aparece la frontera anterior.
    unfinished = writer.spelled and view == "right"
    while not (full := writer.final[ids].sum() == max_length) or unfinished:
        p = sampling_distribution(writer.options([ids])[0], temperature, top_k, top_p)
        token = int(rng.choice(len(p), p=p))
        if token == writer.end or (full and writer.final[token]):
            break
        ids.append(token)
        writer.read([0], [token])
    return writer.candidate(ids).text


def best_cells(scores: Array, count: int) -> list[tuple[int, int]]:
    """(fila, columna) de las `count` puntuaciones finitas más altas, de mayor a menor."""
    flat = scores.ravel()
    best = np.argpartition(-flat, min(count, flat.size) - 1)[:count]
    best = best[np.lexsort((best, -flat[best]))]
    return [divmod(int(i), scores.shape[1]) for i in best if np.isfinite(flat[i])]


def beam_steps(
    model: LanguageModel,
    prompt: Text = "",
    *,
    view: str = "left",
    width: int = 5,
    max_length: int = 50,
) -> Iterator[tuple[list[Candidate], list[Candidate]]]:
    """La búsqueda en haz paso a paso: las hipótesis que siguen y las que acaban de terminar.

    Cada paso conserva las `width` mejores extensiones, terminen o no la oración. Con
    `width=1` es la decodificación voraz.
    """
    writer = _Writer(model, prompt, view)
    check_width(model, width)
    check_integer("max_length", max_length)
    # Con `max_length` palabras solo se puede terminar o, hacia atrás, completar la última.
    closed = writer.final | (view == "left")
    closed[writer.end] = False
    beam: list[list[int]] = [[]]
    scores = np.zeros(1)
    while beam:
        totals = scores[:, None] + writer.options(beam)  # (hipótesis, N)
        for row, ids in zip(totals, beam, strict=True):
            if writer.final[ids].sum() == max_length:
                row[closed] = -np.inf
        kept = best_cells(totals, width)
        ended = [writer.candidate(beam[i], totals[i, w]) for i, w in kept if w == writer.end]
        kept = [(i, w) for i, w in kept if w != writer.end]
        beam = [[*beam[i], w] for i, w in kept]
        scores = np.array([totals[i, w] for i, w in kept])
        yield [writer.candidate(*pair) for pair in zip(beam, scores, strict=True)], ended
        if kept:
            writer.read([i for i, _ in kept], [w for _, w in kept])


def beam_search(
    model: LanguageModel,
    prompt: Text = "",
    *,
    view: str = "left",
    width: int = 5,
    max_length: int = 50,
) -> list[Candidate]:
    """Las `width` oraciones más probables que encuentra el haz, de mejor a peor.

    `score` es log p de los tokens añadidos y de la marca final, dado `prompt`. `width` por el
    tamaño del vocabulario no puede pasar de 50 millones, ni `width`, de 100 000.
    """
    best: list[Candidate] = []
    for alive, ended in beam_steps(
        model, prompt, view=view, width=width, max_length=max_length
    ):
        best = sorted(best + ended, key=lambda candidate: -candidate.score)[:width]
        if alive and len(best) == width and alive[0].score <= best[-1].score:
            break  # alargar una hipótesis nunca sube su puntuación
    return best
