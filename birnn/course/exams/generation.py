"""Problemas del capítulo 5: deformar la distribución, el haz y varios huecos."""

from random import Random

import numpy as np

from birnn.course.exams import sentences
from birnn.course.exams.problem import (
    Part,
    Problem,
    dot,
    fraction,
    number,
    over,
    shares,
    table,
    total,
    vector,
)
from birnn.generation import sampling_distribution


def sampling(rng: Random) -> Problem:
    words = rng.sample(sentences.VERBS, 4)
    top_k = rng.choice([2, 3])
    while True:
        p = shares(rng, 4, 20)
        top_p = rng.choice([0.6, 0.7, 0.8])
        order = np.argsort(-p)
        sums = np.cumsum(p[order])
        if len(set(p)) == 4 and sums[0] < top_p and abs(sums - top_p).min() > 0.01:
            break  # sin empates, y sin una suma que caiga justo en el umbral
    cut = sampling_distribution(np.log(p), top_k=top_k)
    nucleus = sampling_distribution(np.log(p), top_p=top_p)
    cold = sampling_distribution(np.log(p), temperature=0.5)
    size = np.count_nonzero(nucleus)
    i = order[rng.randrange(2)]
    squares = (20 * p) ** 2
    return Problem(
        "Deformar antes de muestrear",
        "Un modelo reparte así la probabilidad del token siguiente:"
        + table(["token", *words], [["$p$", *map(number, p)]])
        + "Cada apartado parte de esta distribución.",
        [
            Part(
                f"Escribe la distribución del muestreo top-$k$, con $k = {top_k}$.",
                cut,
                f"Quedan los {top_k} más probables, y se dividen entre su suma, "
                f"${total(p[order[:top_k]])} = {number(sums[top_k - 1])}$.",
            ),
            Part(
                rf"Escribe la distribución del muestreo por núcleo, con $\rho = {top_p}$.",
                nucleus,
                f"De mayor a menor, las sumas son ${vector(sums)}$. El umbral se alcanza con "
                f"{size} tokens, que se dividen entre ${number(sums[size - 1])}$.",
            ),
            Part(
                rf"¿Qué probabilidad tiene *{words[i]}* con temperatura $\tau = 0.5$?",
                float(cold[i]),
                f"Se eleva al cuadrado y se renormaliza. En veinteavos, las probabilidades son "
                f"${vector(20 * p)}$, y ${over(number(squares[i]), total(squares))} = "
                f"{fraction(cold[i])}$.",
                [float(p[i]), float(p[i] ** 2)],
            ),
        ],
    )


def beam(rng: Random) -> Problem:
    starts = rng.sample(["el", "un", "mi", "tu"], 3)
    nouns = rng.sample(sentences.NOUNS, 3)
    while True:
        first = np.array(rng.sample(rng.choice([[0.5, 0.3, 0.2], [0.5, 0.4, 0.1]]), 3))
        second = np.array([shares(rng, 3) for _ in starts])
        joint = first[:, None] * second
        kept = np.argsort(-first)[:2]
        tops = np.sort(joint[kept].round(9))  # por fila, de menor a mayor
        if (tops[:, 2] > tops[:, 1]).all() and tops[1, 2] > tops[0, 2]:
            break  # sin empates, y con un haz que mejora a la decodificación voraz
    found = [
        (i, sampling_distribution(np.log(second[i]), temperature=0).argmax()) for i in kept
    ]
    greedy, best = (f"«{starts[i]} {nouns[j]}»" for i, j in found)
    i, j = found[0]
    target = found[1]
    rows = [[f"tras *{w}*", *map(number, p)] for w, p in zip(starts, second, strict=True)]
    extensions = "; ".join(f"tras *{starts[k]}*, ${vector(joint[k])}$" for k in kept)
    width = rng.choice([2, 3])
    return Problem(
        "Un haz a mano",
        "Un modelo escribe dos palabras y después `<EOS>`, con probabilidad 1. Elige así la "
        f"primera:{table(['', *starts], [['al empezar', *map(number, first)]])}"
        f"Y así la segunda:{table(['', *nouns], rows)}",
        [
            Part(
                "¿Qué probabilidad tiene la oración que escribe la decodificación voraz?",
                float(joint[i, j]),
                f"Toma lo más probable en cada paso y escribe {greedy}: "
                f"${dot([first[i]], [second[i, j]])} = {number(joint[i, j])}$.",
            ),
            Part(
                "¿Qué probabilidad tiene la mejor oración que encuentra un haz de anchura 2?",
                float(joint[target]),
                f"Conserva los dos mejores comienzos y multiplica cada uno por su fila: "
                f"{extensions}. Gana {best}.",
            ),
            Part(
                "Si las tablas tuvieran el mismo tamaño y otros números, ¿encontraría siempre "
                f"un haz de anchura {width} la oración más probable? Explica por qué.",
                "Sí." if width == len(starts) else "No.",
                "Un comienzo descartado no vuelve, aunque llevara a la mejor oración. Solo hay "
                "garantía si el haz conserva los tres.",
            ),
        ],
    )


def two_gaps(rng: Random) -> Problem:
    noun = rng.choice(["perr", "gat", "lob", "os"])
    verb = rng.choice(sentences.VERBS)
    p = shares(rng, 4)
    phrases = [f"el {noun}o", f"un {noun}o", f"la {noun}a", f"una {noun}a"]
    masculine = p[:2].sum()
    i = rng.randrange(2)
    apart = np.outer(p, [masculine, 1 - masculine])  # (artículo, sustantivo)
    clash = float(apart[:2, 1].sum() + apart[2:, 0].sum())
    return Problem(
        "Dos huecos",
        f"Para los huecos de «\\_\\_\\_ \\_\\_\\_ {verb}», un modelo solo admite estas parejas:"
        + table(["pareja", *phrases], [["$p$", *map(number, p)]])
        + "Un programa muestrea cada hueco por su cuenta, con la probabilidad total que tiene "
        "cada palabra en ese hueco y sin mirar lo que sale en el otro.",
        [
            Part(
                f"¿Con qué probabilidad escribe el programa «{phrases[i]} {verb}»?",
                float(apart[i, 0]),
                f"El artículo sale con ${number(p[i])}$, y *{noun}o*, con ${total(p[:2])} = "
                f"{number(masculine)}$: ${dot([p[i]], [masculine])} = {number(apart[i, 0])}$.",
            ),
            Part(
                "¿Con qué probabilidad escribe el programa una pareja que no concuerda?",
                clash,
                f"Cada hueco sale masculino con ${number(masculine)}$, y pueden discrepar de "
                rf"dos maneras: $2 \cdot {dot([masculine], [1 - masculine])} = "
                f"{number(clash)}$.",
            ),
            Part(
                "Propón una manera de rellenar los dos huecos que siempre concuerde.",
                "Elegirlos juntos.",
                "Vale muestrear la pareja entera, elegir el segundo conocido el primero, o "
                "proponer oraciones completas con un haz y ordenarlas por su probabilidad.",
            ),
        ],
    )


KINDS = (sampling, beam, two_gaps)
