"""La tabla de sorpresa de unos estímulos, en bits: por token, por palabra o por región."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from birnn.checks import check_choice
from birnn.models.language_model import LanguageModel
from birnn.models.views import VIEWS
from birnn.scoring import word_surprisals
from birnn.text.marking import mark, owners
from birnn.text.passages import Marked, Text, tokenized
from birnn.text.tokenizer import tokenize
from birnn.text.vocabulary import Vocabulary

MEASURES = ("surprisal", "surprisal_right", "surprisal_both")
COLUMNS = {
    "token": (
        *("sentence_id", "token_id", "token", *MEASURES, "unknown"),
        *("word_id", "word", "region"),
    ),
    "word": ("sentence_id", "word_id", "word", "region", "tokens", *MEASURES, "unknown"),
    "region": ("sentence_id", "region", "text", "words", "tokens", *MEASURES, "unknown"),
}
REGION_MARK = "|"
# Los tokens con que no acaba una oración, aunque lo siguiente empiece por mayúscula.
_UNFINISHED = """
    , ; a al ante con contra de del desde e el en entre hacia hasta la las los ni o para por que
    sin sobre u un una y dña. dr. dra. sr. sra. srta.
"""
Row = dict[str, Any]


@dataclass(frozen=True)
class Stimulus:
    """Un texto ya analizado, con el camino de vuelta de cada token a lo que se escribió.

    Attributes:
        passage: lo que lee el modelo: el contexto, si lo hay, y después el estímulo.
        words: lo que había entre espacios en el estímulo, tal cual.
        regions: la región de cada una de esas palabras, desde 1.
        owners: por cada token del estímulo, el lugar de su palabra en `words`.
    """

    passage: Marked
    words: list[str]
    regions: list[int]
    owners: list[int]


def analyze(
    vocabulary: Vocabulary, text: Text, context: str = "", region_mark: str = REGION_MARK
) -> Stimulus:
    """Separa un estímulo en regiones, palabras, oraciones y tokens.

    En una lista de tokens, cada uno cuenta como una palabra.
    """
    if not isinstance(text, str):
        return _of_tokens(tokenized(vocabulary, text), region_mark)
    words, regions = [], []
    for number, region in enumerate(_regions(text, region_mark), 1):
        words += region.split()
        regions += [number] * len(region.split())
    passage = mark(vocabulary, " ".join(words))
    places = owners(vocabulary, passage.words, words)
    context = " ".join(_regions(context, region_mark)).strip()
    if tokenize(context) and passage.words:
        passage = _after(mark(vocabulary, context), passage, _continues(context, words[0]))
    return Stimulus(passage, words, regions, places)


def _of_tokens(given: Marked, region_mark: str) -> Stimulus:
    regions = []
    region = 1
    for token in given.words:
        if token == region_mark:
            region += 1
        else:
            regions.append(region)
    passage = Marked([[token for token in s if token != region_mark] for s in given.sentences])
    return Stimulus(passage, passage.words, regions, list(range(len(regions))))


def _regions(text: str, region_mark: str) -> list[str]:
    return text.split(region_mark) if region_mark else [text]


def _continues(context: str, first_word: str) -> bool:
    """Si el estímulo sigue la oración del contexto, en vez de empezar otra."""
    last = tokenize(context)[-1]
    if last in _UNFINISHED.split():
        return True
    if context.rstrip("»”\"')").endswith((".", "?", "!", "…")):
        return False
    return not first_word.lstrip("¿¡«“\"'(—")[:1].isupper()


def _after(context: Marked, passage: Marked, same_sentence: bool) -> Marked:
    if not same_sentence:
        return Marked([*context.sentences, *passage.sentences])
    shared = [*context.sentences[-1], *passage.sentences[0]]
    return Marked([*context.sentences[:-1], shared, *passage.sentences[1:]])


def surprisal_rows(
    model: LanguageModel,
    stimuli: Sequence[tuple[Text | Stimulus, Mapping[str, str]]],
    by: str = "token",
) -> list[Row]:
    """Las filas de la tabla, numeradas desde 1. Lo que el modelo no puede dar es `None`.

    Args:
        model: el modelo.
        stimuli: pares de un texto (o sus tokens, o lo que da `analyze`) y las columnas que se
            copian en todas sus filas.
        by: "token", "word" o "region". Las dos últimas suman los bits de sus tokens.
    """
    check_choice("by", by, COLUMNS)
    if not stimuli:
        return []
    vocabulary = model.vocabulary
    analyzed = [s if isinstance(s, Stimulus) else analyze(vocabulary, s) for s, _ in stimuli]
    encoded = [stimulus.passage.encode(vocabulary) for stimulus in analyzed]
    views = [word_surprisals(model, encoded, view) for view in VIEWS]
    table = []
    for i, stimulus in enumerate(analyzed):
        rows = _token_rows(vocabulary, stimulus, [view[i].tolist() for view in views])
        if by == "word":
            rows = _word_rows(stimulus, rows)
        elif by == "region":
            rows = _region_rows(stimulus, rows)
        for row in rows:
            row["sentence_id"] = i + 1
            table.append({name: row[name] for name in COLUMNS[by]} | dict(stimuli[i][1]))
    return table


def _token_rows(
    vocabulary: Vocabulary, stimulus: Stimulus, nats: list[list[float]]
) -> list[Row]:
    tokens = stimulus.passage.words
    start = len(tokens) - len(stimulus.owners)  # lo anterior es el contexto
    unknown = vocabulary.unknown(tokens)
    rows = []
    for t, place in enumerate(stimulus.owners, start):
        row: Row = {
            "token_id": t - start + 1,
            "token": tokens[t],
            "unknown": tokens[t] in unknown,
            "word_id": place + 1,
            "word": stimulus.words[place],
            "region": stimulus.regions[place],
        }
        for name, values in zip(MEASURES, nats, strict=True):
            missing = row["unknown"] or math.isnan(values[t])
            row[name] = None if missing else values[t] / math.log(2)
        rows.append(row)
    return rows


def _word_rows(stimulus: Stimulus, token_rows: list[Row]) -> list[Row]:
    groups = _grouped(token_rows, "word_id")
    numbered = enumerate(zip(stimulus.words, stimulus.regions, strict=True), 1)
    return [
        {"word_id": number, "word": word, "region": region} | _sums(groups[number])
        for number, (word, region) in numbered
    ]


def _region_rows(stimulus: Stimulus, token_rows: list[Row]) -> list[Row]:
    groups = _grouped(token_rows, "region")
    words = defaultdict[int, list[str]](list)
    for word, region in zip(stimulus.words, stimulus.regions, strict=True):
        words[region].append(word)
    return [
        {"region": region, "text": " ".join(typed), "words": len(typed)} | _sums(groups[region])
        for region, typed in words.items()
    ]


def _grouped(rows: list[Row], key: str) -> dict[int, list[Row]]:
    groups = defaultdict[int, list[Row]](list)
    for row in rows:
        groups[row[key]].append(row)
    return groups


def _sums(rows: list[Row]) -> Row:
    """Los bits de varios tokens. Si falta algún sumando, falta la suma."""
    total: Row = {"tokens": len(rows), "unknown": any(row["unknown"] for row in rows)}
    for name in MEASURES:
        values = [row[name] for row in rows]
        total[name] = sum(values) if values and None not in values else None
    return total
