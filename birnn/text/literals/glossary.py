"""Qué es un nombre propio para un traductor, y cómo se escribe en la otra lengua."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class StandIn:
    """Un sustituto: un nombre o un número que la red ha visto pasar muchas veces.

    Attributes:
        source: lo que lee la red, en minúsculas.
        target: lo que suele escribir por él.
        count: cuántas veces aparece.
        after: cuántas de ellas sigue a cada palabra, y a cada dos.
    """

    kind: str
    source: str
    target: str
    count: int
    after: dict[str, int]


@dataclass(frozen=True)
class Glossary:
    """Lo que los pares de entrenamiento dicen de las mayúsculas, que la red no ve.

    Attributes:
        names: los nombres conocidos, con su forma en la traducción: {"España": "Spain"}.
        common: lo que lleva mayúscula sin ser un nombre, como el «I» o el «Monday» ingleses.
        articles: las palabras tras las que una mayúscula no hace un nombre: «el Gobierno».
        openers: cuántas oraciones abre cada palabra corriente.
        followers: el logaritmo de cuánto más probable es cada palabra tras un nombre que abre
            la oración que tras una palabra rara.
        stand_ins: los sustitutos, de más a menos frecuente.
        keeps_numbers: falso solo si la mayoría de los pares cambia alguna cifra, como al
            aprender a escribirlas en letras.
        months: los meses en español, con su traducción. Sin ellos, una fecha son dos números.
    """

    names: dict[str, str]
    common: list[str]
    articles: list[str]
    openers: dict[str, int]
    followers: dict[str, float]
    stand_ins: list[StandIn]
    keeps_numbers: bool = True
    months: dict[str, str] = field(default_factory=dict)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Glossary":
        fields = dict(data)
        fields["stand_ins"] = [StandIn(**each) for each in data["stand_ins"]]
        return cls(**fields)
