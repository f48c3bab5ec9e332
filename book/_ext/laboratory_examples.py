"""Lo que responde el paquete a los ejemplos del laboratorio, para verlo antes que los pesos.

Cada función da lo mismo que el método de su nombre en laboratorio/modelo.js.
"""

import json
import math
from typing import Any

from bs4 import BeautifulSoup

import birnn
from birnn.gaps import _missing_stop
from birnn.models.views import VIEWS
from birnn.text.marking import mark
from birnn.text.passages import Marked

GAP = "___"
MARKS = ("<BOS>", "<EOS>")
LIST = 6
NEIGHBORS = 8


def pieces(model: birnn.LanguageModel, word: str) -> list[str]:
    return model.vocabulary.decode(model.vocabulary.spell(word))


def places(words: list[str]) -> list[int]:
    return [t for t, word in enumerate(words) if set(word) == {"_"}]


def log_probabilities(
    model: birnn.LanguageModel, text: Marked, view: str
) -> list[float | None]:
    """El de cada palabra, sin las marcas."""
    pairs = birnn.surprisal(model, text, view)
    return [None if math.isnan(value) else -value for word, value in pairs if word not in MARKS]


def sentence(model: birnn.LanguageModel, text: str) -> list[dict[str, Any]]:
    passage = mark(model.vocabulary, text)
    rows: list[dict[str, Any]] = [
        {"word": word, "pieces": pieces(model, word), "opens": t == 0} | dict.fromkeys(VIEWS)
        for words in passage.sentences
        for t, word in enumerate(words)
    ]
    if holes := places(passage.words):  # cada lado lee hasta que encuentra un hueco
        before, _ = passage.around(holes[0])
        _, after = passage.around(holes[-1])
        readings = {"left": (before, 0), "right": (after, holes[-1] + 1)}
    else:
        readings = dict.fromkeys(VIEWS, (passage, 0))
    for view, (read, start) in readings.items():
        for t, value in enumerate(log_probabilities(model, read, view), start):
            rows[t][view] = value
    return rows


def gaps(model: birnn.LanguageModel, text: str, covered: int) -> dict[str, Any]:
    passage = mark(model.vocabulary, text)
    stop = _missing_stop(model, passage.sentences[-1])
    words = passage.words + stop
    words[covered] = GAP
    complete = passage.with_words(words)
    if len(places(words)) > 1:
        filled = birnn.fill(model, complete, top=LIST)
        return {"stop": "".join(stop), "beam": [[c.words, c.score] for c in filled]}
    before, after = complete.around(covered)
    views = {
        "left": birnn.next_word(model, before),
        "right": birnn.previous_word(model, after),
        "both": birnn.middle_word(model, before, after),
    }
    lists = {view: [[w, math.log(p)] for w, p in views[view].top(LIST)] for view in views}
    return {"stop": "".join(stop), **lists}


def neighbors(model: birnn.LanguageModel, text: str) -> dict[str, Any]:
    """Sin sugerencias, que son cosa de la página."""
    word = model.vocabulary.word(text)
    return {
        "word": word,
        "pieces": pieces(model, word),
        "known": word in model.vocabulary.lexicon,
        "suggestions": [],
        "neighbors": [list(pair) for pair in birnn.neighbors(model, word, top=NEIGHBORS)],
    }


def prepared_answers(model: birnn.LanguageModel, page: str) -> dict[str, Any]:
    """Por cada pregunta, tal como la escribe `JSON.stringify`, su respuesta."""
    soup = BeautifulSoup(page, "html.parser")
    answers = {}

    def examples(form: str) -> list[str]:
        found = soup.select(f"#{form} :is(input[type=text], .lab-examples button)")
        return [str(tag.get("value", tag.get_text())) for tag in found]

    def prepare(verb: Any, **question: Any) -> None:
        key = json.dumps([verb.__name__, question], ensure_ascii=False, separators=(",", ":"))
        answers[key] = verb(model, **question)

    for i, text in enumerate(examples("lab-score")):
        prepare(sentence, text=text)
        words = model.vocabulary.tokenize(text)
        # De la primera oración se puede tapar cualquier palabra; de las otras, ver sus huecos.
        for t in places(words)[-1:] if i else range(len(words)):
            prepare(gaps, text=text, covered=t)
    for text in examples("lab-neighbors"):
        if text in model.vocabulary.lexicon:
            prepare(neighbors, text=text)
    return answers
