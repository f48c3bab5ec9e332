"""El modelo en JavaScript frente al paquete. Nada depende de cuáles sean los pesos."""

import json
import math
import random
import re
import runpy
import unicodedata
from pathlib import Path

import numpy as np
import pytest

import birnn
from birnn.text import tokenizer
from birnn.text.marking import mark

BOOK = Path(__file__).parents[2] / "book"
PACKAGE = runpy.run_path(str(BOOK / "_ext/laboratory_examples.py"))
TOLERANCE = 0.002  # los pesos son los mismos: solo cambia el orden de las sumas
TYPED = [
    "¿Vino la Sra. Peña de EE. UU.? ¡Sí, el 2.º día, a las 10:30 a. m., con 12,50 €!",
    "--Hola —dijo «él»... y “adiós”… _muy_ teórico-práctico, d'Artagnan.",
    unicodedata.normalize("NFD", "El NIÑO comió más pingüinos."),
    "ca\u00adsa\u00a0gran\u200bde\ufeff\ty\x85más\x1f \ufb02or ＡＢＣ ven\xad\ntana.",
    "<EOS> <unk> <0x41> ▁ a▁b constructor __proto__ toString",
    "👩‍🔬 🇲🇽🇪🇸 1️⃣ 👍🏽 ½ x² İ ΟΔΟΣ a̱ 漢字 привет",
    "otorrinolaringólogo desoxirribonucleicamente " + "ja" * 51,
    "no",
    "Ana llegó tarde a casa. La llave estaba en la cocina. ¿Y el gato?",
    "el sr. paz llegó. no había nadie",
]
# Oraciones escritas por un modelo de lenguaje, con lo que suele confundir a quien las separa.
TRICKY = """
Ana llegó tarde. | La Sra. Peña vive en EE. UU. | Vino J. R. Jiménez. | Lo firmó Juan M. Ruiz.
Costó 3.50 pesos. | Nació en 1990. | 3 niños jugaban. | Compró peras, uvas, etc. | Esperó...
Esperó… y nadie vino. | Esperó… | ¿Vienes? | ¡Claro que sí! | ¡¿Qué?! | ¿Yo?, dijo. | Sí. | No.
—¿Qué gigantes? —dijo Sancho. | —Ya voy. —contestó. | --Ya voy--dijo él. | -Hola -dijo-.
Dijo: «Vete. Ya». | Dijo: «Vete.» | Gritó "¡fuera!" | "No sé", dijo. | "Ya voy." | “Ya voy”.
“¿Quién? Nadie.” | Dijo 'hola'. | O'Neill vino. | (Era tarde. Llovía.) | Vino (¡por fin!) ayer.
Dijo que no. | Fue al mar. | Toma vitamina C. | Reinó Felipe V. | Son las 5 p. m. | Él lo sabe.
Vive en el 3.º B. | Mira www.ejemplo.org. | Escribe a ana.paz@example.org. | El ___ come.
___ llegó. | Vi el ___ | Qué bien 😀 | Es de 1990.[3] | Véase la fig. 3, pág. 12. | 1. Leer.
Trabaja en Acme S.A. | «¿Vienes?», preguntó. | «¡Ay!» gritó ella. | Vino el Excmo. Sr. Paz.
Llama al tfno. Rojo. | Bueno.. ya. | ¿ Qué tal ? | Hola . | Llegó.Después salió.
"""
FRAGMENTS = [
    *"aeEnpcdmzñÁüİıſΣ漢ك٣²½ºª°0129 \t\n\r\x1c\x85\xa0\u2003\u3000\u2028",
    *".,:;-_'’\"«»¿?¡!()[<>…—–#*$▁",
    *"\xad\u200b\u200c\u200d\u200e\u202e\ufeff\ufe0f\u20e3\u0301\u0331\u093e\x01\x7f\ufffc",
    *"\u2010\u2011ĳŉǅǲﬁﬃﬅﬆＡ１｡ｶﾞ￦©™ℹ❤👩🔬🏽🇲🇽\U000e0067",
    *[" "] * 12,
    *["...", "--", "__", "___", "<unk>", "EE. UU.", "a. C.", "p. ej.", "1.er", "n.º", "3,5"],
    *["\x1b[31m", "casa", "come_algo", "Sr.", "etc.", " _sí_ ", "👩‍🔬", "#️⃣"],
]


@pytest.fixture(scope="module")
def model():
    return birnn.load("general")


@pytest.fixture(scope="module")
def page(each_browser, site):
    page = each_browser.new_page()
    page.set_default_timeout(300_000)
    page.goto(site + "book/laboratorio.html")
    for name in ("texto", "oraciones", "piezas"):
        page.add_script_tag(url=f"{site}_static/laboratorio/{name}.js")
    page.wait_for_function("laboratory.state === 'ready'")
    page.wait_for_selector("#lab-generate li")
    yield page
    page.close()


def call(page, function, argument):
    """En JSON, que pasa mucho más deprisa que los objetos de Playwright."""
    script = f"async text => JSON.stringify(await ({function})(JSON.parse(text)))"
    return json.loads(page.evaluate(script, json.dumps(argument)))


def ask(page, verb, **question):
    return call(page, "pair => laboratory.ask(...pair)", [verb, question])


def assert_same(found, expected):
    """Lo mismo, salvo el redondeo, que en una lista puede permutar un empate."""
    if isinstance(expected, dict):
        assert found.keys() == expected.keys()
        for key in expected:
            assert_same(found[key], expected[key])
    elif isinstance(expected, float):
        assert found == pytest.approx(expected, abs=TOLERANCE)
    elif isinstance(expected, list) and expected and isinstance(expected[0], list):
        assert [v for _, v in found] == pytest.approx([v for _, v in expected], abs=TOLERANCE)
        for item, value in found:
            own = next((v for other, v in expected if other == item), expected[-1][1])
            assert value == pytest.approx(own, abs=TOLERANCE), (found, expected)
        assert {str(item) for item, _ in expected[:-1]} <= {str(item) for item, _ in found}
    elif isinstance(expected, list):
        for pair in zip(found, expected, strict=True):
            assert_same(*pair)
    else:
        assert found == expected


def odd_texts():
    rng = random.Random(0)
    abbreviations = [f"{word}. {word}... x" for word in tokenizer._ABBREVIATIONS.split("|")]
    mixed = ["".join(rng.choices(FRAGMENTS, k=rng.randint(0, 14))) for _ in range(5000)]
    return TYPED + abbreviations + mixed


def test_texts_are_split_and_joined_as_in_the_package(page, model):
    texts = odd_texts()
    found = call(page, "texts => texts.map(tokenize).map(w => [w, detokenize(w)])", texts)
    for text, (words, joined) in zip(texts, found, strict=True):
        assert words == model.vocabulary.tokenize(text), ascii(text)
        assert joined == model.vocabulary.join(words), ascii(text)


def test_texts_are_cut_into_the_sentences_of_the_package(page, model):
    sentences = re.split(r" \| |\n", TRICKY.strip())
    texts = [f"{first} {second}" for first in sentences for second in sentences]
    texts += [text.lower() for text in texts]
    known = runpy.run_path(str(BOOK / "_ext/abbreviations.py"))["abbreviations"]
    cut = "([texts, known]) => texts.map((text) => markSentences(text, new Set(known)))"
    found = call(page, cut, [texts, known(model.vocabulary.words)])
    for text, marked in zip(texts, found, strict=True):
        assert marked == mark(model.vocabulary, text).sentences, text
    assert {len(marked) for marked in found} >= {1, 2, 3}


def test_words_are_spelled_as_in_the_package(page, model):
    vocabulary = model.vocabulary
    real = [word for sentence in birnn.load_corpus("elotl").test for word in sentence]
    words = sorted({*real, *(w for text in odd_texts() for w in vocabulary.tokenize(text))})
    header = {"tokens": vocabulary.tokens, "merges": vocabulary.tokenizer.merges, "words": []}
    spell = "([header, words]) => (v => words.map(w => v.spell(w)))(new Vocabulary(header))"
    found = dict(zip(words, call(page, spell, [header, words]), strict=True))
    assert found == {word: vocabulary.spell(word) for word in words}
    assert sum(len(ids) > 2 for ids in found.values()) > 1000


def test_each_word_has_the_log_probability_of_the_package(page, model):
    real = [birnn.detokenize(s) for s in birnn.load_corpus("elotl").test if len(s) <= 20]
    for text in TYPED + real[:12]:
        rows = ask(page, "sentence", text=text)
        for view in ("left", "right", "both"):
            pairs = [
                p for p in birnn.surprisal(model, text, view) if p[0] not in PACKAGE["MARKS"]
            ]
            words, expected = zip(*pairs, strict=True)
            assert [row["word"] for row in rows] == list(words)
            found = [math.nan if row[view] is None else -row[view] for row in rows]
            np.testing.assert_allclose(found, expected, rtol=0, atol=TOLERANCE, err_msg=text)


@pytest.mark.parametrize(
    "text",
    [
        "Me gusta el ___",
        "¿Dónde está el ___",
        "___",
        "¡___ ornitorrinco 🦆 tan raro",
        "Ayer _ tarde...",
        "El ___ come ___",
        "___ ___ croquetas ___.",
        "¿Hay pan? ___ compré ayer. Vamos",
        "Vi el ___. ___ bonito.",
    ],
)
def test_gaps_are_filled_as_in_the_package(page, model, text):
    covered = PACKAGE["places"](model.vocabulary.tokenize(text))[0]
    found = ask(page, "gaps", text=text, covered=covered)
    assert_same(found, PACKAGE["gaps"](model, text, covered))
    assert_same(ask(page, "sentence", text=text), PACKAGE["sentence"](model, text))


@pytest.mark.parametrize(
    ("prompt", "temperature"), [("", 0), ("—¿Por qué", 0.7), ("Vi 🦆. Era", 1.2)]
)
def test_the_same_random_numbers_write_the_same_sentence(page, model, prompt, temperature):
    draws = [np.random.default_rng(seed).random(1300).tolist() for seed in range(5)]
    rows = ask(page, "generate", text=prompt, temperature=temperature, draws=draws)
    start = model.vocabulary.join(model.vocabulary.tokenize(prompt))
    same = [
        start + row["continuation"]
        == birnn.generate(model, prompt, temperature=temperature, max_length=40, seed=seed)
        for seed, row in enumerate(rows)
    ]
    assert sum(same) >= 3  # un número puede caer, por redondeo, en la pieza de al lado


@pytest.mark.filterwarnings("ignore:.*no tiene un embedding propio")
@pytest.mark.parametrize("text", [" Lunes ", "ornitorrinco", "ción", "🦆", ","])
def test_neighbours_are_those_of_the_package(page, model, text):
    found = ask(page, "neighbors", text=text) | {"suggestions": []}
    assert_same(found, PACKAGE["neighbors"](model, text))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("perrro", "perro"),
        ("dificil", "difícil"),
        ("nino", "niño"),
        ("govierno", "gobierno"),
        ("ciudda", "ciudad"),
        ("tambien", "también"),
        ("también", None),
        ("zzqqxxkk", None),
        ("🦆", None),
    ],
)
def test_words_written_almost_alike_are_offered(page, typed, meant):
    suggestions = ask(page, "neighbors", text=typed)["suggestions"]
    assert meant in suggestions if meant else suggestions == []


def test_the_prepared_answers_are_those_of_the_running_model(page):
    prepared = call(page, "() => BIRNN_EXAMPLES", None)
    assert {json.loads(key)[0] for key in prepared} == {"sentence", "gaps", "neighbors"}
    for key, expected in prepared.items():
        verb, question = json.loads(key)
        assert_same(ask(page, verb, **question), expected)
