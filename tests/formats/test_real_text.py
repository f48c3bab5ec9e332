"""El texto como lo tiene la gente da los tokens del texto limpio."""

import bz2
import io
import lzma
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import birnn
from birnn.formats.treebank import read_treebank, retag_treebank
from birnn.text.sentences import split_sentences

FAMILY = "👨\u200d👩\u200d👧"
properties = settings(derandomize=True, deadline=None, max_examples=150)


@pytest.fixture
def read(tmp_path):
    def read(content, name="texto.txt", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return [" ".join(tokens) for tokens in birnn.read_sentences(path, **options)]

    return read


@pytest.mark.parametrize(
    "text, tokens",
    [
        ("El ﬁn de la ﬂor, oﬀ.", "el fin de la flor , off ."),
        ("ven\xad \ntana, ven\xad\r\n  tana, ven\xad tana", "ventana , ventana , ventana"),
        ("aqu\u0131\u0301 ＨＯＬＡ físico\u2011químico", "aquí hola físico-químico"),
        ("2.º ½ m² y…", "2.º ½ m² y …"),
        ("leyó _El jardín_, __ya__ y _¿qué?_", "leyó el jardín , ya y ¿ qué ?"),
        ("leyó _El\njardín_", "leyó el jardín"),
        ("--Ya voy--dijo él---.", "— ya voy — dijo él — ."),
        ("\u200ehola\u200f \u2068Ana\u2069 \u202aya\u202c\u061c a\u200db", "hola ana ya ab"),
        (f"sí❤️{FAMILY}👍🏽🇲🇽🇪🇸1️⃣ya", f"sí ❤️ {FAMILY} 👍🏽 🇲🇽 🇪🇸 1️⃣ ya"),
    ],
)
def test_pasted_or_in_a_file_it_gives_the_clean_tokens(read, text, tokens):
    assert birnn.tokenize(text) == tokens.split()
    for format in ("lines", "prose"):
        assert " ".join(read(text, format=format)) == tokens


@pytest.mark.parametrize(
    "text", ["el _ come _.", "¿_ está mi _?", "_, dijo ___", "___el perro___", "«_» y (_)"]
)
def test_gaps_are_not_italics(text):
    assert "".join(birnn.tokenize(text)) == text.replace(" ", "")


def test_plain_spanish_does_not_load_the_cleaning_libraries():
    code = (
        "import sys, birnn; birnn.tokenize('—¿Qué ___ leyó «él»…?');"
        "sys.exit('ftfy' in sys.modules or 'regex' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@properties
@given(st.lists(st.sampled_from([*"-—,a", "ya"])))
def test_joined_dashes_are_never_spaced_apart(tokens):
    assert "- -" not in birnn.detokenize(tokens)


@properties
@given(st.text())
def test_any_text_gives_tokens_without_spaces(text):
    tokens = birnn.tokenize(text)
    assert " ".join(tokens).split() == tokens


@pytest.mark.parametrize(
    "first, second",
    [["a)", "b)"], ["1)", "2)"], ["(a)", "(b)"], ["(iii)", "(iv)"], "••", "▪▪"],
)
def test_sentences_are_cut_inside_and_after_a_list(first, second):
    items = [f"{first} Leer.", "Es fácil.", f"{second} Escribir.", "Llovía.", "Nadie vino."]
    for sentences in (["Hay dos pasos:", *items], items, items[2:]):
        assert split_sentences(" ".join(sentences)) == sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Esperó…", "Nadie vino."],
        ["Esperó…", "¿Vino alguien?"],
        ["Esperó… y nadie vino."],
        ["«Esperó… Nadie vino».", "Fin."],
        ["—Ya voy... —contestó la abuela."],
        ["—Ya voy… —contestó la abuela.", "—Bueno…", "—Ya."],
        ["—Ya voy. —contestó la abuela."],
        ["1. Leer bien.", "Es fácil.", "2. Escribir más.", "Llovía."],
        ["J. R. Jiménez vino.", "Sr. García, pase."],
    ],
)
def test_sentence_boundaries(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


@properties
@given(st.lists(st.sampled_from(["a) ", "(b) ", "• ", "1. ", "Voy", "ya", *". …—«»?"])))
def test_lists_and_ellipses_lose_no_token(pieces):
    text = "".join(pieces)
    assert sum(map(birnn.tokenize, split_sentences(text)), []) == birnn.tokenize(text)


def test_typed_dashes_part_speakers(read):
    expected = ["— ya voy — dijo él .", "— nadie vino ."]
    assert read("--Ya voy--dijo él.--Nadie vino.") == expected
    assert read("—Ya voy —dijo él. —Nadie vino.") == expected


def test_an_apostrophe_that_is_a_letter_opens_no_quotation(read):
    found = read("Ra 'ñu. Ma 'ba. Ha ma' ra. 'Ñu ra.", tokenizer=birnn.Tokenizer(letters="'"))
    assert found == ["ra 'ñu .", "ma 'ba .", "ha ma' ra .", "'ñu ra ."]


def test_prose_drops_unclosed_italics_and_reports_hyphens(read, caplog):
    assert read("_Uno.\n\nLa ven-\ntana ___", format="prose") == ["uno .", "la ven - tana ___"]
    assert "guion: 1." in caplog.text


@pytest.mark.parametrize(
    "mark",
    [
        "*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*Ver.04.29.93*END*",
        "*END THE SMALL PRINT! FOR PUBLIC DOMAIN EBOOKS*Ver.02/11/02*END*",
        "*SMALL PRINT! Ver.12.12.00 FOR COPYRIGHT PROTECTED ETEXTS*END*",
        "***START OF THE COPYRIGHTED PROJECT GUTENBERG EBOOK X***",
    ],
)
def test_old_gutenberg_headers(read, mark):
    book = (
        f"Header\n\n***START**THE SMALL PRINT!**START***\nTerms\n{mark}\n\n"
        "This etext was prepared by\na volunteer.\n\nThe Project Gutenberg Etext of X\n\n"
        "Érase una vez.\n\nEnd of this Project Gutenberg Etext of X\nLicense\n"
    )
    assert read(book, format="prose") == ["érase una vez ."]


@pytest.mark.parametrize("name", ["a.conllu", "a.conll"])
@pytest.mark.parametrize("sign", "\u2028\u2029\x85\x0c")
def test_a_conllu_comment_may_hold_other_line_breaks(read, tmp_path, name, sign):
    text = f"# text = Ven{sign}ya\n1\tVen\t_\tVERB" + "\t_" * 6 + "\n\n"
    assert read(text, name) == ["ven"]
    assert read_treebank(tmp_path / name)[0].tags == ["VERB"]
    assert retag_treebank(tmp_path / name, lambda _: [["X"]]) == text.replace("VERB", "X")


SRT = """1
00:00:01,000 --> 00:00:03,000
{\\an8}<i>Ayer vine con</i>

2
00:00:03,500 --> 00:00:05,000
Ana. Éramos
2

3
00:00:06,000 --> 00:00:07,000
—¿Y tú
—Yo no.
"""
VTT = """WEBVTT

NOTE una nota

uno
00:01.000 --> 00:03.000 align:start
<v Eva>Ayer&nbsp;vine con

NOTE otra

dos
00:03.500 --> 00:05.000
Ana. Éramos 2

00:06.000 --> 00:07.000
—¿Y tú
—Yo no.
"""


@pytest.mark.parametrize("format", [None, "lines"])
@pytest.mark.parametrize(
    "name, text", [("a.srt", SRT), ("b.SRT", SRT.replace("\n\n", "\r\n")), ("a.vtt", VTT)]
)
def test_subtitles_give_what_is_said(read, name, text, format):
    expected = ["ayer vine con ana .", "éramos 2", "— ¿ y tú", "— yo no ."]
    assert read("\ufeff" + text, name, format=format) == expected


def test_rolling_captions_are_read_once(read):
    cues = ["hola<00:00:01.200><c> a</c>", "hola a", "hola a\ntodos"]
    text = "".join(f"00:01.000 --> 00:02.000\n{cue}\n\n" for cue in cues)
    assert read("WEBVTT\n\n" + text, "a.vtt") == ["hola a todos"]


def test_a_table_is_read_through_a_column(read, tmp_path):
    table = 'id;texto;nota\n1;"Ven. Ya\nvoy";Sí\n2;;\n3;El ﬁn;No\n'
    assert read(table, "a.csv") == ["ven .", "ya", "voy", "el fin"]
    assert read(table, "a.csv", format="prose") == ["ven .", "ya voy", "el fin"]
    assert read(table, "a.txt", column="nota", format="tokens") == ["Sí", "No"]
    assert birnn.read_sentences(tmp_path, column="nota") == [["sí"], ["no"]]
    with pytest.raises(ValueError, match="«id», «frase».*--column"):
        read("id,frase\n1,hola\n", "a.csv")


@pytest.mark.parametrize(
    "name, content, cause",
    [
        ("a.html", "<p>Hola</p>", "HTML"),
        ("a.jsonl", '{"texto": "Hola"}', "JSONL"),
        ("a.ass", "[Script Info]", "subtítulos.*srt"),
        ("a.srt", "Hola", "no tiene subtítulos"),
        ("a.conll", "Ana B-PER", "CoNLL-U"),
        ("a.txt.bz2", bz2.compress(b"Hola", 1), "comprimido"),
        ("a.txt.xz", lzma.compress(b"Hola", preset=0), "comprimido"),
        ("a.txt", bz2.compress(b"Hola"), "comprimido"),
    ],
)
def test_other_formats_are_refused_by_name(read, name, content, cause):
    with pytest.raises(ValueError, match=f"{name}.*{cause}") as error:
        read(content, name)
    assert "--encoding" not in str(error.value)


def test_the_file_and_line_in_another_encoding_are_named(tmp_path):
    (tmp_path / "a.txt").write_bytes("El niño.\n".encode())
    (tmp_path / "b.txt").write_bytes("Año.\r\nSí.\r\n".encode() + "Niña.".encode("cp1252"))
    with pytest.raises(ValueError, match=r"b\.txt.*línea 3.*--encoding"):
        birnn.read_sentences(tmp_path)


def test_a_dash_is_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("Año".encode("cp1252"))))
    assert birnn.read_sentences("-", encoding="cp1252") == [["año"]]
