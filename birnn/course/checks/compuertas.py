"""Comprobaciones de la tarea «compuertas»: una celda mínima y una GRU hecha a mano."""

import numpy as np

from birnn import nn
from birnn.course.checks.common import (
    Answer,
    array,
    call,
    expect,
    parts,
    require,
    setting,
    visible,
)
from birnn.course.checks.examples import brief
from birnn.nn.core import Array


def column(*values: float) -> Array:
    """Una secuencia de una sola unidad, de (T, 1)."""
    return np.array(values, dtype=float)[:, None]


def gradients(answer: Answer, f: Array, g: Array, h: Array, dh: Array) -> tuple[Array, Array]:
    """df y dg según la respuesta, con sus formas comprobadas."""
    df, dg = parts(call(answer, f, g, h, dh), "df", "dg")
    return array(df, f.shape, "df"), array(dg, g.shape, "dg")


def doubled(answer: Answer, a: Array, b: Array, k: int) -> tuple[Array, Array]:
    """El resultado de una ronda, con sus formas comprobadas."""
    new_a, new_b = parts(call(answer, a, b, k), "a", "b")
    return array(new_a, a.shape, "a"), array(new_b, b.shape, "b")


def expect_quotes(answer: Answer, text: str, hint: str) -> None:
    """Exige que la GRU siga las comillas de `text`; cualquier otro carácter es una palabra."""
    cell = nn.GRU(2, 1, np.random.default_rng(0))
    for name, value in zip("UVb", parts(call(answer), *"UVb"), strict=True):
        weights = cell.parameters()[name].value
        weights[...] = array(value, weights.shape, name)
        require(
            np.all(np.abs(weights) <= 50),
            f"Algún peso de {name} es demasiado grande.",
            "valores entre -50 y 50",
        )
    quotes = np.array([character == '"' for character in text], dtype=int)
    h = nn.Recurrent(cell)(np.eye(2)[quotes][None])[0][0, :, 0]
    setting(
        f"leyendo `{text if len(text) < 40 else text[:38] + '…'}` (un punto es una palabra)"
    )
    for t, inside in enumerate(np.cumsum(quotes) % 2):
        require(
            (h[t] > 0.5) == inside,
            hint,
            f"un estado {'mayor' if inside else 'no mayor'} que 0.5 en t = {t}",
            f"`{brief(h[t])}`",
        )


@visible
def forward(answer: Answer) -> None:
    """Ejercicio 1."""
    got = array(call(answer, column(0.75, 0.5, 1), column(4, -3, 9)), (3, 1))
    mistakes = {
        "Usas la compuerta al revés: f = 1 significa conservar.": 3,
        "Al candidato le falta su factor, o el estado inicial no es cero.": 4,
        "La fila 0 es h_0, que ya leyó la primera palabra.": 0,
    }
    expect(
        got[0, 0],
        1,
        "Aplica la ecuación con el estado inicial, cero. Aquí no hay ninguna tangente.",
        mistakes,
        what="h[0]",
    )
    expect(got, column(1, -1, -1), "Cada paso parte del estado anterior, no de su candidato.")
    got = call(answer, np.array([[0.0, 0.5], [1, 0]]), np.array([[2.0, 2], [5, 5]]))
    expect(got, [[2, 1], [2, 5]], "Cada unidad va por separado; f puede valer 0 o 1.")


@visible
def backward(answer: Answer) -> None:
    """Ejercicio 2."""
    f, g, h = column(0.75, 0.5, 0.2), column(4, -3, 9), column(1, -1, 7)
    df, dg = gradients(answer, f, g, h, column(0, 0, 1))
    expect(dg[2, 0], 0.8, "En la ecuación de h, ¿qué multiplica al candidato?", what="dg[2]")
    mistakes = {
        "En df usas h_t, y la compuerta multiplicó a h_{t-1}.": -2,
        "La compuerta aparece dos veces en la ecuación, y solo derivas una.": -1,
        "Te piden el gradiente de f: no cruces la sigmoide.": -1.6,
    }
    expect(
        df[2, 0],
        -10,
        "Deriva la ecuación de h respecto de f, que aparece dos veces.",
        mistakes,
        what="df[2]",
    )
    mistakes = {
        "No llega gradiente al paso t - 1.": 0,
        "El gradiente vuelve a h_t por la compuerta del paso t + 1, no por la del t.": 0.25,
    }
    expect(
        dg[1, 0],
        0.1,
        "Al estado h_t le llega gradiente desde h_{t+1}: ¿multiplicado por qué?",
        mistakes,
        what="dg[1]",
    )
    expect(
        dg[0, 0],
        0.025,
        "Al paso anterior vuelve el gradiente total, no el inmediato.",
        what="dg[0]",
    )
    mistakes = {"En t = 0 el estado anterior es cero, pero h[-1] es la última fila.": 0.3}
    expect(
        df[0, 0],
        -0.4,
        "df usa el gradiente total y el estado anterior, que al principio es cero.",
        mistakes,
        what="df[0]",
    )
    _, dg = gradients(answer, f, g, h, column(1, 1, 1))
    expect(
        dg, column(0.4, 0.6, 0.8), "En cada paso, suma lo inmediato y lo que vuelve.", what="dg"
    )


@visible
def double(answer: Answer) -> None:
    """Ejercicio 3."""
    a, b = column(2, 3, 5), column(1, 10, 100)
    new_a, new_b = doubled(answer, a, b, 1)
    expect(
        [new_a[0, 0], new_b[0, 0]],
        [2, 1],
        "Las primeras k filas no cambian.",
        what="a[0] y b[0]",
    )
    mistakes = {
        "Compones al revés: primero actúa el tramo más antiguo.": 21,
        "Para calcular b usas la a nueva, y necesitas la vieja.": 16,
    }
    expect(
        new_b[1, 0], 13, "Sustituye un tramo dentro del otro y agrupa.", mistakes, what="b[1]"
    )
    hint = "Cada fila nueva sale de dos filas viejas: ¿lees alguna que ya cambiaste?"
    expect([new_a, new_b], [column(2, 6, 15), column(1, 13, 150)], hint)
    hint = "La fila t se compone con la t - k."
    expect(doubled(answer, a, b, 2), [column(2, 3, 10), column(1, 10, 105)], hint)


@visible
def quote_weights(answer: Answer) -> None:
    """Ejercicio 4."""
    expect_quotes(answer, '..."', "La primera comilla, y solo ella, debe subir el estado.")
    expect_quotes(answer, '"...', "Ante una palabra, la compuerta debe conservar el estado.")
    expect_quotes(answer, '"."."."', "Ante una comilla, el candidato debe oponerse al estado.")
    text = ('"' + "." * 500) * 2
    expect_quotes(answer, text, "El recuerdo se gasta: acerca más la compuerta a 1.")
