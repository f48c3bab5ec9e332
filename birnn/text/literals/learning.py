"""El glosario de un traductor, contado en sus pares de entrenamiento."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from birnn.text.literals.glossary import Glossary, StandIn
from birnn.text.literals.words import NAME, NUMBER, Contexts, Words

MAX_PAIRS = 200_000  # de un corpus mayor se toma una muestra
STAND_INS = {NAME: 8, NUMBER: 20}  # cuántos se guardan
RARE = 2  # una palabra que abre más oraciones ya no es rara
SMOOTHING = 0.3


class _Tally:
    """Cuántas veces aparece cada nombre o número, tras qué palabra, y qué lo traduce."""

    def __init__(self) -> None:
        self.seen = Counter[str]()
        self.copied = Counter[str]()
        self.targets = Counter[str]()
        self.beside = defaultdict[str, Counter[str]](Counter)
        self.after = defaultdict[str, Counter[str]](Counter)

    def add(
        self, source: Mapping[str, Contexts], target: Sequence[str], translation: str
    ) -> None:
        """Los de un par. `source` da lo que precede a cada uno."""
        self.targets.update(target)
        for text, contexts in source.items():
            self.seen[text] += 1
            self.after[text].update(contexts)
            if f" {text} " in translation:
                self.copied[text] += 1
            else:
                self.beside[text].update(other for other in target if other not in source)

    def is_copied(self, text: str) -> bool:
        return 2 * self.copied[text] >= self.seen[text]

    def form(self, text: str) -> str | None:
        """Él mismo, si se copia, o el nombre que va con él en más de la mitad de sus pares."""
        if self.is_copied(text):
            return text
        beside = self.beside[text]
        usual = [
            other for other, count in beside.items() if count > max(1, self.seen[text] / 2)
        ]
        # De varios, el que menos aparece sin él.
        return max(usual, key=lambda other: beside[other] / self.targets[other], default=None)

    def inside(self, text: str) -> int:
        """Las veces que no abre la oración, que es cuando su mayúscula dice algo."""
        return self.seen[text] - self.after[text][""]

    def stand_ins(self, kind: str) -> list[StandIn]:
        forms = ((text, self.form(text)) for text, _ in self.seen.most_common())
        found = [
            StandIn(kind, text.lower(), form.lower(), self.seen[text], dict(self.after[text]))
            for text, form in forms
            if form and (text + form).replace(":", "").isalnum()
        ]
        return found[: STAND_INS[kind]]


class _Case:
    """Qué palabras de una lengua suelen ir en minúscula."""

    def __init__(self, sentences: Sequence[Words]) -> None:
        self.inside = Counter(w.text for words in sentences for w in words if not w.opens)
        self.lower = Counter({w: count for w, count in self.inside.items() if w.islower()})

    def names(self, words: Words) -> dict[str, Contexts]:
        """Cada grupo de mayúsculas y lo que lo precede, sin la que solo abre la oración."""
        found = {}
        for run in words.capitalized():
            first = words[run.start]
            if first.opens and self.lower[first.lower] > self.inside[first.text]:
                run = run[1:]
            if run:
                found[words.typed(run)] = words.contexts(run.start)
        return found


def learn_glossary(pairs: Sequence[tuple[str, str]]) -> Glossary | None:
    """El glosario de unos pares, o `None` si sus oraciones no tienen mayúsculas."""
    if all(source == source.lower() for source, _ in pairs):
        return None
    pairs = pairs[:: 1 + len(pairs) // MAX_PAIRS]
    sources = [Words(source) for source, _ in pairs]
    targets = [Words(target) for _, target in pairs]
    source_case, target_case = _Case(sources), _Case(targets)
    capitals, numbers = _Tally(), _Tally()
    for source, target in zip(sources, targets, strict=True):
        spaced = f" {target.phrase(range(len(target)))} "
        forms = [name for name in target_case.names(target) if len(name) > 1]  # sin el «I»
        capitals.add(source_case.names(source), forms, spaced)
        numbers.add(dict(_numbers(source)), [], spaced)
    lower = source_case.lower
    names, common = _classify(capitals, lower)
    openers = Counter(
        word.lower
        for words, (_, translation) in zip(sources, pairs, strict=True)
        for word in words
        if word.opens and word.text[0].isalpha() and word.text not in names
        if word.text not in translation.split()  # la Rosa de «Rosa Parks»
    )
    return Glossary(
        names=dict(sorted(names.items())),
        common=sorted(common),
        articles=_articles(capitals, names, lower),
        openers=dict(sorted(openers.items())),
        followers=_followers(sources, names, openers),
        stand_ins=capitals.stand_ins(NAME) + numbers.stand_ins(NUMBER),
        keeps_numbers=2 * (numbers.seen.total() - numbers.copied.total()) < len(pairs),
    )


def _classify(capitals: _Tally, lower: Counter[str]) -> tuple[dict[str, str], list[str]]:
    """Los nombres, con su forma, y lo que lleva mayúscula sin serlo."""
    names = {}
    common = []
    for text, count in capitals.seen.items():
        if count <= lower[text.lower()]:
            continue  # «Sol» es casi siempre «sol»
        form = capitals.form(text)
        if form == text:
            names[text] = text
        elif not capitals.inside(text):
            continue
        elif form and 2 * capitals.copied[form] >= count:
            names[text] = text  # «Mary» abunda también en español: no traduce a «María»
        elif form and 10 * count > capitals.targets[form]:
            names[text] = form
        elif capitals.inside(text) > 1:
            common.append(text)
    return names, common


def _numbers(words: Words) -> Iterator[tuple[str, Contexts]]:
    for i, word in enumerate(words):
        if word.kind == NUMBER:
            yield word.text, words.contexts(i)


def _articles(capitals: _Tally, names: Mapping[str, str], lower: Counter[str]) -> list[str]:
    """Las palabras tras las que una palabra corriente con mayúscula suele traducirse."""
    translated, kept = Counter[str](), Counter[str]()
    for text, after in capitals.after.items():
        if lower[text.lower()] and text not in names and not capitals.is_copied(text):
            translated.update(after)
        else:
            kept.update(after)
    return sorted(
        w
        for w, count in translated.items()
        if w.isalpha() and count > 4 and 4 * count > kept[w]
    )


def _followers(
    sources: Sequence[Words], names: Mapping[str, str], openers: Counter[str]
) -> dict[str, float]:
    after_name, after_rare = Counter[str](), Counter[str]()
    for words in sources:
        for i, word in enumerate(words):
            if word.opens and word.text in names:
                after_name[words.following(i)] += 1
            elif word.opens and 0 < openers[word.lower] <= RARE:
                after_rare[words.following(i)] += 1
    if not after_name or not after_rare:
        return {}
    scale = after_rare.total() / after_name.total()
    followers = {}
    for text in sorted(after_name | after_rare):
        odds = (scale * after_name[text] + SMOOTHING) / (after_rare[text] + SMOOTHING)
        followers[text] = round(math.log(odds), 1)
    return followers


def guess_glossary(source: Mapping[str, int], target: Mapping[str, int]) -> Glossary:
    """Un glosario hecho solo con los conteos de las palabras, en minúsculas, de cada lengua.

    Son sustitutos las que aparecen casi igual en las dos, y corrientes todas las demás.
    """
    shared = [w for w in source if 0.8 < target.get(w, 0) / source[w] < 1.25]
    names = [word for word in shared if word.isalpha() and len(word) > 2]
    numbers = [word for word in shared if word.isdigit()]
    stand_ins = [StandIn(NAME, w, w, source[w], {}) for w in names[: STAND_INS[NAME]]]
    stand_ins += [StandIn(NUMBER, w, w, source[w], {}) for w in numbers[: STAND_INS[NUMBER]]]
    common = [word.capitalize() for word in source if word not in names]
    return Glossary({}, common, [], {}, {}, stand_ins)
