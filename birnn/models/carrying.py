"""Traducir sin perder ni inventar un nombre o un número: la red solo ve sustitutos."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from birnn.models.translation import Translation
from birnn.text.cleaning import normalize
from birnn.text.literals.finding import find_literals
from birnn.text.literals.glossary import Glossary
from birnn.text.literals.stand_ins import Reading, Slot, options
from birnn.text.literals.words import NAME
from birnn.text.vocabulary import Sentence, Vocabulary

ATTEMPTS = 4  # con cuántos sustitutos se prueba antes de retocar la traducción

Decode = Callable[[Sequence[Sentence]], list[Translation]]  # la red sola


def as_text(sentence: Sentence) -> str:
    return normalize(sentence) if isinstance(sentence, str) else " ".join(sentence)


@dataclass(frozen=True)
class Attempt:
    """Lo que escribió la red para una oración con sustitutos."""

    reading: Reading
    translation: Translation

    @property
    def missing(self) -> list[Slot]:
        return self.reading.missing(self.translation.text)

    @property
    def faults(self) -> int:
        return len(self.missing) + len(self.reading.invented(self.translation.text))


@dataclass(frozen=True)
class Carrier:
    """Pone los sustitutos, comprueba que la red los escribe y los cambia de vuelta."""

    glossary: Glossary
    source: Vocabulary
    target: Vocabulary
    decode: Decode

    def translate(self, sentences: Sequence[Sentence]) -> list[Translation]:
        """Si en una oración falta o sobra un sustituto, se repite con otros."""
        attempts = self._attempt(sentences, [[] for _ in sentences])
        best = list(attempts)
        failed: list[list[Slot]] = [[] for _ in sentences]
        for _ in range(ATTEMPTS - 1):
            pending = [i for i, attempt in enumerate(best) if attempt.faults]
            for i in pending:
                failed[i] += attempts[i].missing or attempts[i].reading.slots
            again = self._attempt([sentences[i] for i in pending], [failed[i] for i in pending])
            for i, attempt in zip(pending, again, strict=True):
                attempts[i] = attempt
                if attempt.faults < best[i].faults:
                    best[i] = attempt
        return [self._finish(attempt) for attempt in best]

    def _attempt(
        self, sentences: Sequence[Sentence], failed: list[list[Slot]]
    ) -> list[Attempt]:
        """Traduce cada oración con los mejores sustitutos que aún no han fallado en ella."""
        known = self.source.lexicon
        readings, shown = [], []
        for sentence, tried in zip(sentences, failed, strict=True):
            text = as_text(sentence)
            literals = find_literals(text, self.glossary, known)
            choices = [options(literal, self.glossary, known) for literal in literals]
            readings.append(Reading.choose(text, choices, tried))
            shown.append(readings[-1].text() if literals else sentence)
        return list(map(Attempt, readings, self.decode(shown)))

    def _finish(self, attempt: Attempt) -> Translation:
        if not attempt.reading.slots:
            return attempt.translation
        text = attempt.reading.restore(self._mend(attempt))
        return replace(attempt.translation, text=text, tokens=self.target.tokenize(text))

    def _mend(self, attempt: Attempt) -> str:
        """El texto con todos los sustitutos, y sin ninguna cifra de más."""
        text = attempt.translation.text
        missing = attempt.missing
        edits = []  # desde dónde, hasta dónde y qué se escribe
        for match in attempt.reading.invented(text):
            # Una cifra ajena suele ser un sustituto mal copiado.
            if meant := [slot for slot in missing if slot.literal.kind != NAME]:
                missing.remove(meant[0])
                edits.append((match.start(), match.end(), meant[0].target))
            else:
                edits.append((match.start(), match.end(), ""))
        for slot in missing:
            place = self._place(attempt, slot)
            edits.append((place, place, f" {slot.target} "))
        if not edits:
            return text
        mended = ""
        position = 0
        for start, end, new in sorted(edits, key=lambda edit: edit[:2]):
            mended += text[position:start] + new
            position = end
        return re.sub(r" (?=[.,?!])", "", " ".join((mended + text[position:]).split()))

    def _place(self, attempt: Attempt, slot: Slot) -> int:
        """Dónde se inserta un sustituto olvidado: donde más lo miró la atención."""
        translation = attempt.translation
        end = len(translation.text.rstrip(".?!"))
        if translation.alignment is None:
            return end
        column = len(self.source.encode(attempt.reading.text(until=slot))) - 2
        step = int(np.argmax(translation.alignment[:, column]))
        ids = [self.target.tokens.index(piece) for piece in translation.pieces[:step]]
        before = translation.tokens[: self.target.final[ids].sum()]
        return min(end, len(self.target.join(before)))
