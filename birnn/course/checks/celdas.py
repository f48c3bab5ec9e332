"""Comprobaciones de la tarea «celdas»: inercia, lotes, huecos y memoria."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from birnn.course.checks.common import (
    Advice,
    Answer,
    array,
    call,
    close,
    expect,
    parts,
    require,
    setting,
    visible,
)
from birnn.course.checks.examples import brief
from birnn.nn.core import Array

Cell = Callable[[Array, Array], Array]


def read_with(
    answer: Answer, x: Array, lengths: ArrayLike, left: Cell, right: Cell
) -> tuple[Array, Array]:
    """Los estados que da la respuesta con dos celdas de prueba, en las que m = d."""
    got = call(answer, x, np.array(lengths), left, right, x.shape[2])
    h_left, h_right = parts(got, "estados de avance", "estados de retroceso")
    return array(h_left, x.shape, "El avance"), array(h_right, x.shape, "El retroceso")


def expect_questions(answer: Answer, text: str, hint: str) -> None:
    """Lee `text` desde el final con los pesos de la respuesta y revisa cada estado."""
    V, U, b = parts(call(answer), "V", "U", "b")
    V, U, b = array(V, (1, 1), "V"), array(U, (1, 3), "U"), array(b, (1,), "b")
    setting(f"leyendo «{text if len(text) < 50 else '…' + text[-48:]}»")
    h = 0.0
    sign = -1
    for read, token in enumerate(reversed(text.split()), 1):
        h = np.tanh(V[0, 0] * h + U[0, {"?": 0, ".": 1}.get(token, 2)] + b[0])
        sign = {"?": 1, ".": -1}.get(token, sign)
        require(
            sign * h > 0.5,
            hint,
            f"un estado {'mayor que 0.5' if sign > 0 else 'menor que -0.5'} en «{token}», el "
            f"token {read} contando desde el final",
            f"`{brief(h)}`",
        )


def _digits(h: Array, x: Array) -> Array:
    """10 h + x.

    Una celda transparente: las cifras de su estado son lo que ha leído, en orden. La primera
    línea de esta celda de prueba, y de las siguientes, es la que ve el estudiante.
    """
    return 10 * h + x


def _negated(h: Array, x: Array) -> Array:
    """10 h - x."""
    return 10 * h - x


def _raised(h: Array, x: Array) -> Array:
    """10 h + x + 1."""
    return 10 * h + x + 1


def _product(h: Array, x: Array) -> Array:
    """(h + 2) x."""
    return (h + 2) * x


@visible
def step(answer: Answer) -> None:
    """Ejercicio 1."""
    h = np.array([[0.5, -1.0]])
    zero = np.zeros((1, 2))
    b = np.array([0.25, 1.0])
    A = np.array([[1.0, 2.0], [0.0, -1.0]])
    nothing = np.zeros((2, 2))
    g = np.tanh([b])  # primero, sin matrices: así un error en la mezcla no parece de ellas
    mistakes = {
        "Has intercambiado α y 1 - α.": (h + 3 * g) / 4,
        "No usas α: falta la inercia.": g,
        "El sesgo va dentro de tanh.": (3 * h + b) / 4,
        "Falta el sesgo.": 3 * h / 4,
    }
    got = call(answer, h, zero, nothing, nothing, b, 0.25)
    hint = "Con V = U = 0 debe quedar (1 - α) h + α tanh(b): la mezcla va fuera de tanh."
    expect(got, (3 * h + g) / 4, hint, mistakes)
    product, transposed = np.tanh([[-1.5, 1.0]]), np.tanh([[0.5, 2.0]])  # de A por h
    for name, arguments in [("U", (zero, h, nothing, A)), ("V", (h, zero, A, nothing))]:
        mistakes = {
            f"Usas {name} transpuesta: en el código, los vectores son filas.": transposed
        }
        got = call(answer, *arguments, np.zeros(2), 1.0)
        expect(got, product, f"Con α = 1 y solo {name}, no sale la celda de Elman.", mistakes)
    got = call(answer, np.ones((4, 2)), np.ones((4, 3)), A, np.ones((2, 3)), b, 0.5)
    array(got, (4, 2), "Con B = 4 y m = 2, el resultado")
    answer(h, zero, A, A, b, 0.5)
    if not close(h, [[0.5, -1.0]]):
        raise Advice("modificas `h`, y quien te llama lo necesita. Crea otro arreglo.")


@visible
def read_batch(answer: Answer) -> None:
    """Ejercicio 2."""
    x = np.array([[1.0, 2, 3], [4, 5, 9]])[:, :, None]
    left, right = read_with(answer, x[:1], [3], _digits, _negated)
    mistakes = {
        "Guardas cada estado antes de leer su token.": [0, 1, 12],
        "El estado no pasa de una posición a la siguiente.": [1, 2, 3],
    }
    expect(
        left.ravel(),
        [1, 12, 123],
        "El avance lee de 0 a t, con left_cell.",
        mistakes,
        what="el avance",
    )
    mistakes = {
        "Tus estados de retroceso están en espejo.": [-3, -32, -321],
        "El retroceso usa la celda de avance.": [321, 32, 3],
        "El retroceso lee de izquierda a derecha.": [-1, -12, -123],
    }
    expect(
        right.ravel(),
        [-321, -32, -3],
        "El retroceso lee del final a t, desde cero.",
        mistakes,
        what="el retroceso",
    )

    left, right = read_with(answer, x, [3, 2], _digits, _raised)
    expect(
        left[1, :2, 0],
        [4, 45],
        "Una oración del lote altera el avance de otra.",
        what="el avance de la oración 1",
    )
    mistakes = {
        "El retroceso lee el relleno antes que la oración.": [1065, 106],
        "Poner el relleno a cero no basta: al leerlo, la celda cambia de estado.": [165, 16],
    }
    expect(
        right[1, :2, 0],
        [65, 6],
        "Cada retroceso empieza en su propio <EOS>.",
        mistakes,
        what="el retroceso de la oración 1",
    )
    hint = "En el relleno, los estados deben valer cero."
    expect([left[1, 2, 0], right[1, 2, 0]], [0, 0], hint, what="los dos estados de [1, 2]")


@visible
def gap_contexts(answer: Answer) -> None:
    """Ejercicio 3."""
    positions = np.arange(6.0)[:, None]  # cada estado dice de qué posición es
    for k in (1, 2, 4):
        got = call(answer, positions, positions + 10, k)
        got = array(got, (5 - k, 2), f"Con T = 4, k = {k} y m = 1, el resultado")
        for t, (left, right) in enumerate(got - [0, 10], 1):
            where = f"Con k = {k}, en el hueco que empieza en t = {t},"
            if left >= 10:
                hint = "Va primero el avance, y después el retroceso."
            elif left >= t:
                hint = f"Hay una fuga. {where} el avance ha leído parte del hueco."
            elif right < t + k:
                hint = f"Hay una fuga. {where} el retroceso ha leído parte de él."
            else:
                hint = f"{where} queda algún token sin leer."
            expect(got[t - 1], [t - 1, t + k + 10], hint, what=f"la fila {t - 1}")


@visible
def footprint(answer: Answer) -> None:
    """Ejercicio 4."""
    x = np.array([[1.0], [2.0], [3.0]])
    mistakes = {
        "Las dos lecturas son iguales: ¿cambiaste `x` sin copiarlo?": [0, 0, 0],
        "Mides antes de leer cada token.": [0, 4, 40],
        "Falta la raíz cuadrada de la distancia.": [16, 1600, 160000],
        "El estado no pasa de una posición a la siguiente.": [4, 0, 0],
    }
    got = call(answer, _digits, x, np.array([5.0]), 1)
    expect(got, [4, 40, 400], "Cambia solo la primera entrada y compara los estados.", mistakes)
    got = call(answer, _digits, np.zeros((2, 2)), np.array([3.0, -4.0]), 2)
    expect(got, [5, 50], "Con m = 2, tu distancia no es la euclidiana.")
    got = call(answer, _product, x, np.array([5.0]), 1)  # esta no es lineal
    expect(got, [8, 16, 48], "Las dos lecturas parten de cero, y cada una lee toda su oración.")
    answer(_digits, x, np.array([5.0]), 1)
    if not close(x[0], [1]):
        raise Advice("modificas `x`, y quien te llama lo necesita. Trabaja sobre una copia.")


@visible
def question_weights(answer: Answer) -> None:
    """Ejercicio 5."""
    for text, hint in [
        ("?", "El signo «?» debe encender el estado."),
        (".", "El punto debe apagar el estado."),
        ("vienes ?", "Una palabra debe conservar el estado que recibe."),
        ("llegué .", "Una palabra debe conservar el estado que recibe."),
        ("? ya . voy ?", "Un signo debe poder más que el estado anterior."),
        ("muy " * 500 + "?", "La celda olvida: el estado debe sostenerse a sí mismo."),
        ("muy " * 500 + ".", "La celda olvida: el estado debe sostenerse a sí mismo."),
        ("avísame ya", "Desde el estado inicial, cero, hay que caer del lado negativo."),
    ]:
        expect_questions(answer, text, hint)
