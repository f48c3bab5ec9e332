"""Problemas del capítulo 1: vocabulario, bigramas y perplejidad."""

from collections import Counter
from itertools import pairwise
from random import Random

import numpy as np

import birnn
from birnn import nn
from birnn.course.exams import sentences
from birnn.course.exams.problem import (
    Part,
    Problem,
    draw,
    fraction,
    number,
    over,
    table,
    token,
    vector,
)
from birnn.course.exams.sentences import listing, marked, quoted

RIVALS = [
    (
        "con un vocabulario más pequeño",
        "No.",
        "Con menos vocabulario, más palabras se vuelven `<unk>`, que es fácil de predecir.",
    ),
    (
        "con el mismo vocabulario y entrenado también con estas dos oraciones",
        "No.",
        "Medir sobre el texto del que se aprendió premia la memoria.",
    ),
    (
        "con el mismo vocabulario y el mismo entrenamiento, pero que mira más atrás",
        "Sí.",
        "Coinciden el texto apartado, el vocabulario y lo que se predice. Cuánto pasado usa "
        "es parte del modelo. Eso sí, con dos oraciones la diferencia puede ser casual.",
    ),
]


def encoding(rng: Random) -> Problem:
    corpus = sentences.corpus(rng, 4)
    vocabulary = birnn.Vocabulary.build(corpus, min_count=2)
    words = list(rng.choice(corpus))
    words[1] = rng.choice([noun for noun in sentences.NOUNS if noun not in vocabulary])
    ids = vocabulary.encode(words)
    N = len(vocabulary)
    C = draw(rng, range(-3, 4), 2, N)
    x = nn.Embedding(nn.Parameter(C))(ids[1:-1])[0]
    counts = ", ".join(
        f"*{word}* ({vocabulary.counts[vocabulary.index(word)]})" for word in vocabulary.words
    )
    unseen = sum(all(word not in sentence for sentence in corpus) for word in words)
    columns = " + ".join(map(vector, x))
    return Problem(
        "De las palabras a los vectores",
        f"Este es un corpus de entrenamiento:{listing(corpus)}"
        "En el vocabulario entran las palabras que aparecen al menos dos veces. Los índices 0, "
        "1 y 2 son de `<BOS>`, `<EOS>` y `<unk>`; siguen las palabras, de más a menos "
        "frecuente, y los empates, por orden alfabético. Las columnas de $C$ son estas:"
        + table(
            ["índice", *range(N)],
            [[f"fila {i}", *(f"${number(c)}$" for c in row)] for i, row in enumerate(C, 1)],
        ),
        [
            Part(
                f"¿Qué fracción de las palabras de {quoted(words)} se lee como `<unk>`?",
                len(vocabulary.unknown(words)) / len(words),
                f"De sus {len(words)} palabras, el vocabulario no tiene "
                f"{' ni '.join(map(token, vocabulary.unknown(words)))}.",
                [unseen / len(words)],  # dar por conocida la que aparece una sola vez
            ),
            Part(
                f"Codifica {quoted(words)} como una lista de índices, con sus marcas.",
                ids,
                f"Del índice 3 en adelante van, con sus veces: {counts}. Cualquier otra "
                f"palabra, como *{words[1]}*, es `<unk>`.",
            ),
            Part(
                rf"Suma los embeddings de las palabras de {quoted(words)}, sin las marcas.",
                x.sum(axis=0),
                f"Cada índice elige una columna de $C$: ${columns} = {vector(x.sum(axis=0))}$.",
            ),
        ],
    )


def bigrams(rng: Random) -> Problem:
    corpus = sentences.corpus(rng, 5)
    vocabulary = birnn.Vocabulary.build(corpus, min_count=1)
    words = rng.choice(corpus)
    k = rng.choice([0.5, 1, 2])
    N = len(vocabulary)
    pairs = Counter(pair for sentence in corpus for pair in pairwise(marked(sentence)))
    rows = Counter(before for before, _ in pairs.elements())
    factors = r" \cdot ".join(over(pairs[u, w], rows[u]) for u, w in pairwise(marked(words)))
    p = float(np.exp(birnn.log_probability(birnn.AddK(vocabulary, corpus, k=0), words)))
    smoothed = birnn.AddK(vocabulary, corpus, k=k)

    def smoothing(before: str, word: str) -> Part:
        value = birnn.next_word(smoothed, [before])[word]
        quotient = over(f"{pairs[before, word]} + {k}", rf"{rows[before]} + {k} \cdot {N - 1}")
        return Part(
            f"Con el suavizado de suma $k = {k}$, ¿qué probabilidad tiene *{word}* tras "
            f"*{before}*?",
            value,
            f"Hay {N - 3} tipos, así que $N = {N}$. Pueden seguir todos menos `<BOS>`, que son "
            f"{N - 1}: ${quotient} = {fraction(value)}$.",
            [(pairs[before, word] + k) / (rows[before] + k * n) for n in (N, N - 2, N - 3)],
        )

    return Problem(
        "Un modelo que cuenta",
        f"Un modelo de bigramas se estima con este corpus:{listing(corpus)}"
        "Su vocabulario tiene todas estas palabras y los tres tokens especiales.",
        [
            Part(
                f"Sin suavizar, ¿qué probabilidad tiene la oración {quoted(words)}?",
                p,
                f"Un factor por palabra y otro por `<EOS>`: ${factors} = {fraction(p)}$.",
                [p * rows[words[-1]] / pairs[words[-1], "<EOS>"]],  # sin <EOS>
            ),
            smoothing(words[0], words[2]),
            smoothing(words[1], words[2]),
        ],
    )


def perplexity(rng: Random) -> Problem:
    texts = [marked(words)[1:] for words in sentences.corpus(rng, 8)]
    first = rng.choice(texts)
    second = rng.choice([t for t in texts if t[0] != first[0]] or [["un", "oso", "<EOS>"]])
    M = len(first) + len(second)
    while True:
        halvings = draw(rng, range(1, 7), M).astype(int)
        if halvings.sum() % M == 0:
            break  # la media es entera, y la perplejidad, una potencia de 2
    p = 0.5**halvings
    own = halvings[: len(first)]
    every = halvings.sum()
    surprisal, _ = nn.cross_entropy(np.log([p, 1 - p]).T, np.zeros(M, int))
    value = float(np.exp(surprisal / M))
    tables = "".join(
        table(["token", *map(token, text)], [["$p$", *(f"1/{2**n}" for n in part)]])
        for text, part in zip((first, second), np.split(halvings, [len(first)]), strict=True)
    )
    rival, fair, why = rng.choice(RIVALS)
    return Problem(
        "Calificar un modelo",
        "Un texto de prueba tiene dos oraciones. Estas son las probabilidades que un modelo da "
        f"a cada token, conocidos los anteriores:{tables}",
        [
            Part(
                "La probabilidad de la primera oración es $2^{-n}$. ¿Cuánto vale $n$?",
                int(own.sum()),
                "Las probabilidades se multiplican, `<EOS>` incluido, y sus exponentes se "
                f"suman: ${' + '.join(map(str, own))} = {own.sum()}$.",
            ),
            Part(
                "¿Cuál es la perplejidad del modelo en el texto entero?",
                value,
                f"Hay $M = {M}$ predicciones, y su producto es $2^{{-{every}}}$. La "
                f"perplejidad es su potencia $-1/M$: $2^{{{every}/{M}}} = {number(value)}$.",
            ),
            Part(
                f"Otro modelo, {rival}, obtiene en este texto una perplejidad menor. ¿Es justa "
                "la comparación? Explica por qué.",
                fair,
                why,
            ),
        ],
    )


KINDS = (encoding, bigrams, perplexity)
