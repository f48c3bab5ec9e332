"""Lo que un PDF, un teléfono o un libro de Project Gutenberg dejan en el texto.

ftfy y regex tardan en cargarse, así que solo se importan si el texto trae algo raro.
"""

import re
import unicodedata

# Todo lo que no sea letra latina, puntuación corriente o espacio.
_UNUSUAL = re.compile("[^\t-\r -~\x80-\xac\xae-\xff–—‘’“”•…€]")
_EMOJI = r"(?=[\p{Extended_Pictographic}\p{Regional_Indicator}]|[0-9#*]\ufe0f?\u20e3)\X"
_INVISIBLE = r"[\p{Default_Ignorable_Code_Point}\x01-\x08\x0e-\x1b\x7f\ufffc]"
# Una palabra partida con un guion blando al final de la línea, o donde estaba ese final.
_SOFT_BREAK = r"\xad(?<=[\p{L}\p{M}]\xad)(?:\h*(?:\r\n?|\n)[\h\f]*(?=\p{L})|\p{Zs}+(?=\p{Ll}))"
_LOOKALIKES = {"\u2010": "-", "\u2011": "-", "\u0131\u0301": "í"}

_TYPED_DASH = re.compile("--+")
_ITALICS = re.compile(
    r"""(?<!\w) (__?) (?=[-—¿¡«“"(\[.…]*+[^\W_])  # una marca pegada al principio de una palabra
    ([^_]* [^\s_¿¡«“(\[]) \1 (?!\w)               # y otra igual, pegada al final de otra
    """,
    re.VERBOSE,
)


def normalize(text: str) -> str:
    """Quita los caracteres invisibles, deshace las ligaduras y compone los acentos (NFC).

    >>> normalize("la \\ufb02or de la ven\\xad\\ntana")
    'la flor de la ventana'
    """
    if is_clean(text):
        return text
    import regex
    from ftfy import fixes

    text = fixes.remove_terminal_escapes(regex.sub(_SOFT_BREAK, "", text))
    text = regex.sub(f"({_EMOJI})|{_INVISIBLE}", r"\1", text)  # un emoji conserva los suyos
    text = fixes.fix_character_width(fixes.fix_latin_ligatures(text))
    for written, meant in _LOOKALIKES.items():
        text = text.replace(written, meant)
    return unicodedata.normalize("NFC", text)


def is_clean(text: str) -> bool:
    """Si a simple vista no hay nada que limpiar: solo letras latinas y signos corrientes."""
    return not _UNUSUAL.search(text)


def clean_token(token: str) -> str:
    """Un token de un corpus anotado, limpio. Si era invisible, se queda como estaba."""
    return normalize(token).strip() or token


def hide_soft_breaks(text: str) -> str:
    """Vuelve invisible el corte tras un guion blando, sin mover ningún carácter de su lugar."""
    if "\xad" not in text:
        return text
    import regex

    return str(regex.sub(_SOFT_BREAK, lambda cut: "\xad" * len(cut[0]), text))


def typeset(text: str) -> str:
    """Cambia «--» por una raya y quita las marcas de cursiva. Un hueco se queda como está.

    >>> typeset("--Leí _El jardín_ y el ___.")
    '—Leí El jardín y el ___.'
    """
    if "--" in text:
        text = _TYPED_DASH.sub("—", text)
    return _ITALICS.sub(r"\2", text) if "_" in text else text


def split_emoji(text: str) -> list[str]:
    """El texto en trozos: los de índice impar son emojis, cada uno con todas sus partes."""
    if is_clean(text):
        return [text]
    import regex

    return regex.split(f"({_EMOJI})", text)
