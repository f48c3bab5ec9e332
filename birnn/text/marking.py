"""Marca dónde acaba cada oración de un texto, antes de puntuarlo."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from birnn.text.passages import Marked, Text, documents, tokenized
from birnn.text.sentences import split_sentences
from birnn.text.tokenizer import Tokenizer
from birnn.text.vocabulary import Vocabulary, each_sentence

_STOPS = (".", "?", "!", "…")
_GAP_AFTER_A_STOP = re.compile(r"(?<=[.?!…] )_+(?!\w)")
# La letra que sigue a un signo final (no a «...»), o una inicial, como la de «j. pérez».
_LETTER_AFTER_A_STOP = re.compile(r"(?<=[^.][.?!] )\w|\b\w(?=\. )")


def mark(vocabulary: Vocabulary, text: Text) -> Marked:
    """Un texto, cortado en oraciones. Una lista de tokens es siempre una sola."""
    whole = tokenized(vocabulary, text)
    return _split(vocabulary, text, whole.words) if isinstance(text, str) else whole


def mark_all(vocabulary: Vocabulary, texts: Iterable[Text]) -> list[Marked]:
    """`mark` para cada elemento de un corpus."""
    given = list(each_sentence(texts))
    wholes = documents(vocabulary, texts if isinstance(texts, str) else given)
    return [
        _split(vocabulary, text, whole.words) if isinstance(text, str) else whole
        for text, whole in zip(given, wholes, strict=True)
    ]


def _split(vocabulary: Vocabulary, text: str, tokens: list[str]) -> Marked:
    """Los tokens del texto, repartidos entre sus oraciones."""
    if not any(token.endswith(_STOPS) for token in tokens[:-1]):
        return Marked([tokens])
    rules = vocabulary.tokenizer
    letters = rules.letters if isinstance(rules, Tokenizer) else ""  # puede ser una función
    numbers = owners(vocabulary, tokens, split_sentences(_with_capitals(text), letters))
    groups = groupby(zip(numbers, tokens, strict=True), key=lambda pair: pair[0])
    return Marked([[token for _, token in group] for _, group in groups])


def _with_capitals(text: str) -> str:
    """El texto, con la mayúscula que anuncia una oración donde no podía llevarla.

    Ocurre en un hueco, que se cambia por una palabra, y en un texto todo en minúsculas.
    """
    text = " ".join(text.split())
    if text.islower():
        text = _LETTER_AFTER_A_STOP.sub(lambda letter: letter[0].upper(), text)
    return _GAP_AFTER_A_STOP.sub("Hueco", text)


def owners(vocabulary: Vocabulary, tokens: Sequence[str], parts: Sequence[str]) -> list[int]:
    """En cuál de las partes de un texto (sus oraciones, sus palabras) empieza cada token.

    Separar cada parte por su cuenta no siempre da los mismos tokens («EE. UU.» es uno solo),
    pero sí casi las mismas letras. Por eso se alinean las letras.
    """
    from rapidfuzz.distance import Levenshtein

    spelled = ["".join(vocabulary.tokenize(part)).lower() for part in parts]
    part_of = [number for number, letters in enumerate(spelled) for _ in letters] or [0]
    lowered = [token.lower() for token in tokens]
    aligned = []  # por cada letra de los tokens, su lugar entre las de las partes
    for step in Levenshtein.opcodes("".join(lowered), "".join(spelled)):
        for offset in range(step.src_end - step.src_start):
            aligned.append(step.dest_start + (0 if step.tag == "delete" else offset))
    found = []
    start = 0
    for token in lowered:
        found.append(part_of[min(aligned[start], len(part_of) - 1)])
        start += len(token)
    return found
