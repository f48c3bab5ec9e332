import unicodedata

import pytest

import birnn
from birnn.formats.bio import holds_bio, retag_bio

CLEAN = '#\tO\nSan\tB-LUG\nJosé\tI-LUG\n\n"\tO\nLima\tB-LUG\n'
EXPECTED = [
    birnn.Tagged(["#", "San", "José"], ["O", "B-LUG", "I-LUG"]),
    birnn.Tagged(['"', "Lima"], ["O", "B-LUG"]),
]
SAVED = {
    "plain": CLEAN,
    "spaces": CLEAN.replace("\t", "  ").replace("\n\n", " \n\t\n\n").rstrip(),
    "nfd": unicodedata.normalize("NFD", CLEAN),
    "conll-2002": CLEAN.replace("\t", " NC "),
    "conll-2003": "-DOCSTART- -X- -X- O\n\n" + CLEAN.replace("\t", " NNP I-NP "),
    "bioes": CLEAN.replace("I-", "E-").replace("Lima\tB", "Lima\tS"),
    "bilou": CLEAN.replace("I-", "L-").replace("Lima\tB", "Lima\tU"),
    "excel": "token\tetiqueta\n" + CLEAN.replace('"', '""""'),
    "numbered": '# id = 1\n1\t#\tO\n2\tSan\tB-LUG\n3\tJosé\tI-LUG\n\n1\t"\tO\n2\tLima\tB-LUG\n',
}


@pytest.fixture
def save(tmp_path):
    def write(text, name="esp.train"):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return write


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_a_bio_file_as_people_save_it(save, text):
    assert holds_bio(save(text))
    assert birnn.read_bio(save(text)) == EXPECTED
    assert birnn.read_bio(save("\ufeff" + text.replace("\n", "\r\n"))) == EXPECTED
    assert birnn.read_sentences(save(text)) == [["#", "san", "josé"], ['"', "lima"]]


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_retagging_changes_only_the_tags(save, text):
    def predict(sentences):
        assert sentences == [s.words for s in EXPECTED]
        return [["O", "I-X", "I-X"], ["O", "B-X"]]  # la primera I- no continúa nada

    assert retag_bio(save(text), predict) == text.replace("LUG", "X")


def test_words_without_tags_get_them(save):
    assert retag_bio(save("ﬁn\nLima\t_\n"), lambda _: [["O", "B-X"]]) == "ﬁn\tO\nLima\tB-X\n"


@pytest.mark.parametrize("text", ["Vimos un B-52\n", "texto\tid\nVen.\t1\n", "Ven.\nYa voy.\n"])
def test_other_text_is_not_taken_for_bio(save, text):
    assert not holds_bio(save(text, "a.tsv"))


def test_a_stray_inside_tag_opens_an_entity_and_its_line_is_named(save, caplog):
    assert birnn.read_bio(save(CLEAN.replace("Lima\tB", "Lima\tI"))) == EXPECTED
    assert "línea 6" in caplog.text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n\n", "vacío"),
        ("a\tO\nb\n", "línea 2 .* dos columnas"),
        ("a O\nb O\nSan José B-LUG\n", "línea 3 .* 3 columnas"),
        ("a\tO\n\nb\t0\n", "línea 3 .*«0» no es"),
        ("a\tO\n" * 2001, "línea 1 .* límite es 2000"),
    ],
    ids=range(5),
)
def test_a_bad_bio_file_names_its_line(save, text, message):
    with pytest.raises(ValueError, match=message):
        birnn.read_bio(save(text))
