"""Problemas del capítulo 4: la regla de la cadena, los huecos y Kneser-Ney."""

from collections import Counter
from itertools import pairwise, product
from random import Random

import numpy as np

import birnn
from birnn import nn
from birnn.course.exams import sentences
from birnn.course.exams.problem import Part, Problem, dot, fraction, number, over, table, token
from birnn.course.exams.sentences import listing, marked, quoted
from birnn.nn.core import Array


def _tree(corpus: list[list[str]]) -> birnn.AddK:
    """Los conteos con el comienzo entero: n-gramas de un orden que ninguna oración alcanza."""
    return birnn.AddK(birnn.Vocabulary.build(corpus, min_count=1), corpus, order=9, k=0)


def _factors(corpus: list[list[str]], words: list[str]) -> Array:
    """La probabilidad de cada token de `words`, conocidos los anteriores."""
    return np.exp([-surprisal for _, surprisal in birnn.surprisal(_tree(corpus), words)])


def _counted(counts: dict[tuple[str, ...], int]) -> tuple[list[list[str]], str]:
    """Un corpus con oraciones repetidas, y la tabla que lo describe."""
    corpus = [list(words) for words in Counter(counts).elements()]
    return corpus, table(["oración", "veces"], [[" ".join(w), n] for w, n in counts.items()])


def chain(rng: Random) -> Problem:
    corpus = sentences.corpus(rng, rng.choice([5, 6, 7]))
    words = rng.choice(corpus)
    left = _factors(corpus, words)
    right = _factors([sentence[::-1] for sentence in corpus], words[::-1])
    start = r" \cdot ".join(map(fraction, left[:2]))
    backwards = ", ".join(map(token, marked(words)[-2::-1]))
    return Problem(
        "Desde los dos extremos",
        "Un modelo reproduce exactamente los conteos de este corpus, sin suavizar y sin "
        f"olvidar nada de lo que ha leído:{listing(corpus)}",
        [
            Part(
                f"Escribe, en el orden en que se eligen, los factores de la probabilidad de "
                f"{quoted(words)} desde la izquierda.",
                left,
                "Cada factor es la fracción de las oraciones con ese comienzo que sigue así. "
                f"El último es el de `<EOS>`, y el producto, ${fraction(left.prod())}$.",
            ),
            Part(
                f"Escribe, en el orden en que se eligen, los factores de la probabilidad de "
                f"{quoted(words)} desde la derecha.",
                right,
                f"Se parte de `<EOS>` y se eligen {backwards}. Cambian los factores, pero el "
                f"producto es el mismo, ${fraction(right.prod())}$.",
            ),
            Part(
                f"¿Qué probabilidad obtiene {quoted(words[:2])}, desde la izquierda, quien "
                "olvida el factor de `<EOS>`?",
                float(left[:2].prod()),
                f"${start} = {fraction(left[:2].prod())}$. Es la probabilidad de que una "
                "oración *empiece* así; como oración completa, tiene probabilidad 0.",
            ),
        ],
    )


def gap(rng: Random) -> Problem:
    nouns = rng.sample(sentences.NOUNS, 2)
    verb, other = rng.sample(sentences.VERBS, 2)
    frames = [("el", verb), ("el", other), ("un", verb)]
    while True:
        n = np.array([rng.sample(range(1, 5), 2) for _ in frames])  # (marcos, sustantivos)
        reduced = (n[0] + n[1]) * (n[0] + n[2]) / n.sum(axis=0)
        if not (2 * reduced % 1).any():
            break  # para que la cuenta salga redonda
    corpus, shown = _counted(
        {
            (article, noun, ending): int(n[i, j])
            for (i, (article, ending)), (j, noun) in product(
                enumerate(frames), enumerate(nouns)
            )
        }
    )
    forward = _tree(corpus)
    backward = _tree([words[::-1] for words in corpus])
    log_p = np.array([birnn.log_probability(forward, ["el", w, verb]) for w in nouns])
    left = np.array([birnn.next_word(forward, ["el"])[w] for w in nouns])
    right = np.array([birnn.next_word(backward, [verb])[w] for w in nouns])
    prior = n.sum(axis=0) / (3 * n.sum())
    weights = left * right / prior
    exact = float(nn.softmax(log_p)[0])
    bayes = float(nn.softmax(np.log(weights))[0])
    first, second = map(number, reduced)
    quotients = " y ".join(
        f"${over(dot([n[0, j] + n[1, j]], [n[0, j] + n[2, j]]), n[:, j].sum())} = "
        f"{number(reduced[j])}$"
        for j in range(2)
    )
    hole = f"«el \\_\\_\\_ {verb}»"
    return Problem(
        "Una palabra entre dos contextos",
        f"Estima todas las probabilidades con los conteos de este corpus.{shown}"
        f"En la oración completa {hole}, $L$ es lo que hay a la izquierda del hueco, y $R$, lo "
        "que hay a su derecha.",
        [
            Part(
                f"¿Qué probabilidad da a *{nouns[0]}* la ley exacta?",
                exact,
                r"$p(w \mid L)\, p(R \mid L, w)$ es proporcional a las veces que aparece la "
                f"oración entera: ${over(n[0, 0], f'{n[0, 0]} + {n[0, 1]}')} = "
                f"{fraction(exact)}$.",
            ),
            Part(
                f"¿Qué probabilidad da a *{nouns[0]}* la aproximación de Bayes? Como $p(w)$, "
                "usa la frecuencia de la palabra en el corpus.",
                bayes,
                r"En $p(w \mid L)\, p(w \mid R) / p(w)$, los denominadores son comunes y se "
                f"cancelan. Quedan las veces tras *el*, por las veces ante *{verb}*, entre las "
                f"veces en total. Para *{nouns[0]}* y *{nouns[1]}*, {quotients}. Al "
                f"renormalizar, ${over(first, f'{first} + {second}')} = {fraction(bayes)}$.",
                [float(left[0] * right[0] / (left @ right))],  # sin dividir
            ),
            Part(
                "¿Qué supone la aproximación de Bayes?",
                "Que $L$ y $R$ son independientes, conocida la palabra.",
                r"Sustituye $p(R \mid L, w)$ por $p(R \mid w)$.",
            ),
        ],
    )


def pseudo_likelihood(rng: Random) -> Problem:
    subjects = ("ella", "él")
    verbs = rng.sample(sentences.VERBS, 2)
    n = np.reshape(rng.sample(range(1, 7), 4), (2, 2))
    corpus, shown = _counted(
        {(subjects[i], verbs[j]): int(n[i, j]) for i, j in product(range(2), repeat=2)}
    )
    model = _tree(corpus)
    log_p = np.array([[birnn.log_probability(model, [s, v]) for v in verbs] for s in subjects])
    pseudo = nn.softmax(log_p.T).T * nn.softmax(log_p)
    i, j = rng.randrange(2), rng.randrange(2)
    words = quoted([subjects[i], verbs[j]])
    p = float(np.exp(log_p[i, j]))
    other = rng.choice(["perplejidad", "pseudoperplejidad"])
    return Problem(
        "Probabilidad y pseudoverosimilitud",
        f"Un modelo reproduce exactamente los conteos de este corpus, también en los huecos."
        f"{shown}",
        [
            Part(
                f"¿Cuál es la probabilidad de {words}?",
                p,
                rf"Por la regla de la cadena, ${over(n[i].sum(), n.sum())} \cdot "
                rf"{over(n[i, j], n[i].sum())} \cdot 1 = {fraction(p)}$.",
            ),
            Part(
                f"¿Cuál es la pseudoverosimilitud de {words}? No tomes el logaritmo.",
                float(pseudo[i, j]),
                "Se tapa cada palabra por turno, con la otra a la vista: "
                rf"${over(n[i, j], n[:, j].sum())} \cdot {over(n[i, j], n[i].sum())} = "
                f"{fraction(pseudo[i, j])}$.",
            ),
            Part(
                "Con el mismo texto y el mismo vocabulario, ¿se puede comparar la "
                f"pseudoperplejidad de un modelo con la {other} de otro? Explica por qué.",
                "No." if other == "perplejidad" else "Sí.",
                "En la pseudoperplejidad, cada palabra se predice viendo todas las demás, que "
                "es una pregunta más fácil. Solo se compara con otra pseudoperplejidad.",
            ),
        ],
    )


def kneser_ney(rng: Random) -> Problem:
    corpus = sentences.corpus(rng, 5)
    pairs = Counter(pair for words in corpus for pair in pairwise(marked(words)))
    article, noun, verb = rng.choice(corpus)[:3]
    D = rng.choice([0.25, 0.5, 0.75])
    continuation = Counter(word for _, word in pairs)
    after = Counter({word: n for (before, word), n in pairs.items() if before == article})
    gamma = D * len(after) / after.total()

    def probability(word: str) -> Part:
        kept = over(f"{after[word]} - {D}", after.total()) if after[word] else "0"
        p = max(after[word] - D, 0) / after.total() + gamma * continuation[word] / len(pairs)
        frequency = sum(n for (_, w), n in pairs.items() if w == word) / pairs.total()
        before = ", ".join(token(u) for u, w in pairs if w == word)
        return Part(
            f"¿Qué probabilidad tiene *{word}* tras *{article}*?",
            p,
            f"Su conteo de continuación es {continuation[word]} ({before}), y hay "
            rf"{len(pairs)} bigramas distintos: ${kept} + {fraction(gamma)} \cdot "
            f"{over(continuation[word], len(pairs))} = {fraction(p)}$.",
            [max(after[word] - D, 0) / after.total() + gamma * frequency],  # por apariciones
        )

    return Problem(
        "Descontar y repartir",
        f"Un modelo de bigramas de Kneser-Ney se estima con este corpus:{listing(corpus)}"
        f"Usa un solo descuento, $D = {D}$, y reparte lo descontado en proporción a los "
        "conteos de continuación, sin suavizarlos. Cuentan los bigramas con `<BOS>` y `<EOS>`.",
        [
            Part(
                rf"¿Qué fracción $\gamma$ de la probabilidad se reserva tras *{article}*?",
                gamma,
                f"Se descuenta $D$ por cada palabra distinta que lo sigue, y se divide entre "
                rf"sus apariciones: ${D} \cdot {over(len(after), after.total())} = "
                f"{fraction(gamma)}$.",
            ),
            probability(verb),
            probability(noun),
        ],
    )


KINDS = (chain, gap, pseudo_likelihood, kneser_ney)
