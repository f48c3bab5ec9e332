"""Lo que `train` decide antes de entrenar: la validación y las reglas."""

import zlib
from collections import Counter
from dataclasses import replace
from itertools import groupby

from birnn.text.passages import Marked
from birnn.text.tokenizer import Tokenizer, detokenize

Sentences = list[list[str]]
MIN_SENTENCES, MIN_TOKENS = 3, 20
MIN_SENTENCES_TO_HOLD_OUT = 50


def check_enough(name: str, sentences: Sentences) -> None:
    distinct = len(set(map(tuple, sentences)))
    tokens = sum(map(len, sentences))
    if distinct < MIN_SENTENCES or tokens < MIN_TOKENS:
        raise ValueError(
            f"«{name}» tiene muy poco texto (oraciones distintas: {distinct}; tokens: "
            f"{tokens}). Hacen falta al menos {MIN_SENTENCES} y {MIN_TOKENS}."
        )


def hold_out(sentences: Sentences) -> tuple[Sentences, Sentences]:
    """Entrenamiento y validación, sin ninguna oración en común.

    Aparta el 10 % de las oraciones distintas hasta llegar a 100, y luego el 5 % hasta llegar
    a 2000. Elige entre las menos repetidas, porque se lleva todas sus copias.
    """
    counts = Counter(map(" ".join, sentences))
    if len(counts) < MIN_SENTENCES_TO_HOLD_OUT:
        return sentences, []
    size = max(min(len(counts) // 10, 100), min(len(counts) // 20, 2000))
    order = sorted(counts, key=lambda text: (counts[text], zlib.crc32(text.encode())))
    chosen = set(order[:size])
    kept = [tokens for tokens in sentences if " ".join(tokens) not in chosen]
    return kept, [text.split() for text in order[:size]]


def without(documents: list[Marked], held_out: Sentences) -> list[Marked]:
    """Los documentos, cortados donde estaba cada oración de validación."""
    apart = set(map(tuple, held_out))
    return [
        Marked(list(run))
        for document in documents
        for is_apart, run in groupby(document.sentences, lambda s: tuple(s) in apart)
        if not is_apart
    ]


def matching_tokenizer(sentences: Sentences, base: Tokenizer) -> Tokenizer:
    """Las reglas que mejor reproducen un texto ya separado, para leer igual las preguntas."""
    some = sentences[:: 1 + len(sentences) // 10_000]
    sample = [(detokenize(tokens), tokens) for tokens in some]
    rules = [
        replace(base, lowercase=a, compounds=b) for a in (True, False) for b in (True, False)
    ]
    return max(rules, key=lambda rule: sum(rule(text) == tokens for text, tokens in sample))
