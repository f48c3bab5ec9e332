"""Qué es un nombre o un número, y qué se aprende de ellos en unos pares."""

import pytest

from birnn.text.literals.finding import find_literals
from birnn.text.literals.learning import guess_glossary, learn_glossary
from birnn.text.literals.words import NAME, NUMBER, Words

PAIRS = 3 * [
    ("Tom vive en España.", "Tom lives in Spain."),
    ("Vi a Tom en Nueva York.", "I saw Tom in New York."),
    ("Tom tiene 30 libros.", "Tom has 30 books."),
    ("Vi a Tomás.", "I saw Tom."),
    ("Vi la rosa de Tom.", "I saw Tom's rose."),
]
PAIRS += [("Cierra la puerta.", "Close the door."), ("Abre la caja.", "Open the box.")]


def found(glossary, sentence, known=()):
    return [literal.written for literal in find_literals(sentence, glossary, known)]


@pytest.mark.parametrize(
    "text",
    ["48213", "12,50 €", "$1,299.99", "7,5%", "35 %", "18:45", "15/03/2027", "IB-3456", "B12"]
    + ["2.º", "3er", "-5 °C", "+34 612 345 678", "10 000", "1990–1995", "2027-03-15", "#4"],
)
def test_a_number_keeps_its_signs(text):
    words = Words(f"Es ({text}), o es {text}.".replace("(-", "( -"))
    assert [word.text for word in words if word.kind == NUMBER] == [text, text]


@pytest.mark.parametrize("text", ["ana.p@correo.mx", "https://a.org/b?c=1", "@ana", "AT&T"])
def test_an_address_is_one_name(text):
    assert [w.text for w in Words(f"Mira {text}.") if w.kind == NAME] == [text]


def test_forms_are_learned_but_a_shared_name_is_no_translation():
    glossary = learn_glossary(PAIRS)
    assert glossary.names == {
        "España": "Spain",
        "Nueva York": "New York",
        "Tom": "Tom",
        "Tomás": "Tomás",
    }
    assert {(s.source, s.target) for s in glossary.stand_ins} >= {("tom", "tom"), ("30", "30")}


@pytest.mark.parametrize(
    ("sentence", "names"),
    [
        ("Rosa vive en España.", ["Rosa", "Spain"]),
        ("Vi a Rosa y a Juan de la Cruz.", ["Rosa", "Juan de la Cruz"]),
        ("Vi a Ana de España.", ["Ana", "Spain"]),
        ("Rompe la caja.", []),
        ("Vi Ximena's caja.", ["Ximena"]),
        ("Vi Nueva York.", ["New York"]),
        ("J. R. Jiménez tiene 3 libros.", ["J. R. Jiménez", "3"]),
        ("VI LA ROSA DE XIMENA", ["XIMENA"]),
        ("Vi La Rosa De Ximena", ["Ximena"]),
    ],
)
def test_names_by_hand(sentence, names):
    assert found(learn_glossary(PAIRS), sentence, {"vi", "la", "rosa", "de"}) == names


def test_a_language_that_capitalizes_its_nouns_keeps_translating_them():
    pairs = 3 * [
        ("Der Hund sieht Tom.", "the dog sees Tom."),
        ("Wo ist der Hund?", "where is it?"),
    ]
    assert found(learn_glossary(pairs), "Der Hund sieht Greta.") == ["Greta"]


def test_figures_that_the_pairs_translate_are_left_to_the_network():
    glossary = learn_glossary([("Son 3.", "They are three."), ("Hay 12.", "There are twelve.")])
    assert found(glossary, "Son 12.") == []


def test_without_capitals_the_counts_give_the_stand_ins():
    assert learn_glossary([("tom come", "tom eats")]) is None
    glossary = guess_glossary({"come": 9, "tom": 5, "10": 3}, {"come": 1, "tom": 5, "10": 3})
    assert [s.source for s in glossary.stand_ins] == ["tom", "10"]
    assert found(glossary, "Come con Ana 4 veces.") == ["Ana", "4"]
