"""Textos con una etiqueta cada uno, y cuándo dos etiquetas o dos textos son el mismo."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from birnn.text.vocabulary import Sentence

MAX_CLASSES = 300
MAX_WORDS = 5000
MAX_EXPLAINED = 500  # los tokens de un texto cuya respuesta se explica
BYTES_PER_WORD = 10  # lo que no se reconoce se deletrea byte a byte, y también se limita
Labelled = tuple[Sentence, str]  # un texto y su etiqueta

_ACCENTS = re.compile("[\u0300\u0301\u0308]")  # el grave, el agudo y la diéresis; la ñ se queda
_WHOLE_NUMBER = re.compile(
    r"(-?\d+)\.0"
)  # así guarda pandas un entero si en su columna hay NaN


def labelled_list(examples: Iterable[Labelled]) -> list[Labelled]:
    """Comprueba que hay algún ejemplo, y que todos son pares con una etiqueta de texto."""
    examples = list(examples)
    if not examples:
        raise ValueError("Hace falta al menos un par (texto, etiqueta).")
    for pair in examples:
        if not (isinstance(pair, tuple | list) and len(pair) == 2 and isinstance(pair[1], str)):
            raise TypeError(f"Se esperaba un par (texto, etiqueta) de textos, no {pair!r:.60}.")
    return examples


def class_names(labels: Iterable[str]) -> tuple[str, ...]:
    """Las etiquetas distintas, en orden. Deben ser de 2 a `MAX_CLASSES`."""
    names = tuple(sorted(set(labels)))
    if len(names) == 1:
        raise ValueError(
            f"Todos los textos tienen la etiqueta «{names[0]}»: hacen falta dos clases."
        )
    if len(names) > MAX_CLASSES:
        raise ValueError(
            f"Hay {len(names)} etiquetas distintas, y el límite es de {MAX_CLASSES} clases. "
            "Comprueba que la columna de las etiquetas es la que crees."
        )
    return names


def check_text_size(words: Sequence[str], limit: int, name: str) -> None:
    """Exige que un texto, al que el mensaje llama `name`, no pase de `limit` tokens."""
    if len(words) > limit:
        raise ValueError(f"{name} tiene {len(words)} tokens, y el límite es {limit}. Acórtalo.")
    size = len("".join(words).encode(errors="replace"))
    if size > BYTES_PER_WORD * limit:
        raise ValueError(
            f"{name} ocupa {size} bytes, y el límite es {BYTES_PER_WORD * limit}. Acórtalo."
        )


def class_of_each(labels: Iterable[str], classes: Collection[str] = ()) -> dict[str, str]:
    """La clase de cada etiqueta. Las que solo difieren en mayúsculas o acentos son una.

    Su nombre es el que tenga en `classes`, las de un modelo, o si no, su forma más frecuente.

    >>> class_of_each(["Envío", "envio", "envio", "pago"], classes=["PAGO"])
    {'envio': 'envio', 'Envío': 'envio', 'pago': 'PAGO'}
    """
    by_frequency = [label for label, _ in Counter(labels).most_common()]
    names: dict[str, str] = {}
    for label in [*classes, *by_frequency]:
        names.setdefault(_label_key(label), label)
    return {
        label: label if label in classes else names[_label_key(label)] for label in by_frequency
    }


def text_key(text: Sentence) -> str:
    """Lo que comparten las copias de un texto: todo salvo mayúsculas, acentos y puntuación.

    >>> text_key("¿Dónde  está?") == text_key(["donde", "esta"])
    True
    """
    plain = _plain(text if isinstance(text, str) else " ".join(text))
    spaced = "".join(" " if is_punctuation(sign) else sign for sign in plain)
    return " ".join(spaced.split()) or plain


def is_punctuation(token: str) -> bool:
    return all(unicodedata.category(sign).startswith("P") for sign in token)


def _label_key(label: str) -> str:
    if number := _WHOLE_NUMBER.fullmatch(label):
        return number[1]
    return " ".join(_plain(label).split())


def _plain(text: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text.casefold()))
