"""Las palabras de una oración tal como se escribieron: con sus mayúsculas y su lugar."""

import re
from dataclasses import dataclass

from birnn.text.tokenizer import token_pattern

NUMBER = "number"
NAME = "name"
DATE = "date"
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
    | (?P<possessive> (?<=\w)['’]s\b )
    | (?P<initial> [A-ZÁÉÍÓÚÑ]\.(?=\ ?[A-ZÁÉÍÓÚÑ]) )              # J. R. Jiménez
    | (?P<owner> [A-ZÁÉÍÓÚÑ]\w+(?=['’]s\b) )                      # Tom, en «Tom's»
    """,
    re.VERBOSE,
)
_OPENS = frozenset([*".:?!¿¡«“‘\"'—–-…•", "..."])  # tras ellos, una mayúscula no dice nada


@dataclass(frozen=True, slots=True)
class Word:
    """Una palabra o un signo, con sus mayúsculas y su lugar en la oración.

    Attributes:
        kind: NUMBER o NAME si su forma basta para copiarla; si no, "".
        opens: si está donde cualquier palabra llevaría mayúscula.
    """

    text: str
    start: int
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


class Words(list[Word]):
    """Las palabras de una oración. Un número con sus signos o un correo son una sola."""

    def __init__(self, sentence: str) -> None:
        self.sentence = sentence
        start = 0
        while token := token_pattern(True, "").search(sentence, start):
            code = _CODE.match(sentence, token.start())
            kind = code.lastgroup if code and code.lastgroup in (NUMBER, NAME) else ""
            found = code or token
            opens = not self or self[-1].text in _OPENS
            self.append(Word(found[0], found.start(), kind or "", opens))
            start = found.end()

    def capitalized(self) -> list[range]:
        """Las posiciones de cada grupo de palabras seguidas con mayúscula."""
        runs: list[range] = []
        for i, word in enumerate(self):
            if word.capitalized and runs and runs[-1].stop == i:
                runs[-1] = range(runs[-1].start, i + 1)
            elif word.capitalized:
                runs.append(range(i, i + 1))
        return runs

    def is_title(self) -> bool:
        """Si Todas Sus Palabras Llevan Mayúscula, y son demasiadas para ser un nombre."""
        lettered = [word.text for word in self if word.text.isalpha()]
        return len(lettered) > 3 and not any(text.islower() for text in lettered)

    def span(self, run: range) -> tuple[int, int]:
        """Dónde empiezan y acaban, en la oración, unas palabras seguidas."""
        last = self[run[-1]]
        return self[run[0]].start, last.start + len(last.text)

    def typed(self, run: range) -> str:
        start, end = self.span(run)
        return self.sentence[start:end]

    def phrase(self, run: range) -> str:
        """Como `typed`, pero con un espacio entre cada dos palabras o signos."""
        return " ".join(self[i].text for i in run)

    def previous(self, i: int) -> str:
        return "" if self[i].opens else self[i - 1].lower

    def following(self, i: int) -> str:
        return self[i + 1].lower if i + 1 < len(self) else ""

    def contexts(self, i: int) -> Contexts:
        last = self.previous(i)
        before = self.previous(i - 1) if last else ""
        return f"{before} {last}", last
