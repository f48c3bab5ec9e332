"""Pares mínimos de concordancia, hechos con el léxico de `grammar`.

Las plantillas fueron escritas por un modelo de lenguaje. Quedar fuera de la gramática no basta
para que una oración sea mal español, así que evitan lo que admite una segunda lectura:

- un sujeto plural con otra persona («los niños comemos pan»);
- «tú» con la tercera persona, que se lee como imperativo («tú compra pan»);
- un adjetivo o una relativa que puedan referirse a otro sustantivo («el gato de la niña alta»);
- un primer sustantivo que califica al segundo («el burro de tu hermana está cansada»);
- los colectivos («la mayoría de los niños comen») y los verbos que son también otra cosa
  («vivo», «trabajo»).
"""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product

from birnn.text.grammar.lexicon import VERBS

MAX_COMPLEMENTS = 3
PER_TEMPLATE = 40  # parejas de pares, como mucho

_HEADS = ("gat", "herman", "amig", "vecin")
_LINKS = ("herman", "amig", "vecin")  # admiten otro «de…» detrás
_OWNERS = (*_LINKS, "niñ", "alumn")
_PREDICATES = (
    "estar en el jardín",
    "estar en la cocina",
    "descansar bajo el árbol",
    "comer pan",
)
_ACTIONS = ("dormir en la casa", "estar en el parque", "beber leche", "leer un libro")
_SUBJECTS = {"yo": 1, "tú": 2, "él": 3, "ella": 3}


@dataclass(frozen=True)
class Pair:
    """Dos oraciones que solo difieren en w_t, con t contada desde 1."""

    good: list[str]
    bad: list[str]
    t: int

    def __str__(self) -> str:
        choice = f"[{self.good[self.t - 1]} / *{self.bad[self.t - 1]}]"
        return " ".join([*self.good[: self.t - 1], choice, *self.good[self.t :]])


Twins = tuple[Pair, Pair]


def pair(before: str, good: str, bad: str, after: str = "") -> Pair:
    """El par con esas dos palabras entre `before` y `after`, y un punto al final."""
    left = before.split()
    right = [*after.split(), "."]
    return Pair([*left, good, *right], [*left, bad, *right], len(left) + 1)


def _inflect(stem: str, feminine: bool, plural: bool) -> str:
    return stem + ("a" if feminine else "o") + ("s" if plural else "")


def _verb(lemma: str, person: int = 3, plural: bool = False) -> str:
    return VERBS[lemma][person, "Plur" if plural else "Sing"].form


def _subject(nouns: Iterable[tuple[str, bool, bool]]) -> str:
    """el gato | el gato de las amigas del niño"""
    phrases = (
        f"{_inflect('l', f, p) if f or p else 'el'} {_inflect(stem, f, p)}"
        for stem, f, p in nouns
    )
    return " de ".join(phrases).replace(" de el ", " del ")


def _chains(complements: int, distractors: int) -> Iterator[list[tuple[str, bool]]]:
    """Sustantivos sin repetir, y si cada uno discrepa del primero. Discrepan los últimos."""
    slots = [_HEADS, *[_LINKS] * (complements - 1), _OWNERS][: complements + 1]
    for stems in product(*slots):
        if len(set(stems)) == len(stems):
            yield [(stem, k > complements - distractors) for k, stem in enumerate(stems)]


def _number(complements: int, distractors: int) -> Iterator[Twins]:
    chains = _chains(complements, distractors)
    for chain, feminine, predicate in product(chains, (False, True), _PREDICATES):
        lemma, rest = predicate.split(" ", 1)
        one, many = _verb(lemma), _verb(lemma, plural=True)
        yield (
            pair(_subject((s, feminine, odd) for s, odd in chain), one, many, rest),
            pair(_subject((s, feminine, not odd) for s, odd in chain), many, one, rest),
        )


def _gender(complements: int, distractors: int) -> Iterator[Twins]:
    chains = _chains(complements, distractors)
    for chain, plural, stem in product(chains, (False, True), ("cansad", "enferm")):
        verb = _verb("estar", plural=plural)
        he, she = _inflect(stem, False, plural), _inflect(stem, True, plural)
        yield (
            pair(f"{_subject((s, odd, plural) for s, odd in chain)} {verb}", he, she),
            pair(f"{_subject((s, not odd, plural) for s, odd in chain)} {verb}", she, he),
        )


def _person(between: Iterable[str], predicates: Iterable[str]) -> Iterator[Twins]:
    for other, middle, predicate in product(("tú", "él", "ella"), between, predicates):
        lemma, _, rest = predicate.partition(" ")
        mine, theirs = _verb(lemma, 1), _verb(lemma, _SUBJECTS[other])
        yield (
            pair(f"yo {middle}", mine, theirs, rest),
            pair(f"{other} {middle}", theirs, mine, rest),
        )


def _person_distractor() -> Iterator[Twins]:
    """El sujeto de la relativa distrae. Aquí la forma buena es siempre la tercera persona."""
    things = ("el libro", "la carta", "la revista", "la llave", "la camisa")
    places = ("sobre la mesa", "bajo la cama")
    for thing, lemma, place in product(things, ("buscar", "guardar"), places):
        yield (
            pair(f"{thing} que yo {_verb(lemma, 1)}", "está", "estoy", place),
            pair(f"{thing} que tú {_verb(lemma, 2)}", "está", "estás", place),
        )


def _determiner() -> Iterator[Twins]:
    """El sustantivo, que es quien manda, llega después del determinante."""
    starts = ("yo busco", "ella guarda")
    masculine = ("libro", "diario", "sombrero", "abrigo")
    feminine = ("carta", "llave", "maleta", "camisa")
    for start, (a, b) in product(starts, zip(masculine, feminine, strict=True)):
        yield pair(start, "este", "esta", a), pair(start, "esta", "este", b)
    for start, thing in product(starts, masculine + feminine):
        yield pair(start, "mi", "mis", thing), pair(start, "mis", "mi", f"{thing}s")


def _late_clue() -> Iterator[Twins]:
    """El hueco es el propio sujeto, y su género solo se ve en el adjetivo."""
    for owner, noun, stem in product(("mi", "tu"), _HEADS, ("cansad", "enferm")):
        he = f"{noun}o"
        she = f"{noun}a"
        yield (
            pair(owner, he, she, f"no está muy {stem}o"),
            pair(owner, she, he, f"no está muy {stem}a"),
        )


def minimal_pairs() -> dict[str, list[Pair]]:
    """Los pares de cada plantilla, siempre los mismos.

    «número 3/2» quiere decir tres complementos con «de», de los que los dos últimos son
    distractores. Salvo en «persona, con distractor», cada par va seguido de su gemelo, en el
    que la forma buena y la mala se intercambian: sin mirar el contexto se acierta la mitad.
    """
    templates = {
        f"{name} {complements}/{distractors}": build(complements, distractors)
        for name, build in (("número", _number), ("género", _gender))
        for complements in range(MAX_COMPLEMENTS + 1)
        for distractors in range(complements + 1)
    }
    verbs = ("comprar", "buscar", "leer", "ver", "vender")
    templates |= {
        "persona, contigua": _person([""], _ACTIONS),
        "persona, a distancia": _person(["no lo", "no la", "no los"], verbs),
        "persona, con distractor": _person_distractor(),
        "determinante": _determiner(),
        "pista lejana": _late_clue(),
    }
    rng = random.Random(0)
    pairs = {}
    for name, twins in templates.items():
        chosen = sorted(twins, key=lambda _: rng.random())[:PER_TEMPLATE]
        pairs[name] = [each for both in chosen for each in both]
    return pairs
