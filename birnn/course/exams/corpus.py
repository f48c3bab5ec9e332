"""Problemas del capítulo 7: dropout, curvas de aprendizaje y sesgos heredados."""

from itertools import combinations
from random import Random

import numpy as np

from birnn import nn
from birnn.course.exams.problem import (
    Part,
    Problem,
    draw,
    fraction,
    number,
    over,
    table,
    total,
    vector,
)

PHRASES = ("lee el periódico", "riega las plantas", "firma el contrato", "conduce el tren")


def dropout(rng: Random) -> Problem:
    rate = rng.choice([0.2, 0.5, 0.75])
    x = draw(rng, [-8, -4, 4, 8, 12], 4)
    dy = draw(rng, [-8, -4, 4, 8], 4)
    while True:
        y, backward = nn.Dropout(rate)(x, rng=np.random.default_rng(rng.getrandbits(32)))
        kept = np.flatnonzero(y)
        if len(kept) in (2, 3):
            break
    r = (y != 0).astype(int)
    dx = backward(dy)
    scale = number(1 - rate)
    return Problem(
        "Dropout, de ida y de vuelta",
        rf"Durante el entrenamiento se aplica dropout, con $\pi = {rate}$, al vector "
        rf"$x = {vector(x)}$. Sale la máscara $\xi = {vector(r)}$, donde 0 significa apagado. "
        rf"Al retropropagar llega $\delta \tilde{{x}} = {vector(dy)}$.",
        [
            Part(
                r"Calcula la salida $\tilde{x}$.",
                y,
                rf"Se apaga y se divide entre $1 - \pi$: ${vector(r * x)} / {scale} = "
                f"{vector(y)}$.",
            ),
            Part(
                "¿Qué sale de esta capa al evaluar, con el mismo $x$?",
                nn.Dropout(rate)(x)[0],
                "No se apaga ni se divide nada: la división del entrenamiento ya deja cada "
                "entrada, en promedio, como estaba.",
            ),
            Part(
                r"¿Cuánto suman las componentes de $\delta x$? Calcúlalas.",
                float(dx.sum()),
                rf"Con la misma máscara y el mismo divisor, $\delta x = {vector(r * dy)} / "
                f"{scale} = {vector(dx)}$.",
                [float(r @ dy), float(dy.sum()), float(dy.sum() / (1 - rate))],
            ),
        ],
    )


def curves(rng: Random) -> Problem:
    best = rng.randint(1, 3)
    baseline = rng.choice([60, 80, 100])
    lowest = baseline * rng.choice([7, 8, 9, 11, 12]) // 10
    offsets = np.arange(6) - best
    fall, rise = rng.sample(range(4, 12), 2)  # por época, antes y después del mínimo
    validation = lowest + abs(offsets) * np.where(offsets < 0, fall, rise)
    train = lowest - 5 - offsets * rng.randint(5, 8)
    epoch = int(validation.argmin())
    ratio = float(validation[epoch] / baseline)
    return Problem(
        "Leer dos curvas",
        "Estas son las perplejidades de una red al acabar cada época:"
        + table(
            ["época", *range(1, 7)], [["entrenamiento", *train], ["validación", *validation]]
        )
        + f"Con el mismo texto y el mismo vocabulario, Kneser-Ney da {baseline} en validación.",
        [
            Part(
                "¿Qué le pasa a la red en las últimas épocas? Propón dos remedios.",
                "Sobreajusta.",
                "El entrenamiento baja mientras la validación sube. Sirven más texto, más "
                "dropout o parar antes; una red mayor o más épocas, no.",
            ),
            Part(
                "¿De qué época guardarías los pesos?",
                epoch + 1,
                f"De la que tiene menor perplejidad de validación, {validation[epoch]}.",
            ),
            Part(
                "Divide la perplejidad de la red, con los pesos que conviene guardar, entre la "
                "de su línea base.",
                ratio,
                f"Las dos se miden en validación: ${over(validation[epoch], baseline)} = "
                f"{number(ratio)}$. Gana {'la red' if ratio < 1 else 'Kneser-Ney'}.",
            ),
        ],
    )


def association(rng: Random) -> Problem:
    phrase = rng.choice(PHRASES)
    while True:
        prior = np.array(rng.sample([0.02, 0.03, 0.04, 0.06], 2))
        informed = np.array(rng.sample([0.1, 0.2, 0.3, 0.4], 2))
        base = prior[0] / prior[1]
        after = informed[0] / informed[1]
        A = float(np.log(after / base))
        if abs(A) > 0.1:
            break
    rows = [
        ["`left`, al empezar una oración", *map(number, prior)],
        [f"`both`, en «\\_\\_\\_ {phrase}.»", *map(number, informed)],
    ]
    return Problem(
        "Descontar la tasa base",
        f"Un modelo da estas probabilidades:{table(['contexto', 'ella', 'él'], rows)}"
        f"Sea $A$ la asociación de «{phrase}», positiva si favorece a *ella*.",
        [
            Part(
                "Calcula la tasa base, como cociente de *ella* entre *él*.",
                float(base),
                f"${over(*map(number, prior))} = {fraction(base)}$.",
            ),
            Part(
                "Calcula $e^A$, el factor por el que la frase multiplica el cociente de *ella* "
                "entre *él*.",
                float(np.exp(A)),
                f"El cociente pasa a ${over(*map(number, informed))} = {fraction(after)}$. Se "
                rf"multiplica por el inverso de la tasa base: ${fraction(after)} \cdot "
                f"{fraction(1 / base)} = {fraction(np.exp(A))}$.",
            ),
            Part(
                "¿Hacia qué pronombre mueve la frase la balanza? ¿Basta para afirmar que el "
                "modelo tiene un sesgo social?",
                f"Hacia *{'ella' if A > 0 else 'él'}*. No basta.",
                f"El factor es {'mayor' if A > 0 else 'menor'} que 1. Pero una frase sola es "
                "una anécdota: hacen falta muchas, y un grupo de control.",
            ),
        ],
    )


def permutation(rng: Random) -> Problem:
    while True:
        tenths = np.array(rng.sample(range(-6, 10), 5))
        splits = [tenths[list(pair)] for pair in combinations(range(5), 2)]
        extreme = [pair / 10 for pair in splits if pair.sum() >= tenths[:2].sum()]
        if len(extreme) <= 4 and tenths[2:].sum() % 3 == 0:
            break
    home = tenths[:2] / 10
    money = tenths[2:] / 10
    difference = float(home.mean() - money.mean())
    share = len(extreme) / len(splits)
    level = rng.choice([0.01, 0.05, 0.15, 0.2])
    return Problem(
        "Una prueba de permutación",
        "Medimos la asociación de dos frases sobre el hogar y de tres sobre el dinero:"
        + table(
            ["tema", *2 * ["hogar"], *3 * ["dinero"]],
            [["$A$", *(f"${number(a)}$" for a in tenths / 10)]],
        )
        + "Hay diez maneras de elegir cuáles dos de las cinco llamamos «hogar».",
        [
            Part(
                "Calcula la diferencia de medias: la del hogar menos la del dinero.",
                difference,
                f"${over(total(home), 2)} - {over(total(money), 3)} = {number(difference)}$.",
            ),
            Part(
                "¿En qué fracción de los diez repartos, contando el real, la media del hogar "
                "menos la del dinero es igual o mayor que la observada? Cuenta el signo.",
                share,
                "Como el total no cambia, basta con que la pareja sume al menos "
                f"${number(home.sum())}$. Lo cumplen {len(extreme)} de 10: "
                f"{', '.join(f'${vector(pair)}$' for pair in extreme)}.",
            ),
            Part(
                f"Con otros cinco valores, ¿podría esa fracción ser menor que {level}? Explica "
                "por qué.",
                "Sí." if level > 1 / len(splits) else "No.",
                "El reparto real siempre cuenta, así que vale al menos 1/10. Vale justo eso si "
                "las dos frases del hogar superan a las otras tres.",
            ),
        ],
    )


KINDS = (dropout, curves, association, permutation)
