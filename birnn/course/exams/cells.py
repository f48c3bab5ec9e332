"""Problemas del capítulo 2: las celdas, las tres vistas y las fugas."""

from random import Random

import numpy as np

import birnn
from birnn import nn
from birnn.course.exams import sentences
from birnn.course.exams.problem import (
    Part,
    Problem,
    decimal,
    draw,
    matrix,
    number,
    over,
    shares,
    table,
    token,
    total,
    vector,
)
from birnn.course.exams.sentences import marked, quoted

FORWARD, BACKWARD = r"\overrightarrow", r"\overleftarrow"
TANH = table(
    ["$a$", *(decimal(a / 2) for a in range(6))],
    [[r"$\tanh(a)$", *(decimal(np.tanh(a / 2).round(2)) for a in range(6))]],
)


def step(rng: Random) -> Problem:
    t = rng.choice([2, 3, 4])
    arrow = rng.choice([FORWARD, BACKWARD])
    side, shift = ("avance", 1) if arrow == FORWARD else ("retroceso", -1)
    cell = nn.Elman(2, 2, np.random.default_rng(0))
    U = cell.U.value
    V = cell.V.value
    b = cell.b.value
    while True:
        for weights in (U, V, b):
            weights[:] = draw(rng, [-1, 0, 1, 2], *weights.shape)
        x = draw(rng, [-1, 1], 2)
        states = draw(rng, [-0.5, 0.5], 2, 2)
        previous = states[0 if arrow == FORWARD else 1]
        a = V @ previous + U @ x + b
        if abs(a).max() <= 2.5 and (V @ states[0] != V @ states[1]).all():
            break
    computed, _ = nn.Recurrent(cell, (previous[None],))(x[None, None])
    h = computed[0, 0].round(2)  # como en la tabla
    w = rng.choice([-2, -1, 1, 2])
    state = f"{arrow}{{h}}_{t}"
    return Problem(
        "Un paso de una celda",
        f"La celda de {side} de una red de Elman tiene estos pesos:\n\n"
        rf"$$V = {matrix(V)} \quad U = {matrix(U)} \quad b = {matrix(b[:, None])}$$"
        f"\n\nEn la posición {t} lee el embedding $x_{t} = {vector(x)}$. Sus estados en las "
        f"posiciones vecinas son ${arrow}{{h}}_{t - 1} = {vector(states[0])}$ y "
        f"${arrow}{{h}}_{t + 1} = {vector(states[1])}$; son datos inventados, y solo "
        rf"necesitas uno. Toma $\tanh$ de esta tabla, y recuerda que "
        rf"$\tanh(-a) = -\tanh(a)$.{TANH}",
        [
            Part(
                f"Calcula el estado ${state}$.",
                h,
                f"La celda de {side} viene de la posición {t - shift}. La preactivación es "
                f"$V {arrow}{{h}}_{t - shift} + U x_{t} + b = {vector(V @ previous)} + "
                f"{vector(U @ x)} + {vector(b)} = {vector(a)}$, y el estado, su tangente.",
                [np.tanh(wrong).round(2) for wrong in (V.T @ previous + U @ x + b, a - b)],
            ),
            Part(
                f"¿Qué posición predice la red con ${state}$, y en qué vistas?",
                f"La {t + shift}, en `{'left' if shift == 1 else 'right'}` y en `both`.",
                f"Ese estado ya ha leído $w_{t}$: predice el token que leerá después.",
            ),
            Part(
                f"Un token tiene la fila $(1,\\ {w})$ en la matriz de salida de esta "
                f"dirección, y sesgo 1. ¿Qué puntuación le da ${state}$?",
                float(h @ [1, w] + 1),
                rf"Es $W h + c$, con $h = {vector(h)}$: "
                rf"${total([h[0], w * h[1], 1])} = {number(h @ [1, w] + 1)}$.",
            ),
        ],
    )


def views(rng: Random) -> Problem:
    words = rng.sample(sentences.NOUNS, 3)
    q = np.array(rng.sample(rng.choice([[0.5, 0.25, 0.25], [0.2, 0.4, 0.4]]), 3))
    left = shares(rng, 3)
    right = shares(rng, 3)
    i = rng.randrange(3)
    undivided = nn.softmax(np.log(left) + np.log(right))
    both = nn.softmax(np.log(left) + np.log(right) - np.log(q))
    product = left * right
    ratio = left * right / q
    names = ["`left`", "`right`", "$q$"]
    rows = [[name, *map(number, p)] for name, p in zip(names, (left, right, q), strict=True)]
    return Problem(
        "Multiplicar y dividir",
        "En un hueco solo caben tres palabras. La tabla da lo que opinan dos vistas de una "
        f"red, y la distribución $q$ que sale de sus sesgos.{table(['', *words], rows)}",
        [
            Part(
                f"Alguien multiplica `left` por `right` y renormaliza, sin más. ¿Qué "
                f"probabilidad obtiene para *{words[i]}*?",
                float(undivided[i]),
                f"Los productos son ${vector(product)}$, y "
                f"${over(number(product[i]), total(product))} = {number(undivided[i])}$.",
            ),
            Part(
                f"¿Qué probabilidad da a *{words[i]}* la vista `both`?",
                float(both[i]),
                f"Cada producto de `left` por `right` se divide entre $q$: ${vector(ratio)}$. "
                f"Al renormalizar, ${over(number(ratio[i]), total(ratio))} = "
                f"{number(both[i])}$.",
                [float(left[i]), float(right[i]), float(ratio[i])],
            ),
            Part(
                "¿Por qué hay que dividir entre $q$?",
                "Para no contar dos veces lo que ya se sabía.",
                "Una palabra frecuente sale favorecida en `left` y otra vez en `right`; "
                "dividir le retira una de las dos ventajas.",
            ),
        ],
    )


def leaks(rng: Random) -> Problem:
    one, other = rng.sample(sentences.NOUNS, 2)
    words = ["el", one, rng.choice(sentences.VERBS), "con", "un", other]
    words += ["muy", "viejo", "y", "gris"][: rng.choice([0, 2, 4])]
    T = len(words)
    t = rng.randrange(2, len(words) - 1)
    vocabulary = birnn.Vocabulary.build([words], min_count=1)
    model = birnn.LanguageModel(vocabulary, embedding_dim=2, hidden_dim=2, dtype="float64")

    def has_read(view: str, position: int, target: int) -> bool:
        """El detector del capítulo: cambiar la palabra y ver si cambia el estado."""
        changed = [*words[: target - 1], "<unk>", *words[target:]]
        before, after = (birnn.states(model, s, view)[position] for s in (words, changed))
        return bool((before != after).any())

    shifts = [(-1, 1), (-2, 2), (-1, -1), (0, 1), (-1, 0), (1, -1), (-2, 1), (0, 2)]
    pairs = {
        letter: (t + i, t + j)
        for letter, (i, j) in zip("ABCD", rng.sample(shifts, 4), strict=True)
    }
    leaky = [
        letter
        for letter, (i, j) in pairs.items()
        if has_read("left", i, t) or has_read("right", j, t)
    ]
    mirrored = [s for s in range(1, T + 1) if has_read("right", T - s, s)]
    read = [token(w) for w in marked(words)[t + 1 :]]
    return Problem(
        "Quién ha leído qué",
        f"Una red bidireccional de una capa lee {quoted(words)}, con `<BOS>` en la posición 0. "
        f"Para predecir *{words[t - 1]}* se proponen cuatro pares de estados:"
        + table(
            ["propuesta", *pairs],
            [
                ["avance", *(f"${FORWARD}{{h}}_{{{i}}}$" for i, _ in pairs.values())],
                ["retroceso", *(f"${BACKWARD}{{h}}_{{{j}}}$" for _, j in pairs.values())],
            ],
        ),
        [
            Part(
                f"¿Qué tokens ha leído ${BACKWARD}{{h}}_{t + 1}$, y en qué orden?",
                ", ".join(reversed(read)) + ".",
                f"Empieza por el final y llega hasta la posición {t + 1}, incluida.",
            ),
            Part(
                "¿Qué propuestas tienen fuga?",
                ", ".join(leaky) + ".",
                f"La palabra está en la posición {t}. La han leído los estados de avance con "
                f"subíndice {t} o mayor y los de retroceso con subíndice {t} o menor.",
            ),
            Part(
                "Para predecir $w_t$, un programa toma la fila $t + 1$ de los estados de "
                "retroceso, como debe. Pero olvidó enderezarlos, y su fila $t$ contiene "
                f"${BACKWARD}{{h}}_{{T+1-t}}$. ¿En cuántas de las {T} palabras tiene fuga?",
                len(mirrored),
                "La fila $t + 1$ contiene "
                rf"${BACKWARD}{{h}}_{{{T}-t}}$. Ha leído $w_t$ si ${T} - t \le t$: de la "
                f"posición {mirrored[0]} a la {T}.",
                [sum(T + 1 - s <= s for s in range(1, T + 1))],  # con la fila t
            ),
        ],
    )


def parameters(rng: Random) -> Problem:
    N = 100 * rng.randint(1, 9)
    d, m = rng.sample([5, 10, 20, 30, 40], 2)
    vocabulary = birnn.Vocabulary.build([list(map(str, range(N - 3)))], min_count=1)
    model = birnn.LanguageModel(
        vocabulary, cell="elman", embedding_dim=d, hidden_dim=m, tied=False
    )
    sizes = {name: p.value.size for name, p in model.parameters().items()}
    cell = sum(sizes[f"left.0.{name}"] for name in "UVb")
    size = sum(sizes.values())
    return Problem(
        "Contar parámetros",
        "Una red de tres vistas tiene una celda de Elman por dirección y no ata sus pesos. Sus "
        f"tamaños son $N = {N}$, $d = {d}$ y $m = {m}$.",
        [
            Part(
                "¿Cuántos parámetros tiene la celda de avance?",
                cell,
                rf"Los de $U$, $V$ y $b$: ${m} \cdot {d} + {m} \cdot {m} + {m} = {cell}$.",
            ),
            Part(
                "¿Cuántos parámetros tiene la red entera?",
                size,
                "Una matriz $C$, dos celdas, dos matrices de salida y tres sesgos de salida: "
                rf"${d} \cdot {N} + 2 \cdot {cell} + 2 \cdot {N} \cdot {m} + 3 \cdot {N} = "
                f"{size}$.",
            ),
            Part(
                "¿Cuántos más necesita para leer oraciones el doble de largas? ¿Por qué?",
                "Ninguno.",
                "Cada celda usa los mismos pesos en todas las posiciones.",
            ),
        ],
    )


KINDS = (step, views, leaks, parameters)
