"""Lo que comparten las comprobaciones visibles y las pruebas ocultas de todas las tareas.

Un fallo es siempre un `AssertionError` cuyo mensaje es una pista, seguida de un ejemplo: la
última llamada a la respuesta, lo que se esperaba de ella y lo que llegó.
"""

import copy
import re
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import wraps
from typing import Any, NoReturn, ParamSpec

import numpy as np

from birnn.course.checks.examples import MAX_ITEMS, Example, brief, name_of
from birnn.nn.core import Array

P = ParamSpec("P")
Answer = Callable[..., Any]
_last: Example | None = None  # la llamada cuyo resultado se está comprobando


class Unanswered(AssertionError):
    """La función todavía lanza `NotImplementedError`."""


class Advice(AssertionError):
    """La respuesta da el resultado correcto, pero tiene un defecto que no se califica."""


def fail(hint: str, expected: str = "", got: str = "") -> NoReturn:
    """Falla con una pista y su ejemplo. Sin `got`, muestra todo lo que devolvió la llamada."""
    lines = [hint]
    if _last:
        lines.append(f"  Entrada: {_last.input}")
        if expected:
            lines.append(f"  Se esperaba: {expected}")
        lines.append(f"  Llegó: {got or f'`{brief(_last.result)}`'}")
    raise AssertionError("\n".join(lines))


def require(condition: object, hint: str, expected: str = "", got: str = "") -> None:
    """Falla como `fail` si no se cumple la condición."""
    if not condition:
        fail(hint, expected, got)


def setting(text: str) -> None:
    """Añade al ejemplo de la última llamada lo que sus argumentos no dicen."""
    if _last:
        _last.setting = text


def call(function: Answer, *args: Any, **kwargs: Any) -> Any:
    """Llama a una respuesta y convierte sus errores en pistas.

    Le pasa copias de los arreglos, listas y diccionarios, para que no altere los datos de
    otra prueba, y calla sus avisos, que nbgrader contaría como fallos.
    """
    global _last
    _last = None
    example = Example(function, args, kwargs)
    name = name_of(function)
    try:
        with warnings.catch_warnings(action="ignore"):
            result = function(*map(_copy, args), **{k: _copy(v) for k, v in kwargs.items()})
    except NotImplementedError:
        raise Unanswered(
            f"Falta escribir `{name}`, o una función a la que llama. Si ya lo hiciste, borra "
            "la línea `raise NotImplementedError()` y vuelve a ejecutar su celda."
        ) from None
    except Exception as error:
        _last = example
        shapes = [str(value.shape) for value in args if isinstance(value, np.ndarray)]
        if isinstance(error, AssertionError):
            hint = f"En `{name}`, {error}."
        elif hint := _shape_hint(error):
            hint = f"En `{name}`, {hint}"
            if shapes:
                hint += f" Sus arreglos tenían estas formas: {', '.join(shapes)}."
        else:
            hint = f"`{name}` se detuvo con un error ({type(error).__name__}: {error})."
        fail(hint, "un resultado", "un error")
    example.result = result
    _last = example
    require(
        result is not None, f"`{name}` no devuelve nada. ¿Falta el `return`?", "un resultado"
    )
    return result


def _shape_hint(error: Exception) -> str:
    """Lo que quiere decir un error de formas de NumPy; nada, si es otro error."""
    text = str(error) if isinstance(error, ValueError) else ""
    if text.startswith("matmul: Input operand") or "not aligned" in text:
        return (
            "las formas no encajan en un producto de matrices: el primer factor debe tener "
            "tantas columnas como filas el segundo. Si los vectores son las filas de `v`, el "
            "producto A v se escribe `v @ A.T`."
        )
    if "broadcast" in text and (shapes := re.findall(r"\([\d,]*\)", text)):
        return f"una operación elemento a elemento junta las formas {' y '.join(shapes[:2])}."
    return ""


def _copy(value: Any) -> Any:
    return copy.deepcopy(value) if isinstance(value, np.ndarray | list | dict) else value


def array(value: Any, shape: tuple[int, ...], name: str = "El resultado") -> Array:
    """`value` como arreglo de float64, si tiene la forma `shape`; `()` es un solo número."""
    kind = f"un arreglo de números de forma {shape}" if shape else "un número"
    try:
        result = np.asarray(value, dtype=np.float64)
    except (TypeError, ValueError):
        fail(f"{name} debería ser {kind}, y es {value!r:.60}.", kind)
    wanted = f"debería tener forma {shape}" if shape else "debería ser un solo número"
    require(result.shape == shape, f"{name} {wanted}, y tiene forma {result.shape}.", kind)
    return result


def parts(value: Any, *names: str) -> tuple[Any, ...]:
    """Los resultados de una función que debe devolver uno por cada nombre."""
    require(
        isinstance(value, tuple | list) and len(value) == len(names),
        f"La función debe devolver {len(names)} resultados: ({', '.join(names)}).",
        f"`({', '.join(names)})`",
    )
    return tuple(value)


def close(got: Any, expected: Any, tolerance: float = 1e-6) -> bool:
    """¿Misma forma y mismos números, con esa tolerancia absoluta y relativa?"""
    try:
        a, b = np.asarray(got, dtype=np.float64), np.asarray(expected, dtype=np.float64)
    except (TypeError, ValueError):
        return False
    return a.shape == b.shape and bool(np.allclose(a, b, rtol=tolerance, atol=tolerance))


def expect(
    got: Any,
    expected: Any,
    hint: str,
    mistakes: Mapping[str, Any] | None = None,
    *,
    what: str = "",
    tolerance: float = 1e-6,
) -> None:
    """Exige que `got` sea el número o el arreglo `expected`.

    Args:
        hint: la pista si no lo es.
        mistakes: pistas más precisas, cada una con el resultado que delata ese error.
        what: cómo se llama `got`, si no es todo lo que devolvió la respuesta.
    """
    if close(got, expected, tolerance):
        return
    known = (
        text for text, symptom in (mistakes or {}).items() if close(got, symptom, tolerance)
    )
    if diagnosis := next(known, ""):
        hint = diagnosis
    result = array(got, np.shape(got if diagnosis else expected))
    wanted = np.asarray(expected, dtype=np.float64)
    if np.isnan(result).any():
        hint = f"El resultado contiene NaN. {hint}"
    if not what and _last and brief(_last.result) != brief(got):
        what = "la parte que se comprueba"
    if result.shape == wanted.shape and wanted.size > MAX_ITEMS:  # solo la primera que difiere
        place = np.argwhere(~np.isclose(result, wanted, tolerance, tolerance))[0].tolist()
        what = f"la casilla {place} de {what or 'la respuesta'}"
        result = result[*place]
        wanted = wanted[*place]
    fail(
        hint,
        f"`{brief(wanted)}` en {what}" if what else f"`{brief(wanted)}`",
        f"`{brief(result)}`",
    )


def visible(check: Callable[P, None]) -> Callable[P, None]:
    """Hace que una comprobación imprima su veredicto en vez de detener el cuaderno."""

    @wraps(check)
    def report(*args: P.args, **kwargs: P.kwargs) -> None:
        global _last
        _last = None
        try:
            check(*args, **kwargs)
        except Unanswered as pending:
            print(f"Pendiente. {pending}")
        except Advice as advice:
            print(f"✓ Pasa las comprobaciones visibles. Un consejo: {advice}")
        except AssertionError as hint:
            print(f"✗ {hint}")
        else:
            print("✓ Pasa las comprobaciones visibles.")

    return report


@contextmanager
def experiment() -> Iterator[None]:
    """Envuelve una celda que usa las respuestas, para que el cuaderno siga aunque fallen."""
    try:
        yield
    except (NotImplementedError, Unanswered):
        print("Pendiente. Esta celda necesita los ejercicios anteriores.")
    except Exception as error:
        cause = f": {hint}" if (hint := _shape_hint(error)) else ""
        cause = cause or f" ({type(error).__name__}: {error})."
        print(f"✗ La celda se detuvo{cause} Revisa las comprobaciones de los ejercicios.")
