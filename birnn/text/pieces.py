"""BPE: las piezas con que se escribe cualquier palabra, aprendidas de sus frecuencias."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

END = "▁"  # la lleva la última pieza de cada palabra
Pair = tuple[str, str]


def characters(word: str) -> list[str]:
    """Una pieza por carácter.

    >>> characters("sol")
    ['s', 'o', 'l▁']
    """
    return [*word[:-1], word[-1:] + END]


def merge(pieces: Sequence[str], pair: Pair) -> list[str]:
    """Une cada aparición del par, de izquierda a derecha."""
    merged: list[str] = []
    for piece in pieces:
        if merged and (merged[-1], piece) == pair:
            merged[-1] += piece
        else:
            merged.append(piece)
    return merged


def apply_merges(pieces: list[str], ranks: Mapping[Pair, int]) -> list[str]:
    """Aplica, mientras haya alguna, la fusión que se aprendió antes."""
    while known := [pair for pair in pairwise(pieces) if pair in ranks]:
        pieces = merge(pieces, min(known, key=ranks.__getitem__))
    return pieces


def learn_merges(counts: Mapping[str, int], min_count: int = 2) -> Iterator[Pair]:
    """Da el par de piezas vecinas más frecuente, lo une en todas las palabras, y repite.

    Un empate lo gana el primer par en orden de Unicode. Acaba cuando ninguno aparece
    `min_count` veces. Tras cada fusión solo se recuentan las palabras que tenían el par.
    """
    words = {word: characters(word) for word in counts}
    pairs = Counter[Pair]()
    holders = defaultdict[Pair, set[str]](set)
    for word, pieces in words.items():
        for pair in pairwise(pieces):
            pairs[pair] += counts[word]
            holders[pair].add(word)
    queue = [(-count, pair) for pair, count in pairs.items()]
    heapq.heapify(queue)
    while queue and -queue[0][0] >= min_count:
        count, best = heapq.heappop(queue)
        if -count != pairs[best]:  # una entrada anticuada: el par tiene otra más reciente
            continue
        yield best
        changes = defaultdict[Pair, int](int)
        for word in holders.pop(best):
            for pair in pairwise(words[word]):
                changes[pair] -= counts[word]
            words[word] = merge(words[word], best)
            for pair in pairwise(words[word]):
                changes[pair] += counts[word]
                holders[pair].add(word)
        for pair, change in changes.items():
            if change:
                pairs[pair] += change
                heapq.heappush(queue, (-pairs[pair], pair))
