"""Dónde acaba una oración, y por dónde cortar las demasiado largas."""

import re
from collections.abc import Iterator
from itertools import pairwise

from birnn.text.cleaning import normalize, typeset
from birnn.text.tokenizer import APOSTROPHES, tokenize

# sentencex toma estas palabras por abreviaturas, y no corta tras «Está bien.» o «Dijo que no.».
_MISSED_END = re.compile(
    r"(\b(?i:auto|bien|contra|da|di|entre|extra|mar|no|sobre)\.) (?=[¿¡—A-ZÁÉÍÓÚÑ])"
)
_ELLIPSIS = re.compile(r"…(?=[»”\")]?(?: |—)[-—¿¡«“\"( ]*[A-ZÁÉÍÓÚÑ])")
_EXCLAIMED = re.compile(r"(?:[?!…]|\.\.\.)\W*$")
_FIRST_LETTER = re.compile(r"[-—–―,;\s]*(.?)")
_NEW_SPEAKER = re.compile(r"— ?[¿¡«“]*[A-ZÁÉÍÓÚÑ]")
_REMARK = re.compile(r"[—–―] ?[a-záéíóúñ]")
# Las marcas de una lista: a)  (1)  •  y, aparte, «2.», que también puede ser una inicial.
_ITEM = re.compile(r"((?:\(?\w{1,4}\.?\) |[^\w\s\"'«»“”‘(\[¿¡—-] ?)+)|\w{1,4}\. ")
_PAUSES = (frozenset([*".?!…", "..."]), frozenset(";:"), frozenset(","))


def split_sentences(paragraph: str, letters: str = "") -> list[str]:
    """Las oraciones de un párrafo según sentencex, con sus tropiezos en español corregidos."""
    sentences: list[list[str]] = []
    for piece in _pieces(" ".join(typeset(normalize(paragraph)).split()), letters):
        if sentences and (
            _continues(sentences[-1][-1][-12:], piece[:12]) or _only_a_number(sentences[-1])
        ):
            sentences[-1].append(piece)
        else:
            sentences.append([piece])
    lines = (_MISSED_END.sub("\\1\n", "".join(pieces).strip()) for pieces in sentences)
    return [sentence for line in lines for sentence in line.splitlines()]


def _pieces(text: str, letters: str) -> Iterator[str]:
    """En una lista, sentencex solo corta ante cada marca: cada elemento se corta aparte."""
    for piece in _segment(text, letters):
        if item := _ITEM.match(piece):
            marker = item[1] or ""
            first, *rest = _segment(piece[len(marker) :], letters) or [""]
            yield from (marker + first, *rest)
        else:
            yield piece


def _segment(text: str, letters: str) -> list[str]:
    """Los trozos de sentencex. Como no corta tras «…», se le enseña un «!» en su lugar."""
    import sentencex

    shown = _ELLIPSIS.sub("!", text)
    if set(letters) & set(APOSTROPHES):  # tampoco corta entre comillas, y estas son letras
        shown = re.sub(f"[{APOSTROPHES}]", "ʼ", shown)
    starts = []
    position = 0
    for piece in sentencex.segment("es", shown):
        starts.append(position)
        position += len(piece)
    return [text[start:end] for start, end in pairwise([*starts, len(text)])]


def _only_a_number(pieces: list[str]) -> bool:
    """El «2.» de una lista es el principio de una oración."""
    return len(pieces) == 1 and re.fullmatch(r"\d\d?\. ", pieces[0]) is not None


def _continues(before: str, after: str) -> bool:
    """Si el corte entre estos dos trozos cae en mitad de una oración."""
    tokens = tokenize(before)
    if tokens + tokenize(after) != tokenize(before + after):  # «3.º», «EE. UU.»
        return True
    if not before.endswith(" "):
        if _NEW_SPEAKER.match(after):  # «dijo él.—Nadie vino»; pero no «Artículo 5.— El»
            return before[-2:-1].isdigit()
        # «ejemplo.org»; pero no «Llegó.Después»
        return not (before[-2:-1].islower() and (after[:1].isupper() or after[:1] in "¿¡"))
    if _EXCLAIMED.search(before):  # «¿Qué gigantes? —dijo Sancho», «Voy... —contestó»
        return _FIRST_LETTER.findall(after)[0].islower()
    if _REMARK.match(after):  # «Ya voy. —contestó»
        return True
    last = "".join(tokens[-1:])
    return last.endswith(".") and last[:-1].isalpha() and last != "etc."  # «Dña. Ana»


def shorten(tokens: list[str], max_length: int) -> Iterator[list[str]]:
    """Trozos de hasta `max_length` tokens, cortados en la mejor pausa de su segunda mitad."""
    start = 0
    while len(tokens) - start > max_length:
        ends = range(start + max_length, start + max_length // 2, -1)
        end = next((e for marks in _PAUSES for e in ends if tokens[e - 1] in marks), ends[0])
        yield tokens[start:end]
        start = end
    yield tokens[start:]
