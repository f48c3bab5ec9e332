"""Libros con las líneas cortadas a un ancho fijo, como los de Project Gutenberg o un PDF."""

import re

from birnn.formats.sources import log
from birnn.text.cleaning import typeset

_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")
_STARTS = (  # la marca de hoy, y la «letra pequeña» con que acaban las cabeceras antiguas
    re.compile(
        r"\*{3}\s*START\s+OF\s+TH\w+\s+(?:COPYRIGHTED\s+)?PROJECT\s+GUTENBERG[^*]*\*{3}"
    ),
    re.compile(r"\*(?:END[* ]THE SMALL PRINT!.*|SMALL PRINT!.*\*END\*)"),
)
_CREDITS = re.compile(
    r"""\A(?:\s* \**
    (?: (?:This\s+)? (?:e-?(?:text|book)\s+)? (?:was\s+)? (?:produced|prepared|scanned)\s+by
      | (?:The\s+)? Project\s+Gutenberg )
    .* (?:\n.*\S.*)* )+""",
    re.VERBOSE | re.IGNORECASE,
)
_END = re.compile(
    r"(?:\*+\s*)?E(?i:nd\s+of\s+(?:th\w+\s+)?(?:copyrighted\s+)?Project\s+Gutenberg)"
)
_STRAY_UNDERSCORE = re.compile(r"(?<!_)(?:(?<=\S)_|_(?=\S))(?!_)")  # una cursiva sin cerrar
_HYPHENATED = re.compile(r"-(?<=[^\W\d_]-) *\n *(?=[a-záéíóúüñ])")


def paragraphs(text: str) -> list[str]:
    """Los párrafos, sin la cabecera ni el pie de Project Gutenberg y sin marcas de cursiva."""
    text = typeset(_without_gutenberg(text))
    if "_" in text:
        text = _STRAY_UNDERSCORE.sub(" ", text)
    if hyphens := len(_HYPHENATED.findall(text)):
        log.warning(
            f"Líneas que acaban en letra y guion: {hyphens}. No se unen, porque el guion "
            "puede ser una raya o parte de un compuesto. Si parten palabras, únelas antes."
        )
    return _PARAGRAPH_BREAK.split(text)


def is_gutenberg(text: str) -> bool:
    return any(start.search(text) for start in _STARTS)


def _without_gutenberg(text: str) -> str:
    """Lo que hay entre las marcas de Project Gutenberg, de uno o de varios libros seguidos."""
    for start in _STARTS:
        head, *books = start.split(text)
        if books:
            books = books if any(map(str.strip, books)) else [head]  # la licencia iba al final
            bodies = (_END.split(_CREDITS.sub("", book), maxsplit=1)[0] for book in books)
            return "\n\n".join(bodies)
    return text
