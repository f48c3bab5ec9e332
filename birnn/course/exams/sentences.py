"""Corpus diminutos, de oraciones gramaticales, para los problemas de contar."""

from random import Random

NOUNS = ("perro", "gato", "lobo", "oso", "pato", "toro", "zorro", "conejo", "caballo")
VERBS = ("come", "bebe", "corre", "duerme", "salta", "juega")
ADVERBS = ("mucho", "poco", "hoy", "siempre")


def corpus(rng: Random, size: int) -> list[list[str]]:
    """Oraciones distintas, en orden alfabético, que comparten muchas palabras."""
    nouns = rng.sample(NOUNS, 2)
    verbs = rng.sample(VERBS, 2)
    adverb = rng.choice(ADVERBS)
    possible = [
        [article, noun, verb, *ending]
        for article in ("el", "un")
        for noun in nouns
        for verb in verbs
        for ending in ([], [adverb])
    ]
    return sorted(rng.sample(possible, size))


def quoted(words: list[str]) -> str:
    return f"«{' '.join(words)}»"


def listing(sentences: list[list[str]]) -> str:
    return "\n\n" + "".join(f"- {' '.join(words)}\n" for words in sentences) + "\n"


def marked(words: list[str]) -> list[str]:
    return ["<BOS>", *words, "<EOS>"]
