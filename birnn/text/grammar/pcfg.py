"""Gramáticas probabilísticas libres de contexto: muestrear una oración y analizarla."""

import math
import random
from bisect import bisect
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property, partial
from itertools import accumulate
from typing import ParamSpec, cast

import numpy as np

from birnn.text.grammar.lexicon import Word

P = ParamSpec("P")


class Rule:
    """Una manera de reescribir un símbolo, con una o más partes.

    `english` es la plantilla de la traducción: "{1} {0}" invierte dos partes. Si falta,
    se conserva el orden.
    """

    def __init__(self, weight: float, *parts: "Symbol | Word", english: str = "") -> None:
        self.weight = weight
        self.parts = parts
        self.english = english or " ".join(["{}"] * len(parts))


class Symbol:
    """Un símbolo no terminal. Sus reglas se construyen al usarlo: así puede ser recursivo."""

    def __init__(self, build: Callable[[], Iterable[Rule]]) -> None:
        self._build = build

    @cached_property
    def rules(self) -> list[Rule]:
        return list(self._build())

    @cached_property
    def cumulative(self) -> list[float]:
        return list(accumulate(rule.weight for rule in self.rules))

    @cached_property
    def log_probabilities(self) -> list[float]:
        return [math.log(rule.weight / self.cumulative[-1]) for rule in self.rules]

    @cached_property
    def first(self) -> frozenset[str]:
        """Las palabras por las que puede empezar. Exige que no haya recursión izquierda."""
        heads = [rule.parts[0] for rule in self.rules]
        return frozenset().union(*([h.form] if isinstance(h, Word) else h.first for h in heads))


def symbol(rules: Callable[P, Iterable[Rule]]) -> Callable[P, Symbol]:
    """Convierte una función que da reglas en una familia de símbolos, uno por argumentos."""

    def make(*args: P.args, **kwargs: P.kwargs) -> Symbol:
        return Symbol(partial(rules, *args, **kwargs))

    return cast(Callable[P, Symbol], cache(make))


def derive(start: Symbol, rng: random.Random, words: list[Word]) -> tuple[str, float]:
    """Sortea una derivación: añade sus palabras a `words` y da su traducción y su log p."""
    choice = bisect(start.cumulative, rng.random() * start.cumulative[-1])
    rule = start.rules[choice]
    log_p = start.log_probabilities[choice]
    translations = []
    for part in rule.parts:
        if isinstance(part, Word):
            words.append(part)
            translations.append(part.english)
        else:
            english, log_p_part = derive(part, rng, words)
            translations.append(english)
            log_p += log_p_part
    return rule.english.format(*translations), log_p


def parse(start: Symbol, tokens: Sequence[str]) -> float:
    """Logaritmo de la suma de las probabilidades de todas las derivaciones de `tokens`.

    Lee de izquierda a derecha. Cada hipótesis guarda lo que le falta por leer y su log p.
    """
    hypotheses: list[tuple[tuple[Symbol | Word, ...], float]] = [((start,), 0.0)]
    for token in tokens:
        agenda = [h for h in hypotheses if h[0]]
        hypotheses = []
        while agenda:
            pending, log_p = agenda.pop()
            head, rest = pending[0], pending[1:]
            if isinstance(head, Word):
                if head.form == token:
                    hypotheses.append((rest, log_p))
            elif token in head.first:
                for rule, log_p_rule in zip(head.rules, head.log_probabilities, strict=True):
                    agenda.append((rule.parts + rest, log_p + log_p_rule))
    return float(np.logaddexp.reduce([log_p for pending, log_p in hypotheses if not pending]))
