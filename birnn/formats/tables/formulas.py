"""Que un texto no se vuelva una fórmula al abrir la tabla, y que se lea después como era.

Una hoja de cálculo ejecuta la celda que empieza por «=», «+», «-» o «@», salvo que lleve
delante un apóstrofo. Quien abre un CSV puede elegir otro separador que el nuestro, así que
una celda también puede empezar tras una coma, un punto y coma, un tabulador o un salto.
"""

import re

_CELL_START = r"(?<![^,;\t\r\n])"
_SIGN_AHEAD = r"""[\s"']*+[=+\-@]"""

_GUARD = re.compile(f"{_CELL_START}'(?={_SIGN_AHEAD})")
_FORMULA = re.compile(_SIGN_AHEAD)
_INNER_FORMULA = re.compile(r"""(?<=[,;\t\r\n])(?="*+[+\-@]|[ "]*+=)""")
_HARMLESS = re.compile(r"\s*(?:[=+\-@]|[+-][\d.,]+(?:[eE][+-]?\d+)?)\s*")  # un signo, un número


def guard(text: str, *, inside: bool = True) -> str:
    """Pone un apóstrofo ante lo que sería una fórmula. Sin `inside`, solo al principio.

    >>> print(guard("-¿Vienes?"), guard("-3.5"), guard("a;=1+1"))
    '-¿Vienes? -3.5 a;'=1+1
    """
    if inside:
        text = _INNER_FORMULA.sub("'", keep_apostrophes(text))
    if _FORMULA.match(text) and not _HARMLESS.fullmatch(text) and not text.startswith("'"):
        return f"'{text}"
    return text


def keep_apostrophes(text: str) -> str:
    """Dobla los apóstrofos del texto que `unguard` tomaría por nuestros."""
    return _GUARD.sub("''", text)


def unguard(text: str) -> str:
    """Deshace `guard`."""
    return _GUARD.sub("", text) if "'" in text else text
