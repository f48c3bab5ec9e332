"""Cómo se guarda un tokenizador con su modelo: por su `kind` y sus campos."""

import json
from dataclasses import fields
from typing import Any

from birnn.text.tokenizer import TOKENIZERS, Tokenizer


class UnknownKindError(ValueError):
    """Un archivo nombra un tokenizador que este programa no ha definido."""


def problem(tokenizer: object) -> str:
    """Por qué el tokenizador no volvería igual de un archivo; "" si sí volvería."""
    name = getattr(tokenizer, "__qualname__", type(tokenizer).__name__)
    if not isinstance(tokenizer, Tokenizer) or "kind" not in vars(type(tokenizer)):
        return (
            f"el tokenizador {name} no tiene un nombre con que guardarlo. Escríbelo como una "
            'subclase de birnn.Tokenizer con su propio kind, como kind = "mío".'
        )
    try:
        copy = from_json(json.loads(json.dumps(_fields(tokenizer))))
        if (
            _state(copy) == _state(tokenizer)
            and type(copy).__name__ == type(tokenizer).__name__
        ):
            return ""
    except (TypeError, ValueError):
        pass
    return (
        f"el tokenizador {name} no se puede rehacer con sus campos. Debe ser una dataclass "
        "de textos, números y tuplas, con un kind que no use otra clase."
    )


def _state(tokenizer: Tokenizer) -> dict[str, Any]:
    return {name: value for name, value in vars(tokenizer).items() if name != "_ranks"}


def _fields(tokenizer: Tokenizer) -> dict[str, Any]:
    values = {f.name: getattr(tokenizer, f.name) for f in fields(tokenizer) if f.init}
    return {"kind": tokenizer.kind, **values}


def to_json(tokenizer: Tokenizer) -> dict[str, Any]:
    if cause := problem(tokenizer):
        raise ValueError(f"No se puede guardar el modelo: {cause}")
    return _fields(tokenizer)


def from_json(data: dict[str, Any]) -> Tokenizer:
    kind = data["kind"]
    if kind not in TOKENIZERS:
        raise UnknownKindError(
            f"usa un tokenizador que no está registrado: «{kind}». Ejecuta antes el código que "
            "lo define, o actualiza birnn."
        )
    return TOKENIZERS[kind](**{k: _frozen(v) for k, v in data.items() if k != "kind"})


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
