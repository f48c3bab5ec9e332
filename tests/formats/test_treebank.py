import io
import unicodedata

import conllu
import pytest
from hypothesis import given
from hypothesis import strategies as st

from birnn import Tagged, Tagger, read_treebank
from birnn.formats.treebank import retag_treebank, to_conllu
from birnn.text.cleaning import normalize

SAMPLE = """\
# newdoc
# un comentario sin signo igual
# text = Dámelo al salir.
1-3|Dámelo|_|_|_|_|_|_|_|_
1|Dá|dar|VERB|v|Mood=Imp|0|root|0:root|_
2|me|yo|PRON|_|_|1|iobj|1:iobj|_
3|lo|él|PRON|_|_|1|obj|1:obj|Nota=a=b
4-5|al|_|_|_|_|_|_|_|_
4|a|a|ADP|_|_|6|mark|_|_
5|el|el|DET|_|_|6|det|_|_
6|salir|salir|VERB|_|_|1|advcl|_|SpaceAfter=No
7|.|.|PUNCT|_|_|1|punct|_|_

# text = Tú, 10 000 #
1|Tú|tú|PRON|_|_|0|root|_|SpaceAfter=No
2|,|,|PUNCT|_|_|1|punct|_|_
2.1|das|dar|VERB|_|_|_|_|0:root|_
3|10 000|10 000|NUM|_|_|1|orphan|_|_
4|#|#|SYM|_|_|3|dep|_|_

""".replace("|", "\t")
EXPECTED = [
    Tagged(
        ["Dá", "me", "lo", "a", "el", "salir", "."],
        ["VERB", "PRON", "PRON", "ADP", "DET", "VERB", "PUNCT"],
        multiwords=((0, 3, "Dámelo"), (3, 5, "al")),
    ),
    Tagged(["Tú", ",", "10 000", "#"], ["PRON", "PUNCT", "NUM", "SYM"]),
]


@pytest.fixture
def save(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "a.conllu").write_bytes(text.encode(encoding))
        return tmp_path / "a.conllu"

    return write


@pytest.mark.parametrize(
    "text",
    [
        SAMPLE,
        "\ufeff" + SAMPLE.replace("\n", "\r\n"),
        SAMPLE.rstrip(),
        "\n\n" + SAMPLE.replace("\n\n", "\n\t\t\n\n"),
        unicodedata.normalize("NFD", SAMPLE),
        SAMPLE.replace("\t", "    "),
        SAMPLE.replace("\tPRON\t", "\tPRON \t").replace("\tme\t", "\t me\t"),
    ],
)
def test_words_are_read_and_retagged_however_the_file_was_saved(save, text):
    assert read_treebank(save(text)) == EXPECTED
    retagged = retag_treebank(
        save(text), lambda sentences: sentences
    )  # cada palabra, su propia etiqueta
    assert [s.tags for s in read_treebank(save(retagged))] == [s.words for s in EXPECTED]


def test_other_encodings_are_named_not_guessed(save):
    assert read_treebank(save(SAMPLE, "cp1252"), encoding="cp1252") == EXPECTED
    with pytest.raises(ValueError, match="--encoding"):
        read_treebank(save(SAMPLE, "cp1252"))


def test_retagging_changes_only_the_tags_of_words(save):
    blank = retag_treebank(save(SAMPLE), lambda sentences: [["_"] * len(s) for s in sentences])
    assert "2.1\tdas\tdar\tVERB\t" in blank
    assert "1\tDá\tdar\t_\tv\t" in blank
    assert retag_treebank(save(blank), lambda _: [s.tags for s in EXPECTED]) == SAMPLE


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# solo un comentario\n", "vacío"),
        ("El perro come.\n", "no es CoNLL-U"),
        (SAMPLE.replace("NUM", "_"), "línea 14: «10 000» no tiene etiqueta"),
        (SAMPLE.replace("4-5", "4-9"), "línea 1: el rango 4-9"),
        (SAMPLE.replace("\n\n", "\n"), "no es CoNLL-U"),
    ],
)
def test_bad_files_are_explained(save, text, message):
    with pytest.raises(ValueError, match=message):
        read_treebank(save(text))


def test_a_folder_is_refused(save):
    with pytest.raises(OSError, match="es una carpeta"):
        read_treebank(save(SAMPLE).parent)


def test_conllu_by_hand():
    sentence = Tagged(["¿", "De", "el", "?"], list("ABCD"), multiwords=[(1, 3, "Del")])
    assert to_conllu(sentence, " ¿Del? ", 7).replace("\t", "|").split("\n") == [
        "# sent_id = 7",
        "# text = ¿Del?",
        "1|¿|_|A|_|_|_|_|_|SpaceAfter=No",
        "2-3|Del|_|_|_|_|_|_|_|SpaceAfter=No",
        "2|De|_|B|_|_|_|_|_|_",
        "3|el|_|C|_|_|_|_|_|_",
        "4|?|_|D|_|_|_|_|_|_",
        "",
        "",
    ]


TAGGER = Tagger(EXPECTED, embedding_dim=2, hidden_dim=2)
PIECES = ["al", "Al", "n\u0303u", "3,5", "#", "_", "«", ".", " ", "\t", "\n", "\xa0", "\u200b"]


@given(st.lists(st.sampled_from(PIECES), max_size=8).map(lambda pieces: "".join(pieces) + "?"))
def test_written_conllu_spells_out_the_original_text(text):
    (sentence,) = conllu.parse_incr(io.StringIO(to_conllu(TAGGER.tag(text), text, 1)))
    written, covered = "", 0
    for row in sentence:
        if isinstance(row["id"], tuple):
            covered = row["id"][2]
        elif row["id"] <= covered:
            continue
        written += row["form"] + ("" if row["misc"] else " ")
    assert written.strip() == sentence.metadata["text"] == " ".join(normalize(text).split())


def test_retagging_cleans_nothing(save):
    text = SAMPLE.replace("salir", "ﬁesta").replace("\t#\t#", "\t\u200b\t#").rstrip()
    assert retag_treebank(save(text), lambda _: [s.tags for s in EXPECTED]) == text
    first, second = read_treebank(save(text))
    assert (first.words[5], second.words[3]) == ("fiesta", "\u200b")
