"""Textos con una etiqueta cada uno."""

from collections.abc import Iterable

from birnn.text.vocabulary import Sentence

MAX_WORDS, MAX_CLASSES = 5000, 300
Labelled = tuple[Sentence, str]  # un texto y su etiqueta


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
