"""Cambiar los nombres y los números de una oración por sustitutos, y deshacer el cambio."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from birnn.text.literals.finding import Literal
from birnn.text.literals.glossary import Glossary, StandIn
from birnn.text.literals.words import NAME

FAMILIAR = 10  # un nombre que la red ha leído estas veces puede ser su propio sustituto
ALIKE = 50  # cuánto más pesa un sustituto que se parece a lo que sustituye
_FIGURES = r"[^\W\d]*\d\w*(?:[.,:]\d+)*(?: %)?"


@dataclass(frozen=True)
class Slot:
    """Un nombre o un número, lo que la red lee en su lugar y lo que debe escribir por él."""

    literal: Literal
    source: str
    target: str


def options(literal: Literal, glossary: Glossary, known: Mapping[str, int]) -> list[Slot]:
    """Los sustitutos posibles, del más natural al menos. Si no hay ninguno, él mismo.

    `known` dice cuántas veces ha leído la red cada palabra.
    """
    own = Slot(literal, literal.text.lower(), literal.written.lower())
    usable = [s for s in glossary.stand_ins if s.kind == literal.kind] or glossary.stand_ins
    usable = sorted(usable, key=lambda s: _weight(s, literal), reverse=True)
    sign = " %" if literal.text.endswith("%") else ""  # la red debe saber que es un porcentaje
    slots = [Slot(literal, s.source + sign, s.target + sign) for s in usable]
    counts = [known.get(word, 0) for word in own.source.split()]
    if not slots or (literal.text in glossary.names and min(counts) >= FAMILIAR):
        return [own, *slots]
    return [own, *slots] if own in slots else slots


def _weight(stand_in: StandIn, literal: Literal) -> float:
    """Cuánto se le ha visto tras esas mismas palabras, y si se parece a lo que sustituye."""
    two, one = (stand_in.after.get(context, 0) for context in literal.contexts)
    weight = (two + 0.01 * one + 1e-5 * stand_in.count) / stand_in.count**0.5
    if literal.kind == NAME:  # «Lucía» y «María» acaban igual, y son del mismo género
        ending = literal.text.split()[0][-1]
        alike = ending in "aeiou" and stand_in.source.endswith(ending)
    else:  # «10:45» y «2:30» son horas; «1987» y «2013», años
        alike = _shape(literal.text) == _shape(stand_in.source)
    return ALIKE * weight if alike else weight


def _shape(number: str) -> str:
    return re.sub(r"\d+", "n", re.sub(r"^(1\d|20)\d\d$", "año", number))


@dataclass(frozen=True)
class Reading:
    """Una oración, con un sustituto para cada uno de sus nombres y números."""

    sentence: str
    slots: Sequence[Slot]

    @classmethod
    def choose(
        cls, sentence: str, choices: Sequence[list[Slot]], failed: Collection[Slot] = ()
    ) -> "Reading":
        """Da a cada uno su mejor opción que no haya fallado ni sea ya de otro, si queda."""
        # Tampoco está libre un sustituto que la oración ya usa como palabra corriente.
        owners = dict.fromkeys(re.findall(r"\b[^\W\d]+\b", sentence), "")
        slots = []
        for each in choices:
            written = each[0].literal.written
            untried = [slot for slot in each if slot not in failed] or each
            free = (s for s in untried if owners.get(s.target.rstrip(" %"), written) == written)
            slots.append(next(free, untried[0]))
            owners[slots[-1].target.rstrip(" %")] = written
        return cls(sentence, slots)

    def text(self, until: Slot | None = None) -> str:
        """Lo que lee la red: entero, o hasta el final de un sustituto."""
        text = ""
        position = 0
        for slot in self.slots:
            text += self.sentence[position : slot.literal.start] + slot.source
            position = slot.literal.end
            if slot is until:
                return text
        return text + self.sentence[position:]

    def missing(self, translation: str) -> list[Slot]:
        """Los sustitutos que faltan. Un nombre repetido puede quedar en un pronombre."""
        found = Counter(match["wanted"] for match in self._matches(translation))
        missing = []
        names: set[str] = set()
        for slot in self.slots:
            if found[slot.target]:
                found[slot.target] -= 1
            elif slot.literal.written not in names:
                missing.append(slot)
            if slot.literal.kind == NAME:
                names.add(slot.literal.written)
        return missing

    def invented(self, translation: str) -> list[re.Match[str]]:
        """Las cifras que sobran: las ajenas, y un sustituto repetido de más."""
        left = Counter(slot.target for slot in self.slots)
        numbers = {slot.target for slot in self.slots if slot.literal.kind != NAME}
        extra = []
        for match in self._matches(translation):
            target = match["wanted"]
            left[target] -= 1
            if not target or (target in numbers and left[target] < 0):
                extra.append(match)
        return extra

    def restore(self, translation: str) -> str:
        """La traducción, con cada nombre y cada número en el lugar de su sustituto."""
        waiting = list(self.slots)  # si dos comparten sustituto, salen por orden

        def original(match: re.Match[str]) -> str:
            owners = [s for s in (*waiting, *self.slots) if s.target == match["wanted"]]
            if owners[0] in waiting:
                waiting.remove(owners[0])
            return owners[0].literal.written

        return re.sub(self._wanted(), original, translation)

    def _wanted(self) -> str:
        """Un sustituto, aunque lleve pegado un «'s» o, si es un número, un «th»."""
        targets = sorted({slot.target for slot in self.slots}, key=len, reverse=True)
        either = "|".join(map(re.escape, targets))
        return rf"(?<!\w)(?P<wanted>{either})(?:(?<=\d)[a-z]+)?(?!\w|[.,:]\d)"

    def _matches(self, translation: str) -> list[re.Match[str]]:
        """Los sustitutos y, si la oración trae algún número, todas las demás cifras."""
        if not self.slots:
            return []
        pattern = self._wanted()
        if any(slot.literal.kind != NAME for slot in self.slots):
            pattern += f"|{_FIGURES}"
        return list(re.finditer(pattern, translation))
