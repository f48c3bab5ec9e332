"""El caso concreto que acompaña a una pista: la entrada, lo que se esperaba y lo que llegó."""

import inspect
import reprlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np

MAX_ITEMS = 12
MAX_TEXT = 300


@dataclass
class Example:
    """Una llamada a una respuesta."""

    function: Callable[..., Any]
    args: tuple[Any, ...]
    kwargs: dict[str, Any] = field(default_factory=dict)
    result: Any = None
    setting: str = ""  # lo que haga falta saber, además de los argumentos

    @property
    def input(self) -> str:
        names: list[str] = []
        with suppress(ValueError, TypeError):  # no todas las funciones dicen sus parámetros
            names = list(inspect.signature(self.function).parameters)
        if len(names) < len(self.args):
            shown = list(map(brief, self.args))
        else:
            shown = [f"{name}={brief(x)}" for name, x in zip(names, self.args, strict=False)]
        shown += [f"{name}={brief(value)}" for name, value in self.kwargs.items()]
        text = f"`{name_of(self.function)}({', '.join(shown)})`"
        return f"{text}, {self.setting}" if self.setting else text


def name_of(function: Callable[..., Any]) -> str:
    return function.__name__ if inspect.isroutine(function) else "la función"


def brief(value: Any) -> str:
    """Como `repr`, pero en una línea corta: los arreglos son listas, con cuatro decimales."""
    text = _Brief().repr(value)
    return text if len(text) <= MAX_TEXT else f"{text[:MAX_TEXT]}…"


class _Brief(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxlist = self.maxtuple = self.maxset = self.maxdict = MAX_ITEMS
        self.maxstring = self.maxother = 80

    def repr1(self, x: Any, level: int) -> str:
        if isinstance(x, np.ndarray | np.generic):
            x = x.tolist()
        if isinstance(x, float):
            return f"{round(x, 4):z.10g}"
        if inspect.isroutine(x):  # una función de prueba se describe en su primera línea
            return f"<{(x.__doc__ or 'función').splitlines()[0].rstrip('.')}>"
        if isinstance(x, np.random.Generator):
            return "<generador>"
        return super().repr1(x, level)
