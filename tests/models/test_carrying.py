"""Ningún nombre ni número se pierde ni se inventa, escriba la red lo que escriba."""
# ruff: noqa: E501

import re
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import birnn
from birnn.models.carrying import Carrier


@pytest.fixture(scope="module")
def bundled():
    return birnn.load("traductor")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("El pedido 48213 llegará el 15 de marzo.", "48213 will arrive on 15 March."),
        ("Me llamo Lucía Fernández y vivo en Zaragoza.", "Lucía Fernández and live in Zaragoza."),
        ("Rosa vive en España, pero Dolores trabaja en Londres.", "Rosa lives in Spain, but Dolores works in London."),
        ("La rosa es roja.", "the rose is red."),
        ("El hermano de Pilar es médico.", "Pilar's brother is a doctor."),
        ("María y Tomás son amigos.", "María and Tomás are friends."),
        ("Juan de la Cruz nació en 1542.", "Juan de la Cruz was born in 1542."),
        ("Lucía perdió su libro.", "Lucía lost her book."),
        ("Gracias, Sr. García.", ", Mr. García."),
        ("Quiero visitar Suecia y Nueva York.", "i want to visit Sweden and New York."),
        ("El tren sale a las 18:45.", "the train leaves at 18:45."),
        ("Este libro cuesta 12,50 €.", "this book costs 12,50 €."),
        ("El 35% de los estudiantes no vino.", "35% of the students didn't come."),
        ("¿DÓNDE ESTÁ EL BAÑO?", "where is the bathroom?"),
    ],
    ids=lambda text: text[:20],
)  # fmt: skip
def test_the_bundled_translator_by_hand(bundled, text, expected):
    assert bundled.translate(text).text.endswith(expected)


def test_more_names_than_stand_ins_all_come_through(bundled):
    names = ["Ana", "Luis", "Pepe", "Marta", "Sofía", "Iván", "Raúl", "Eva", "Nuria"]
    written = bundled.translate(f"Invité a {', '.join(names)}.").text
    assert sorted(re.findall(r"[A-Z]\w+", written)) == sorted(names)


def test_a_text_is_its_sentences_one_after_another(bundled):
    parts = ["Ximena tiene 4 gatos.", "¿Dónde están?"]
    whole, (first, second) = bundled.translate("\n".join(parts)), bundled.translate_all(parts)
    assert whole.text == f"{first.text} {second.text}"
    assert whole.alignment.shape == (len(whole.pieces), len(whole.read))
    assert not whole.alignment[: len(first.pieces), len(first.read) :].any()


def with_network(bundled, write):
    """El traductor incluido, con una red de mentira: `write` va de palabras a palabras."""

    def decode(sentences):
        found = []
        for sentence in sentences:
            read = bundled.source.encode(sentence)
            ids = bundled.target.encode(write(bundled.source.tokenize(sentence)))[1:]
            found.append(bundled._translation(read, ids, np.eye(len(ids), len(read), 1)))
        return found

    return Carrier(bundled.glossary, bundled.source, bundled.target, decode)


def test_a_forgotten_name_goes_where_the_attention_looked_at_it(bundled):
    carrier = with_network(bundled, lambda words: ["i", "saw", "today", "."])
    assert carrier.translate(["vi a Ximena hoy."])[0].text == "i saw Ximena today."


def test_a_stand_in_that_fails_gives_way_to_another(bundled):
    carrier = with_network(bundled, lambda words: ["ten" if "10" in words else words[-1]])
    assert carrier.translate(["son 10"])[0].text == "10"


@settings(max_examples=100, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from(
            [
                "tom",
                "mary",
                "boston",
                "10",
                "30",
                "30th",
                "2:30",
                "7",
                "1999",
                "%",
                "the",
                ",",
                ".",
            ]
        )
    )
)
def test_whatever_the_network_writes_each_number_appears_once(bundled, junk):
    carrier = with_network(bundled, lambda words: junk)
    (found,) = carrier.translate(["Pagué 4821 a Ximena y 4821 más a Ana Ruiz a las 18:45."])
    assert sorted(re.findall(r"[\d:]+", found.text)) == ["18:45", "4821", "4821"]
    assert "Ximena" in found.text and "Ana Ruiz" in found.text


@pytest.mark.parametrize("kind", [birnn.Translator, birnn.PieceTranslator])
def test_a_translator_of_other_languages_carries_too_after_saving(kind, tmp_path):
    verbs = {"sees": "voit", "calls": "appelle"}
    pairs = [
        (f"{a} {verb} {b} {n} times.", f"{a} {verbs[verb]} {b} {n} fois.")
        for a, b in product(["Bob", "Eve", "Max"], repeat=2)
        for verb, n in product(verbs, "23")
    ]
    sizes = {"embedding_dim": 32, "hidden_dim": 16, "dropout": 0}
    model = kind(pairs, **sizes, **({"decoder_dim": 32} if kind.width > 1 else {}))
    birnn.train_translator(model, pairs, epochs=60, learning_rate=0.02, progress=False)
    model.save(tmp_path / "m")
    found = birnn.load(tmp_path / "m").translate("Grace Hopper calls Alan 1,024 times.")
    assert found.text == "Grace Hopper appelle Alan 1,024 fois."


def test_pairs_without_names_or_numbers_still_lose_none():
    model = birnn.Translator([("El gato come.", "The cat eats."), ("Un gato.", "A cat.")])
    written = model.translate("El gato de Ximena come 12,5.").text
    assert "Ximena" in written and "12,5" in written
