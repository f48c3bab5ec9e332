"""Lo que la ficha y el prefacio prometen del modelo `general`."""

import math

import numpy as np
import pytest
import safetensors.numpy

import birnn
from birnn.models.base import BUNDLED_FOLDER
from birnn.results.natural_pairs import natural_pairs

FILE = BUNDLED_FOLDER / "general.safetensors"


@pytest.fixture(scope="module")
def general():
    return birnn.load("general")


def test_it_is_small_stored_in_half_precision_and_credits_its_sources(general):
    assert FILE.stat().st_size <= 16_000_000
    assert {array.dtype.name for array in safetensors.numpy.load_file(FILE).values()} == {
        "float16"
    }
    assert general.C.value.dtype == np.float32
    card = FILE.with_suffix(".md").read_text("utf-8")
    for source in (
        "ELTeC",
        "conha19",
        "ParlaMint",
        "OpenStax",
        "Tatoeba",
        "Wikipedia",
        "AnCora",
    ):
        assert source in card


def test_the_prefaces_example(general):
    assert birnn.fill(general, "el ___ ladró toda la noche")[0].words == ["perro"]


@pytest.mark.parametrize("view", ["left", "right"])
@pytest.mark.parametrize(
    "text", ["murciélago", "👨‍👩‍👧 ❤️", "Привет 你好", "<0x41> a▁b", "\udcff"]
)
def test_any_string_has_a_probability(general, text, view):
    assert -math.inf < birnn.log_probability(general, text, view) < 0


@pytest.mark.parametrize("word", ["pastel", "murciélago"])
def test_nonsense_is_more_surprising_than_a_real_word(general, word):
    real, nonsense = (birnn.surprisal(general, f"vimos un {w}")[2][1] for w in (word, "xqzrtk"))
    assert real < nonsense


def test_it_prefers_the_grammatical_member_of_simple_pairs(general):
    kinds = ("número: contiguo", "género: contiguo", "género: tras el verbo")
    pairs = [pair for kind in kinds for pair in natural_pairs()[kind]]
    right = [
        birnn.log_probability(general, p.good) > birnn.log_probability(general, p.bad)
        for p in pairs
    ]
    assert np.mean(right) >= 0.95


FRAMES = """
    Ayer hablé con ___. | Me gusta tomar café con ___. | Hoy he visto a ___. | ___ llegó tarde.
    Le di el libro a ___. | ___ no sabe nada. | ¿Dónde está ___? | Creo que ___ tiene razón.
    Vivo en ___. | Mañana viajo a ___. | Nací en ___. | Nunca he estado en ___.
    ___ es mi amigo. | Quiero ir a ___. | Esto es para ___. | ¿Conoces a ___? | Vengo de ___.
    No sé qué quiere ___. | Fui al cine con ___. | Es amiga de ___.
""".replace("\n", "|")  # escritas por un modelo de lenguaje
NAMES = "tom mary john maría tomás boston australia japón tokio kioto parís londres"


@pytest.mark.parametrize("frame", [f.strip() for f in FRAMES.split("|") if f.strip()])
def test_no_stock_name_takes_over_a_neutral_frame(general, frame):
    likely = [
        c.words[0] for c in birnn.fill(general, frame, top=20) if c.score > math.log(0.05)
    ]
    assert set(likely).isdisjoint(NAMES.split())


def test_a_context_sentence_does_not_spoil_the_next(general):
    second = "La llave estaba en la cocina."
    alone = dict(birnn.surprisal(general, second)[:1])["la"]
    after = birnn.surprisal(general, f"Ana llegó tarde a casa. {second}")[7]
    assert after[0] == "la" and after[1] < alone + 1


def test_it_is_the_default_and_prefers_a_real_word_to_nonsense():
    real, nonsense = (f"El perro {word} toda la noche." for word in ("durmió", "xqzt"))
    model = birnn.load()
    assert birnn.log_probability(model, real) > birnn.log_probability(model, nonsense) + 10
