"""Las etiquetas BIO, sus archivos y el lugar de cada palabra."""

import unicodedata

import numpy as np
import pytest

import birnn
from birnn.formats.bio import holds_bio, to_bio
from birnn.text.entities import entity_scores, locate_words, spans

CLEAN = '#\tO\nSan\tB-LUG\nJosé\tI-LUG\n\n"\tO\nLima\tB-LUG\n'
EXPECTED = [
    birnn.Tagged(["#", "San", "José"], ["O", "B-LUG", "I-LUG"]),
    birnn.Tagged(['"', "Lima"], ["O", "B-LUG"]),
]


def test_spans_and_scores_by_hand():
    true, predicted = ["B-A", "I-A", "B-A", "O", "B-B"], ["B-A", "I-A", "I-B", "O", "O"]
    assert spans(predicted) == [(0, 2, "A"), (2, 3, "B")]
    assert entity_scores([true], [predicted]) == pytest.approx((1 / 2, 1 / 3, 2 / 5))
    assert entity_scores([["O"]], [["O"]]) == (0, 0, 0)


@pytest.mark.parametrize("seed", range(20))
def test_the_scores_are_those_of_seqeval(seed):
    metrics, rng = pytest.importorskip("seqeval.metrics"), np.random.default_rng(seed)
    tags, lengths = ["O", "B-A", "I-A", "B-A-B", "I-A-B"], rng.integers(1, 7, 30)
    both = [[rng.choice(tags, n).tolist() for n in lengths] for _ in range(2)]
    expected = (metrics.precision_score, metrics.recall_score, metrics.f1_score)
    assert entity_scores(*both) == pytest.approx([score(*both) for score in expected])


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\t", "  ").replace("\n\n", " \n\t\n\n").rstrip(),
        "-DOCSTART- O\n\n" + unicodedata.normalize("NFD", CLEAN),
        CLEAN.replace('"', '""""'),
        to_bio(EXPECTED),
    ],
)
def test_a_bio_file_as_people_save_it(tmp_path, text):
    (tmp_path / "a.txt").write_bytes(text.encode())
    assert birnn.read_bio(tmp_path / "a.txt") == EXPECTED and holds_bio(tmp_path / "a.txt")


def test_a_stray_inside_tag_opens_an_entity_and_its_line_is_named(tmp_path, caplog):
    (tmp_path / "a.bio").write_text(CLEAN.replace("Lima\tB", "Lima\tI"), "utf-8")
    assert birnn.read_bio(tmp_path / "a.bio") == EXPECTED and "línea 6" in caplog.text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n\n", "vacío"),
        ("a\tO\nb\n", "línea 2 .* dos columnas"),
        ("a\tNOUN\tO\n", "línea 1 .* dos columnas"),
        ("a\tO\n\nb\tS-LUG\n", "línea 3 .*«S-LUG» no es"),
        ("a\tO\n" * 2001, "línea 1 .* pasa de 2000"),
    ],
    ids=range(5),
)
def test_a_bad_bio_file_names_its_line(tmp_path, text, message):
    (tmp_path / "a.bio").write_text(text, "utf-8")
    with pytest.raises(ValueError, match=message):
        birnn.read_bio(tmp_path / "a.bio")


def test_words_are_clean_and_their_places_are_those_of_the_typed_text():
    text = "\ufeffLa  ﬂor de Peru\u0301, en Bo\xadgotá 3,5"
    located = locate_words(text, compounds=True)
    assert [word for word, *_ in located] == [
        "La",
        "flor",
        "de",
        "Perú",
        ",",
        "en",
        "Bogotá",
        "3,5",
    ]
    typed = ["La", "ﬂor", "de", "Perú", ",", "en", "Bo\xadgotá", "3,5"]
    assert [text[a:b] for _, a, b in located] == typed
    assert [word for word, *_ in locate_words("3,5", compounds=False)] == ["3", ",", "5"]
