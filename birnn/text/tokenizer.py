"""Separa texto en español en tokens, y vuelve a unirlos."""

import re
import sys
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import ClassVar

from birnn.text.cleaning import normalize, split_emoji, typeset

_ABBREVIATIONS = (
    "aprox|art|av|avda|cap|dña|dr|dra|etc|gral|ing|lic|núm|pág|págs|prof|profa"
    "|sr|sra|sras|sres|srta|sta|sto|tel|ud|uds|vd|vds|vs"
)
_INITIALS = r"(?P<a>[a-z])(?P=a)\.\s*(?P<b>[a-z])(?P=b)\.|[ad]\.\s*c\.|[ap]\.\s*m\.|p\.\s*ej\."
APOSTROPHES = "'’‘ʼ"  # los teclados y los correctores cambian uno por otro

_OPENING = frozenset("¿¡([{«“‘$")
_CLOSING = frozenset([*".,;:?!)]}»”’…", "..."])
_DASHES = frozenset("—–―-")
_QUOTES = frozenset("\"'")


@cache
def token_pattern(compounds: bool, letters: str) -> re.Pattern[str]:
    signs = re.escape(letters)
    word = rf"[^\W_]+(?:[\u0300-\u036f{signs}]+[^\W_]*)*"  # letras o cifras, con sus marcas
    if letters:  # también al principio, pero sin ninguna letra al lado siguen siendo signos
        word = rf"(?:(?<![{signs}])[{signs}]++)?{word}"
    if not compounds:
        return re.compile(rf"<unk>|{word}|_+|\S")
    return re.compile(
        rf"""
          [^\W_]++(?![^ ])                     # un atajo: una palabra seguida de un espacio
        | <unk>
        | {_INITIALS}                          # EE. UU., a. C.
        | (?:{_ABBREVIATIONS})\.(?!\.\.)       # Sra.
        | (?:\d+|n)\.(?:[ºª°]|er\b)            # 2.º, 1.er
        | \d+(?:[.,:]\d+)+                     # 12,50  1.000  10:30
        | {word}(?:[-'’]{word})*               # niño, teórico-práctico
        | \.\.\. | _+                          # puntos suspensivos, hueco
        | \S                                   # cualquier otro signo, por separado
        """,
        re.VERBOSE | re.IGNORECASE,
    )


@dataclass(frozen=True)
class Tokenizer:
    """Las reglas con que se separa un texto en palabras y signos. Cada modelo guarda las suyas.

    Para guardar una subclase, dale su propio `kind`: el archivo lleva ese nombre y sus campos.

    Attributes:
        lowercase: si se pasa todo a minúsculas.
        compounds: si «12,50», «2.º», «Sra.» o «EE. UU.» son un solo token. Con `False`,
            todo signo va aparte.
        letters: los signos que cuentan como letras si tocan una palabra. Con ":'", el náhuatl
            «ito:ka» y el otomí «'ñu» quedan enteros. Si hay un apóstrofo, los que no se
            nombren (' ’ ‘ ʼ) se leen como ese.
    """

    kind: ClassVar[str] = "words"
    lowercase: bool = True
    compounds: bool = True
    letters: str = ""

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls):
            owner = TOKENIZERS.get(cls.kind, cls)
            if owner.__module__.startswith("birnn.") and owner is not cls:
                raise ValueError(f"El kind «{cls.kind}» ya es de {owner.__name__}. Elige otro.")
            TOKENIZERS[cls.kind] = cls

    def __post_init__(self) -> None:
        if not isinstance(self.letters, str):
            raise TypeError(f'letters es un texto, como ":\'", no {self.letters!r}.')
        if re.search(r"[\s_]", self.letters):
            raise ValueError(
                "Ni el espacio ni «_», que marca los huecos, pueden contar como letras. "
                "Escribe los signos seguidos, como en «:'»."
            )

    def __call__(self, text: str) -> list[str]:
        if not isinstance(text, str):
            raise TypeError(f"Se esperaba un texto (str), no {type(text).__name__}.")
        pattern = token_pattern(self.compounds, self.letters)
        tokens: list[str] = []
        for i, part in enumerate(split_emoji(self._prepare(text))):
            found = [part] if i % 2 else [match[0] for match in pattern.finditer(part)]
            # Ningún token lleva espacios; `intern` guarda una sola copia de cada palabra.
            tokens += [sys.intern(t if t.isalpha() else "".join(t.split())) for t in found]
        return tokens

    def join(self, words: Iterable[str]) -> str:
        """El texto de unas palabras: lo contrario de separarlo."""
        return detokenize(words)

    def _prepare(self, text: str) -> str:
        text = typeset(normalize(text))
        if self.lowercase:
            text = unicodedata.normalize("NFC", text.lower())
        if named := [sign for sign in self.letters if sign in APOSTROPHES]:
            for other in set(APOSTROPHES).difference(named):
                text = text.replace(other, named[0])
        return text


TOKENIZERS: dict[str, type[Tokenizer]] = {Tokenizer.kind: Tokenizer}


def tokenize(text: str) -> list[str]:
    """Los tokens de un texto: en minúsculas, con sus acentos y con los signos aparte.

    >>> tokenize("¿Vino la Sra. Peña?")
    ['¿', 'vino', 'la', 'sra.', 'peña', '?']
    """
    return Tokenizer()(text)


def detokenize(tokens: Iterable[str]) -> str:
    """Une los tokens con los espacios de la ortografía española.

    >>> detokenize(["¿", "vino", "la", "sra.", "peña", "?"])
    '¿vino la sra. peña?'
    """
    pieces: list[str] = []
    unclosed: set[str] = set()  # las comillas rectas y las rayas abren y cierran por turnos
    glued = True
    previous = ""
    for token in tokens:
        opens = token in _OPENING
        closes = token in _CLOSING
        if token in _DASHES and not pieces:  # la raya que inicia un diálogo no se cierra
            opens = True
        elif token in _DASHES or token in _QUOTES:
            opens = token not in unclosed
            closes = token in unclosed
            unclosed ^= {token}
        if re.fullmatch(_INITIALS, token, re.IGNORECASE):
            token = token.replace(".", ". ", 1)
        glued |= token in _DASHES and previous in _DASHES
        pieces.append(token if glued or closes else " " + token)
        glued = opens
        previous = token
    return "".join(pieces)
