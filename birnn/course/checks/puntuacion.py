"""Comprobaciones de la tarea «puntuacion»: un corrector de tildes."""

from collections.abc import Mapping

import numpy as np

from birnn.course.checks.common import Answer, array, call, close, expect, require, visible
from birnn.nn.core import Array


def decisions(answer: Answer, candidates: Mapping[str, float]) -> tuple[str, Array]:
    """Las palabras que elige la respuesta, separadas por espacios, y sus probabilidades."""
    sentences = [text.split() for text in candidates]
    got = call(answer, sentences, np.array(list(candidates.values())))
    require(
        isinstance(got, list | tuple)
        and len(got) == len(sentences[0])
        and all(isinstance(pair, list | tuple) and len(pair) == 2 for pair in got)
        and all(isinstance(word, str) for word, _ in got),
        "Devuelve una lista con un par (palabra, probabilidad) por posición.",
        f"una lista de {len(sentences[0])} pares",
    )
    return " ".join(word for word, _ in got), array([p for _, p in got], (len(got),))


@visible
def sentence_scores(answer: Answer) -> None:
    """Ejercicio 1."""
    p = [
        [0.1, 0.1, 0.3, 0.5],
        [0.1, 0.2, 0.4, 0.3],
        [0.1, 0.7, 0.05, 0.15],
        [0.3, 0.1, 0.2, 0.4],
    ]
    log_p = np.log([p, p])
    ids = np.array([[0, 3, 2, 1], [0, 2, 1, 0]])
    mistakes = {
        "Falta el factor de <EOS>: así puntúas un comienzo, no una oración.": np.log([0.2]),
        "Falta el factor de la primera palabra.": np.log([0.28]),
        "Vas desfasado: log_p[i, t] predice el token de t + 1.": np.log([0.0015]),
        "Puntúas <BOS>, y cada token con la distribución que ya lo leyó.": np.log([0.00015]),
        "Devuelve log p, no la sorpresa: sobra un signo.": -np.log([0.14]),
        "Devuelve la suma de los logaritmos, no su media.": np.log([0.14]) / 3,
    }
    got = call(answer, log_p[:1], ids[:1], np.array([4]))
    expect(got, np.log([0.14]), "Suma un logaritmo por palabra, y el de <EOS>.", mistakes)
    mistakes = {"Puntúas el relleno: usa `lengths`.": np.log([0.14, 0.006])}
    got = call(answer, log_p, ids, np.array([4, 3]))
    expect(got, np.log([0.14, 0.06]), "Cada oración acaba en su propio <EOS>.", mistakes)
    log_p[:, :, 0] = -np.inf
    got = call(answer, log_p, ids, np.array([4, 3]))
    expect(got, np.log([0.14, 0.06]), "Multiplicar por 0 no borra un -inf del relleno.")
    log_p[0, 0, 3] = -np.inf
    got = call(answer, log_p[:1], ids[:1], np.array([4]))
    expect(got, [-np.inf], "Una oración con un token imposible tiene log p = -inf.")


@visible
def channel(answer: Answer) -> None:
    """Ejercicio 2."""
    got = call(answer, ["el"], ["él"], 0.2)
    mistakes = {
        "Devuelve el logaritmo de la probabilidad.": 0.2,
        "ε es la probabilidad de perder la tilde, no la de conservarla.": np.log(0.8),
    }
    expect(got, np.log(0.2), "Una tilde perdida aporta el factor ε.", mistakes)
    for typed, intended, log_p, hint in [
        ("el", "el", 0, "Una palabra sin tilde no corre ningún riesgo: sale siempre intacta."),
        (
            "él",
            "él",
            np.log(0.8),
            "Conservar una tilde no es seguro: también aporta un factor.",
        ),
        ("el esta aquí", "él está aquí", np.log(0.032), "Cada palabra aporta su factor."),
        ("él", "el", -np.inf, "El canal quita tildes, pero nunca las pone."),
        ("públicó", "publicó", -np.inf, "El canal no añade tildes ni las cambia de lugar."),
        ("la", "él", -np.inf, "El canal no cambia unas letras por otras."),
        ("el", "el té", -np.inf, "El canal no quita ni añade palabras."),
    ]:
        expect(call(answer, typed.split(), intended.split(), 0.2), log_p, hint)


@visible
def posterior(answer: Answer) -> None:
    """Ejercicio 3."""
    log_prior, log_channel = np.log([0.01, 0.06]), np.log([1, 0.5])
    got = array(call(answer, log_prior, log_channel), (2,))
    if close(np.exp(got).sum(), 1):
        hint = "Devuelve probabilidades, no sus logaritmos."
    elif not close(got.sum(), 1):
        hint = f"Tus probabilidades suman {got.sum():.3g}: renormaliza."
    else:
        hint = "Multiplicar probabilidades es sumar sus logaritmos."
    mistakes = {"No usas el canal.": [1 / 7, 6 / 7], "No usas p(w).": [2 / 3, 1 / 3]}
    expect(got, [0.25, 0.75], hint, mistakes)
    got = call(answer, log_prior - 5000, log_channel - 1000)
    expect(got, [0.25, 0.75], "Las exponenciales se redondean a cero. ¿Qué hace softmax?")
    got = call(answer, log_prior, np.array([0, -np.inf]))
    expect(got, [1, 0], "Una candidata imposible recibe 0 y no afecta a las demás.")


@visible
def decide(answer: Answer) -> None:
    """Ejercicio 4."""
    words, _ = decisions(answer, {"el esta": 0.1, "él está": 0.8, "el está": 0.1})
    require(words == "él está", "Cada candidata pesa según su probabilidad.", "«él» y «está»")
    words, p = decisions(answer, {"el esta": 0.4, "él está": 0.32, "el está": 0.28})
    wanted = "«el» y «está»"
    require(
        words != "el esta",
        "Eliges la mejor candidata entera: suma posición por posición.",
        wanted,
    )
    require(
        words == "el está",
        "En cada posición, suma las candidatas con la misma palabra.",
        wanted,
    )
    expect(
        p,
        [0.68, 0.6],
        "Eliges bien, pero la probabilidad no es la suma de las candidatas.",
        what="las probabilidades",
    )
    _, p = decisions(answer, {"si si": 0.3, "sí si": 0.7})
    expect(p, [0.7, 1], "Cada posición lleva su propia cuenta.", what="las probabilidades")


@visible
def mix(answer: Answer) -> None:
    """Ejercicio 5."""
    left, right = np.log([0.1, 0.4]), np.log([0.5, 0.2])
    mistakes = {
        "Promedias los logaritmos, y hay que promediar las probabilidades.": (left + 3 * right)
        / 4,
        "λ es el peso de la vista left.": np.log([0.2, 0.35]),
        "No usas `weight`.": np.log([0.3, 0.3]),
        "Devuelve el logaritmo de la mezcla.": [0.4, 0.25],
    }
    wanted = np.log([0.4, 0.25])
    expect(call(answer, left, right, 0.25), wanted, "Revisa la fórmula de la mezcla.", mistakes)
    shift = np.array([-2000, 0])
    hint = (
        "Una probabilidad se redondea a cero: cada oración necesita su propio desplazamiento."
    )
    expect(call(answer, left + shift, right + shift, 0.25), wanted + shift, hint)
