"""Qué es un nombre propio para un traductor, y cómo se escribe en la otra lengua."""

import math
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any

from birnn.text import literals
from birnn.text.literals import DATE, NAME, NUMBER, Literal, Word

# Unen las partes de un nombre: Juan de la Cruz, Ludwig van Beethoven.
PARTICLES = ("de", "del", "de la", "de las", "de los", "da", "di", "i", "van", "van der", "von")
DOUBT = -0.5  # con más puntos que estos, la primera palabra es un nombre; elegido en validación
SUSPECT = 1.0  # los que suma si nunca abrió una oración, o si la sigue otra mayúscula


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
        keeps_numbers: si las traducciones suelen conservar las cifras.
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
        stand_ins = [StandIn(**each) for each in data["stand_ins"]]
        return cls(**data | {"stand_ins": stand_ins})

    def find(self, sentence: str, known: Collection[str]) -> list[Literal]:
        """Las fechas, los números y los nombres de una oración, por orden.

        `known` son las palabras que conoce la red.
        """
        words = literals.words_of(sentence)
        spans = list(self._dates(words))
        dated = {i for run, _, _ in spans for i in run}
        for i, word in enumerate(words):
            if word.kind == NAME or (word.kind == NUMBER and self.keeps_numbers):
                spans.append((range(i, i + 1), word.kind, word.text))
        for run in self._names(words, known):
            spans.append((run, NAME, self._form(words, run, sentence)))
        found = []
        for run, kind, written in sorted(spans, key=lambda span: span[0].start):
            if kind == DATE or dated.isdisjoint(run):
                start, end = words[run[0]].start, words[run[-1]].end
                before = literals.contexts(words, run.start)
                found.append(Literal(sentence[start:end], start, end, kind, written, before))
        return found

    def _dates(self, words: list[Word]) -> Iterator[tuple[range, str, str]]:
        """«15 de marzo de 2024» es una sola cosa, que se escribe «15 March 2024»."""
        for i, day in enumerate(words):
            rest = " ".join(word.lower for word in words[i + 1 : i + 5])
            date = re.match(r"de (\w+)(?: del? (\d{4})$)?", rest)
            if day.kind == NUMBER and date and date[1] in self.months:
                parts = [day.text, self.months[date[1]], date[2] or ""]
                yield range(i, i + 1 + len(date[0].split())), DATE, " ".join(parts).strip()

    def _form(self, words: list[Word], run: range, sentence: str) -> str:
        """Cómo se escribe un nombre. De «Sra. Peña» solo se traduce el tratamiento."""
        first = words[run.start]
        text = sentence[first.start : words[run[-1]].end]
        if text not in self.names and first.abbreviated:
            return text.replace(first.text, self.names[first.text], 1)
        return self.names.get(text, text)

    def _names(self, words: list[Word], known: Collection[str]) -> list[range]:
        """Las posiciones de cada nombre."""
        runs = list(self._capitalized(words, known))
        runs += [
            range(i, i + 1)
            for i, w in enumerate(words)
            if w.abbreviated and w.text in self.names
        ]
        names: list[range] = []
        for run in sorted(runs, key=lambda run: run.start):
            if names and self._are_one(words, names[-1], run):
                run = range(names.pop().start, run.stop)
            names.append(run)
        return [run for run in names if not self._is_noun(words, run, known)]

    def _capitalized(self, words: list[Word], known: Collection[str]) -> Iterator[range]:
        """Los grupos de mayúsculas, sin las palabras corrientes que lleven delante."""
        lettered = [word.text for word in words if word.text.isalpha()]
        title = len(lettered) > 3 and not any(text.islower() for text in lettered)

        def is_shouted(run: range) -> bool:
            return title or literals.phrase(words, run).isupper()

        for run in literals.capitalized_runs(words):
            if literals.phrase(words, run) in self.common:
                continue
            while run and not is_shouted(run) and self._starts_common(words, run):
                run = run[1:]
            if run and is_shouted(run):
                yield from self._in_capitals(words, run, known)
            elif run:
                yield run

    def _in_capitals(
        self, words: list[Word], run: range, known: Collection[str]
    ) -> Iterator[range]:
        """Si todo lleva mayúscula, solo es un nombre lo que ya lo era, o lo desconocido."""
        if literals.phrase(words, run) in self.names:
            yield run
            return
        for i in run:
            word = words[i]
            letter = len(word.text) == 1 and not word.opens and len(run) == 1  # el plan B
            if word.text in self.common:
                continue
            if letter or word.text in self.names or word.lower not in known:
                yield range(i, i + 1)

    def _starts_common(self, words: list[Word], run: range) -> bool:
        first = words[run.start]
        if literals.phrase(words, run) in self.names:
            return False
        if first.text in self.common:
            return True
        if not first.opens or first.text in self.names or not first.text.istitle():
            return False
        return self._points(words, run.start) <= DOUBT

    def _points(self, words: list[Word], i: int) -> float:
        """Cuánto parece un nombre la palabra que abre la oración: «Rosa vive», «Cierra la»."""
        opened = self.openers.get(words[i].lower, 0)
        points = -math.log1p(opened) if opened else SUSPECT
        for j in range(i + 1, min(i + 4, len(words))):
            surname = words[j].capitalized and words[j].text not in self.common
            if surname and literals.phrase(words, range(i + 1, j)) in ("", *PARTICLES):
                return points + SUSPECT
        return points + self.followers.get(literals.following(words, i), 0.0)

    def _is_noun(self, words: list[Word], run: range, known: Collection[str]) -> bool:
        """Una palabra corriente tras un artículo: «la Tierra», «el Gobierno»."""
        word = words[run.start]
        ordinary = len(run) == 1 and word.lower in known and word.text not in self.names
        return ordinary and literals.previous(words, run.start) in self.articles

    def _are_one(self, words: list[Word], left: range, right: range) -> bool:
        """Lo son «Juan» y «Cruz» si entre ellos hay «de la», pero no «Ana» y «España»."""
        if literals.phrase(words, range(left.start, right.stop)) in self.names:
            return True
        between = literals.phrase(words, range(left.stop, right.start))
        if not between or f"{words[left[-1]].lower} {between}" in PARTICLES:  # De la Peña
            return True
        last = literals.phrase(words, right)
        return between in PARTICLES and self.names.get(last, last) == last
