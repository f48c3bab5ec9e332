"""Las fechas, los números y los nombres propios de una oración."""

import math
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from birnn.text.literals.glossary import Glossary
from birnn.text.literals.words import DATE, NAME, NUMBER, Contexts, Words

# Unen las partes de un nombre: Juan de la Cruz, Ludwig van Beethoven.
PARTICLES = ("de", "del", "de la", "de las", "de los", "da", "di", "i", "van", "van der", "von")
DOUBT = -0.5  # con más puntos que estos, la palabra que abre la oración es un nombre
SUSPECT = 1.0  # los que suma si nunca abrió ninguna, o si la sigue un apellido


@dataclass(frozen=True)
class Literal:
    """Un trozo de la oración, de `start` a `end`, que no debe escribir la red.

    Attributes:
        written: lo que va en la traducción: el mismo texto, o «Spain» por «España».
        contexts: lo que lo precede.
    """

    text: str
    start: int
    end: int
    kind: str
    written: str
    contexts: Contexts


def find_literals(sentence: str, glossary: Glossary, known: Collection[str]) -> list[Literal]:
    """Los de una oración, por orden. `known` son las palabras que conoce la red."""
    words = Words(sentence)
    dates = dict(_dates(words, glossary))
    dated = {i for run in dates for i in run}
    spans = [(run, DATE, written) for run, written in dates.items()]
    for i, word in enumerate(words):
        if word.kind == NAME or (word.kind == NUMBER and glossary.keeps_numbers):
            spans.append((range(i, i + 1), word.kind, word.text))
    names = _Names(words, glossary, known)
    spans += [(run, NAME, names.form(run)) for run in names.runs()]
    return [
        Literal(words.typed(run), *words.span(run), kind, written, words.contexts(run.start))
        for run, kind, written in sorted(spans, key=lambda span: span[0].start)
        if kind == DATE or dated.isdisjoint(run)
    ]


def _dates(words: Words, glossary: Glossary) -> Iterator[tuple[range, str]]:
    """«15 de marzo de 2024» es una sola cosa, que se escribe «15 March 2024»."""
    for i, day in enumerate(words):
        rest = " ".join(word.lower for word in words[i + 1 : i + 5])
        date = re.match(r"de (\w+)(?: del? (\d{4})$)?", rest)
        if day.kind == NUMBER and date and date[1] in glossary.months:
            parts = [day.text, glossary.months[date[1]], date[2] or ""]
            yield range(i, i + 1 + len(date[0].split())), " ".join(parts).strip()


@dataclass(frozen=True)
class _Names:
    """Cuáles de las mayúsculas de una oración son nombres. Un `run` son palabras seguidas."""

    words: Words
    glossary: Glossary
    known: Collection[str]

    def runs(self) -> list[range]:
        parts = [part for run in self.words.capitalized() for part in self._trim(run)]
        for i, word in enumerate(self.words):
            if word.abbreviated and word.text in self.glossary.names:  # Sra., EE. UU.
                parts.append(range(i, i + 1))
        names: list[range] = []
        for run in sorted(parts, key=lambda run: run.start):
            if names and self._are_one(names[-1], run):
                run = range(names.pop().start, run.stop)
            names.append(run)
        return [run for run in names if not self._is_noun(run)]

    def form(self, run: range) -> str:
        """Cómo se escribe un nombre. De «Sra. Peña» solo se traduce el tratamiento."""
        text = self.words.typed(run)
        first = self.words[run.start]
        if first.abbreviated and text not in self.glossary.names:
            return text.replace(first.text, self.glossary.names[first.text], 1)
        return self.glossary.names.get(text, text)

    def _trim(self, run: range) -> list[range]:
        """Lo que queda de unas mayúsculas seguidas, sin las palabras corrientes de delante."""
        text = self.words.typed(run) if run else ""
        if not text or text in self.glossary.common:
            return []
        if text in self.glossary.names:
            return [run]
        if text.isupper() or self.words.is_title():
            return [range(i, i + 1) for i in run if self._is_name_among_capitals(i, run)]
        return self._trim(run[1:]) if self._is_common(run.start) else [run]

    def _is_name_among_capitals(self, i: int, run: range) -> bool:
        """Si todo lleva mayúscula, solo es un nombre lo que ya lo era, o lo desconocido."""
        word = self.words[i]
        if word.text in self.glossary.common:
            return False
        letter = len(word.text) == len(run) == 1 and not word.opens  # el plan B
        return letter or word.text in self.glossary.names or word.lower not in self.known

    def _is_common(self, i: int) -> bool:
        word = self.words[i]
        if word.text in self.glossary.common:
            return True
        doubtful = word.opens and word.text.istitle() and word.text not in self.glossary.names
        return doubtful and self._points(i) <= DOUBT

    def _points(self, i: int) -> float:
        """Cuánto parece un nombre la palabra que abre la oración: «Rosa vive», «Cierra la»."""
        opened = self.glossary.openers.get(self.words[i].lower, 0)
        points = -math.log1p(opened) if opened else SUSPECT
        for j, word in enumerate(self.words[i + 1 : i + 4], start=i + 1):
            surname = word.capitalized and word.text not in self.glossary.common
            if surname and self.words.phrase(range(i + 1, j)) in ("", *PARTICLES):
                return points + SUSPECT
        return points + self.glossary.followers.get(self.words.following(i), 0.0)

    def _are_one(self, left: range, right: range) -> bool:
        """Lo son «Juan» y «Cruz» si entre ellos hay «de la», pero no «Ana» y «España»."""
        names = self.glossary.names
        between = self.words.phrase(range(left.stop, right.start))
        if not between or self.words.typed(range(left.start, right.stop)) in names:
            return True
        if f"{self.words[left[-1]].lower} {between}" in PARTICLES:  # De la Peña
            return True
        last = self.words.typed(right)
        return between in PARTICLES and names.get(last, last) == last

    def _is_noun(self, run: range) -> bool:
        """Una palabra corriente tras un artículo: «la Tierra», «el Gobierno»."""
        word = self.words[run.start]
        ordinary = word.lower in self.known and word.text not in self.glossary.names
        after_article = self.words.previous(run.start) in self.glossary.articles
        return len(run) == 1 and ordinary and after_article
