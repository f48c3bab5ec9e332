"""Las etiquetas BIO, las entidades que señalan y su lugar en un texto."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from birnn.text.cleaning import hide_soft_breaks, is_clean, normalize
from birnn.text.tagged import MAX_WORDS
from birnn.text.tokenizer import token_pattern

Span = tuple[int, int, str]  # la primera palabra, la siguiente a la última y el tipo
BIO_TAG = re.compile(r"O|[BI]-\S+")


@dataclass(frozen=True)
class Entity:
    """Una entidad de un texto: `text` es `texto[start:end]`."""

    start: int
    end: int
    type: str
    text: str


class Word(NamedTuple):
    """Una palabra limpia, y el lugar que ocupa en el texto sin limpiar."""

    text: str
    start: int
    end: int


def is_bio(tags: Iterable[str]) -> bool:
    """Si todas las etiquetas son O, B-tipo o I-tipo."""
    return all(BIO_TAG.fullmatch(tag) for tag in tags)


def may_follow(previous: str, tag: str) -> bool:
    """I-X solo puede ir detrás de B-X o de I-X. El comienzo cuenta como O."""
    return not tag.startswith("I-") or previous[1:] == tag[1:]


def allowed_steps(tags: Sequence[str]) -> NDArray[np.bool_]:
    """`may_follow` para cada par, con el comienzo en una última fila: (E + 1, E)."""
    return np.array([[may_follow(previous, tag) for tag in tags] for previous in (*tags, "O")])


def repair(tags: Sequence[str]) -> list[str]:
    """Cambia por B- cada I- que no continúa nada. Las entidades son las mismas."""
    steps = zip(["O", *tags], tags, strict=False)
    return [tag if may_follow(previous, tag) else "B" + tag[1:] for previous, tag in steps]


def spans(tags: Sequence[str]) -> list[Span]:
    """Las entidades de una oración. Una I- suelta abre una, como en conlleval y en seqeval.

    >>> spans(["B-LUG", "I-LUG", "O", "I-ORG"])
    [(0, 2, 'LUG'), (3, 4, 'ORG')]
    """
    found: list[Span] = []
    for t, tag in enumerate(repair(tags)):
        if tag.startswith("B-"):
            found.append((t, t + 1, tag[2:]))
        elif tag.startswith("I-"):
            found[-1] = (found[-1][0], t + 1, tag[2:])
    return found


def entity_scores(
    true: Iterable[Sequence[str]], predicted: Iterable[Sequence[str]]
) -> tuple[float, float, float]:
    """Precisión, exhaustividad y F1. Un acierto tiene los mismos límites y el mismo tipo."""
    gold = {(i, span) for i, tags in enumerate(true) for span in spans(tags)}
    found = {(i, span) for i, tags in enumerate(predicted) for span in spans(tags)}
    hits = len(gold & found)
    f1 = 2 * hits / max(len(gold) + len(found), 1)
    return hits / max(len(found), 1), hits / max(len(gold), 1), f1


def locate_words(text: str, compounds: bool) -> list[Word]:
    """Cada token, ya limpio, con su comienzo y su fin en el texto tal como se escribió."""
    pattern = token_pattern(compounds, "")
    if is_clean(text):
        return [Word("".join(m[0].split()), *m.span()) for m in pattern.finditer(text)]
    import regex

    clean = ""
    places: list[tuple[int, int]] = []  # de dónde viene cada carácter de `clean`
    for match in regex.finditer(r"\X", hide_soft_breaks(text)):  # una letra con sus acentos
        letters = normalize(match[0])
        clean += letters
        places += [match.span()] * len(letters)
    return [
        Word("".join(match[0].split()), places[match.start()][0], places[match.end() - 1][1])
        for match in pattern.finditer(clean)
    ]


def locate_sentences(text: str, compounds: bool, prose: bool = False) -> list[list[Word]]:
    """Las palabras que la red lee juntas: las de cada línea o, con `prose`, todas.

    Si son más de las que admite, se cortan tras cada punto.
    """
    sentences = []
    offset = 0
    for line in [text] if prose else text.splitlines(keepends=True):
        located = locate_words(line, compounds)
        words = [Word(word, offset + start, offset + end) for word, start, end in located]
        cuts = []
        if len(words) > MAX_WORDS:
            cuts = [t for t, word in enumerate(words, start=1) if word.text in (".", "?", "!")]
        sentences += [words[a:b] for a, b in pairwise([0, *cuts, len(words)]) if a < b]
        offset += len(line)
    return sentences


def entities_in(
    text: str, sentences: Sequence[Sequence[Word]], tags: Sequence[Sequence[str]]
) -> list[Entity]:
    """Las entidades que señalan las etiquetas de cada oración de un texto."""
    found = []
    for words, row in zip(sentences, tags, strict=True):
        for first, after, kind in spans(row):
            start = words[first].start
            end = words[after - 1].end
            found.append(Entity(start, end, kind, text[start:end]))
    return found
