"""Un problema del capítulo 14: BPE a mano."""

from collections import Counter
from itertools import islice, pairwise
from random import Random

from birnn.course.exams.problem import Part, Problem, dot, table
from birnn.text.pieces import END, apply_merges, characters, learn_merges, merge

WORDS = (
    "sol",
    "sal",
    "sala",
    "sola",
    "solo",
    "ala",
    "alas",
    "ola",
    "olas",
    "losa",
    "osa",
    "oso",
)


def _shown(pieces: list[str]) -> str:
    return " ".join(f"`{piece}`" for piece in pieces)


def merges(rng: Random) -> Problem:
    while True:
        new, *words = rng.sample(WORDS, 5)
        counts = dict(zip(words, rng.sample(range(1, 10), 4), strict=True))
        learned = list(islice(learn_merges(counts), 3))
        split = [characters(word) for word in words]
        tops = []
        for best in learned:
            pairs = Counter(
                pair
                for pieces, n in zip(split, counts.values(), strict=True)
                for pair in n * list(pairwise(pieces))
            )
            tops.append([n for _, n in pairs.most_common(2)])
            split = [merge(pieces, best) for pieces in split]
        result = apply_merges(characters(new), {pair: i for i, pair in enumerate(learned)})
        if len(tops) == 3 and all(a > b for a, b in tops) and len(result) < len(new):
            break  # sin empates, y con una palabra nueva a la que sirve alguna fusión
    lengths = [len(pieces) for pieces in split]
    size = sum(n * length for n, length in zip(counts.values(), lengths, strict=True))
    return Problem(
        "Tres fusiones de BPE",
        "BPE aprende tres fusiones de un corpus que solo tiene estas palabras:"
        + table(["palabra", *words], [["veces", *counts.values()]])
        + f"Al empezar, cada letra es una pieza, y la última lleva la marca de final: *mar* "
        f"sería {_shown(characters('mar'))}. Las piezas `r` y `r{END}` son distintas.",
        [
            Part(
                "Escribe las tres fusiones, en orden.",
                "; ".join(f"`{a}` con `{b}`" for a, b in learned) + ".",
                "Cada par cuenta tantas veces como aparezca su palabra, y tras cada fusión se "
                f"recuenta. Los ganadores suman {tops[0][0]}, {tops[1][0]} y {tops[2][0]}.",
            ),
            Part(
                f"Parte en piezas *{new}*, que no está en el corpus.",
                _shown(result),
                f"A {_shown(characters(new))} se le aplican las fusiones en el orden en que se "
                "aprendieron.",
            ),
            Part(
                "Tras las tres fusiones, ¿cuántas piezas mide el corpus, con sus repeticiones?",
                size,
                f"Las palabras quedan así: {'; '.join(map(_shown, split))}. Por sus veces, "
                f"${dot(counts.values(), lengths)} = {size}$.",
            ),
        ],
    )
