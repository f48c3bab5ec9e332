"""Comprobaciones de la tarea «retropropagacion»: los síntomas de un modelo averiado."""

from copy import deepcopy

import numpy as np

from birnn.course.checks.common import Answer, array, call, expect, parts, setting, visible
from birnn.course.checks.examples import brief
from birnn.nn import numerical_gradient
from birnn.nn.core import Array

Gradients = dict[str, Array]


def contexts_of(
    answer: Answer, h_left: Array, h_right: Array, dk: Array | None = None
) -> tuple[Array, Array, Array]:
    """Los contextos de la respuesta y las derivadas de su clausura: ceros, si no hay `dk`."""
    k, backward = parts(call(answer, h_left, h_right), "contextos", "backward")
    k = array(k, (len(h_left) - 2, 2 * h_left.shape[1]), "El arreglo de contextos")
    if dk is None:
        return k, np.zeros_like(h_left), np.zeros_like(h_right)
    d_left, d_right = parts(call(backward, dk), "d_left", "d_right")
    return k, array(d_left, h_left.shape, "d_left"), array(d_right, h_right.shape, "d_right")


def cell_gradients(
    answer: Answer,
    *,
    seed: int,
    length: int,
    alpha: float,
    gain: float = 1,
    m: int = 3,
    d: int = 2,
) -> tuple[Gradients, Gradients]:
    """Las derivadas de una celda al azar: las de la respuesta y las de diferencias finitas.

    `gain` multiplica a V.
    """
    rng = np.random.default_rng(seed)
    shapes = [(m, m), (m, d), (m,), (length, d), (length, m)]
    V, U, b, x, immediate = (rng.normal(0, 0.7, shape) for shape in shapes)
    V *= gain

    def forward() -> tuple[Array, Array]:
        h = [np.zeros(m)]
        g = []
        for x_t in x:
            g.append(np.tanh(V @ h[-1] + U @ x_t + b))
            h.append((1 - alpha) * h[-1] + alpha * g[-1])
        return np.array(h[1:]), np.array(g)

    values = {"dV": V, "dU": U, "db": b, "dx": x}
    claimed = parts(call(answer, x, *forward(), V, U, alpha, immediate), *values)
    got = {}
    measured = {}
    for (name, value), gradient in zip(values.items(), claimed, strict=True):
        got[name] = array(gradient, value.shape, name)
        measured[name] = numerical_gradient(lambda: (forward()[0] * immediate).sum(), value)
    return got, measured


@visible
def directional_check(answer: Answer) -> None:
    """Ejercicio 1."""
    weights = {"a": np.array([1.0, 2.0]), "b": np.array([3.0])}
    grads = {"a": np.array([10.0, 20.0]), "b": np.array([30.0])}  # falsos a propósito
    direction = {"a": np.array([1.0, 3.0]), "b": np.array([-1.0])}

    def loss(w: Gradients) -> float:
        """La suma de los cuadrados."""
        return float((w["a"] ** 2).sum() + (w["b"] ** 2).sum())

    got = call(answer, loss, weights, grads, direction, 0.5)
    measured, predicted = parts(got, "medida", "predicha")
    mistakes = {
        "Mides hacia un solo lado: usa la diferencia central.": 13.5,
        "Entre los dos puntos hay 2ε.": 16,
        "El segundo punto es θ - εr, no θ: ¿moviste los pesos sin copiarlos?": 6.75,
        "Devuelve primero la pendiente medida.": 40,
    }
    expect(
        measured,
        8,
        "La pendiente medida mueve a la vez todos los pesos de r.",
        mistakes,
        what="la medida",
    )
    expect(
        predicted,
        40,
        "La pendiente predicha sale solo de `grads` y de `direction`.",
        what="la predicha",
    )
    got = call(answer, loss, weights, grads, {"b": direction["b"]}, 0.5)
    expect(got, [-6, -30], "Los pesos que faltan en `direction` se quedan donde están.")
    call(answer, loss, weights, grads, direction, 0.5)  # la llamada del ejemplo
    lent = deepcopy(weights)
    answer(loss, lent, grads, direction, 0.5)
    expect([*lent["a"], *lent["b"]], [1, 2, 3], "Dejas los pesos cambiados.", what="`weights`")


@visible
def contexts(answer: Answer) -> None:
    """Ejercicio 2."""
    h_left = np.arange(6.0)[:, None]  # cada estado dice en qué posición se calculó
    h_right = h_left[::-1].copy()
    k = contexts_of(answer, h_left, h_right)[0]
    t = np.arange(1, 5)
    if any(k[:, 0] >= t):
        hint = "Hay una fuga: el avance ya ha leído la palabra que se predice."
    elif k[0, 1] >= k[-1, 1]:
        hint = "Tus estados de retroceso están en espejo."
    elif any(k[:, 1] <= t):
        hint = "Hay una fuga: el retroceso ya ha leído la palabra que se predice."
    else:
        hint = "Además de la palabra, queda algún token sin leer."
    expect(k, np.column_stack([t - 1, t + 1]), hint, what="los contextos")

    dk = np.arange(1.0, 9.0).reshape(4, 2)
    _, d_left, d_right = contexts_of(answer, h_left, h_right, dk)
    for name, h, got in [("avance", h_left, d_left), ("retroceso", h_right, d_right)]:
        measured = numerical_gradient(
            lambda: (contexts_of(answer, h_left, h_right)[0] * dk).sum(), h
        )
        contexts_of(answer, h_left, h_right, dk)  # la llamada del ejemplo
        setting(f"tras la ida con `h_left={brief(h_left)}` y `h_right={brief(h_right)}`")
        hint = f"La ida está bien, pero la vuelta del {name} no la acompaña."
        expect(got, measured, hint, what=f"las derivadas del {name}")


@visible
def cross_entropy(answer: Answer) -> None:
    """Ejercicio 3."""
    z = np.log([[1, 1, 2], [1, 6, 1]])
    targets = np.array([2, 0])

    def result(z: Array) -> tuple[float, Array]:
        loss, dz = parts(call(answer, z, targets), "pérdida", "dz")
        return float(array(loss, (), "La pérdida")), array(dz, z.shape, "dz")

    loss, dz = result(z)
    mistakes = {"La pérdida debe ser la media de las sorpresas, no su suma.": np.log(16)}
    expect(
        loss,
        np.log(4),
        "La pérdida no es la sorpresa media de los objetivos.",
        mistakes,
        what="la pérdida",
    )
    measured = numerical_gradient(lambda: result(z)[0], z)
    mistakes = {
        "dz apunta bien, pero con dos palabras mide el doble de lo debido.": 2 * measured
    }
    expect(dz, measured, "dz no coincide con las diferencias finitas.", mistakes, what="dz")
    for shift, hint in [
        (
            [[1000], [1000]],
            "Sumar 1000 a las puntuaciones no debería cambiar nada, y se desborda.",
        ),
        ([[1000], [-1000]], "Falla si una fila tiene puntuaciones mucho menores que otra."),
    ]:
        shifted = result(z + shift)
        expect(shifted[0], loss, hint, what="la pérdida")
        expect(shifted[1], dz, hint, what="dz")
    loss, _ = result(np.array([[0.0, 0, -900], [-900, 0, 0]]))
    hint = (
        "Una probabilidad diminuta se redondea a cero: calcula su logaritmo sin pasar por ella."
    )
    expect(loss, 900 + np.log(2), hint, what="la pérdida")


@visible
def cell_backward(answer: Answer) -> None:
    """Ejercicio 4."""
    for name, length, alpha, gain, hint in [
        ("db", 1, 0.7, 1, "Con un solo paso, db solo cruza el factor α y la derivada de tanh."),
        ("dx", 1, 0.7, 1, "db está bien y dx no: ¿qué matriz multiplicó a x?"),
        ("db", 4, 0.7, 0, "Con V = 0, al paso t - 1 no le llega lo debido por la inercia."),
        (
            "db",
            4,
            1.0,
            1,
            "Sin inercia (α = 1), lo que V devuelve al paso t - 1 falta o está mal.",
        ),
        ("dx", 4, 0.7, 1, "Cada camino hacia t - 1 funciona solo, pero juntos no."),
        ("dV", 1, 0.7, 1, "Con un solo paso, V no influye en nada, pero tu dV no es cero."),
        ("dV", 4, 0.7, 1, "db está bien y dV no: ¿a quién multiplicó V en cada paso?"),
        ("dU", 4, 0.7, 1, "db está bien y dU no: ¿a quién multiplicó U en cada paso?"),
    ]:
        for m, d in [(1, 1), (3, 2)]:  # primero, un ejemplo que se pueda seguir a mano
            got, measured = cell_gradients(
                answer, seed=0, length=length, alpha=alpha, gain=gain, m=m, d=d
            )
            expect(got[name], measured[name], hint, what=name)


@visible
def embedding_gradient(answer: Answer) -> None:
    """Ejercicio 5."""
    dx = np.array([[1.0], [2], [4], [8]])
    got = call(answer, np.array([0, 4, 3, 1]), dx, 5)
    expect(got, [[1, 8, 0, 4, 2]], "Cada fila de dx va a la columna de su token.")
    got = call(answer, np.array([0, 3, 3, 1]), dx, 5)
    expect(got, [[1, 8, 0, 6, 0]], "Funciona con «el perro», pero no con «muy muy».")
