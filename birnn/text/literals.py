"""Lo que puede haber que copiar al traducir: cifras, direcciones y mayúsculas."""

import re
from dataclasses import dataclass

from birnn.text.tokenizer import token_pattern

NUMBER, NAME, DATE = "number", "name", "date"
Contexts = tuple[str, str]  # las dos palabras anteriores, y la última sola

_CODE = re.compile(
    r"""
      (?P<name> (?:https?://|www\.)\S*[\w/] | [\w.+-]++@[\w-]+(?:\.[\w-]+)+ | [@\#][^\W\d]\w+
              | (?:[A-Z]+&)+[A-Z]+ | [A-Z](?:\+\+|\#) )           # AT&T, C++
    | (?P<number>
        (?:[$€£¥]\ ?|[\#+−]|(?<!\S)-)?                            # $5, -3
        (?:[A-Z]+-)* [^\W\d]*+\d\w*                               # AB-12, B12, 3er
        (?:[.,:]\d\w* | [-/]\w+ | –\d+ | \.(?:[ºª]|er\b) | \ \d\d+\b)*   # 1,5  3/4  2.º  10 000
        (?:\ ?(?:[%€$£¥]|[°º][CF]\b)(?!\d)|°)?                    # 25 %, 30 °C
      )
    | (?P<initial> [A-ZÁÉÍÓÚÑ]\.(?=\ ?[A-ZÁÉÍÓÚÑ]) )              # J. R. Jiménez
    """,
    re.VERBOSE,
)
_OPENS = frozenset([*".:?!¿¡«“‘\"'—–-…•", "..."])  # tras ellos, una mayúscula no dice nada


@dataclass(frozen=True)
class Word:
    """Una palabra o un signo, con sus mayúsculas y su lugar en la oración.

    Attributes:
        kind: NUMBER o NAME si su forma basta para copiarla; si no, "".
        opens: si está donde cualquier palabra llevaría mayúscula.
    """

    text: str
    start: int
    end: int
    kind: str
    opens: bool

    @property
    def lower(self) -> str:
        return self.text.lower()

    @property
    def abbreviated(self) -> bool:
        return self.text.endswith(".") and len(self.text) > 2

    @property
    def capitalized(self) -> bool:
        """Lo están «Ana», «iPhone» y «J.», pero no una abreviatura como «Sra.»."""
        return not self.kind and not self.abbreviated and self.text != self.lower


@dataclass(frozen=True)
class Literal:
    """Un trozo de la oración que no debe escribir la red.

    Attributes:
        written: lo que va en la traducción: el mismo texto, o «Spain» por «España».
        contexts: lo que lo precede.
    """

    text: str
    start: int
    end: int
    kind: str
    written: str
    contexts: Contexts


def words_of(sentence: str) -> list[Word]:
    """Como `tokenize`, pero un número con sus signos, un código o un correo quedan enteros."""
    words: list[Word] = []
    start = 0
    while token := token_pattern(True, "").search(sentence, start):
        code = _CODE.match(sentence, token.start())
        kind = code.lastgroup if code and code.lastgroup in (NUMBER, NAME) else ""
        found = code or token
        opens = not words or words[-1].text in _OPENS
        words.append(Word(found[0], found.start(), found.end(), kind or "", opens))
        start = found.end()
    return words


def capitalized_runs(words: list[Word]) -> list[range]:
    """Las posiciones de cada grupo de palabras seguidas con mayúscula."""
    runs: list[range] = []
    for i, word in enumerate(words):
        if not word.capitalized:
            continue
        if runs and runs[-1].stop == i:
            runs[-1] = range(runs[-1].start, i + 1)
        else:
            runs.append(range(i, i + 1))
    return runs


def phrase(words: list[Word], run: range) -> str:
    return " ".join(words[i].text for i in run)


def previous(words: list[Word], i: int) -> str:
    return "" if words[i].opens else words[i - 1].lower


def contexts(words: list[Word], i: int) -> Contexts:
    last = previous(words, i)
    before = previous(words, i - 1) if last else ""
    return f"{before} {last}", last


def following(words: list[Word], i: int) -> str:
    return words[i + 1].lower if i + 1 < len(words) else ""
