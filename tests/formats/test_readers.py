import unicodedata
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import birnn
from birnn.formats import sources
from birnn.text.sentences import shorten, split_sentences

CLEAN = "La niña leyó «Platero». ¿Qué más leyó?\nDña. Inés vive en el n.º 5\n"
TOKENS = [
    ["la", "niña", "leyó", "«", "platero", "»", "."],
    ["¿", "qué", "más", "leyó", "?"],
    ["dña.", "inés", "vive", "en", "el", "n.º", "5"],
]
ROWS = [
    ("1", "Vino"),
    ("2-3", "del"),
    ("2", "de"),
    ("3", "el"),
    ("3.1", "elidido"),
    ("4", "cañón"),
]
TREEBANK = "# text = Vino del cañón\n" + "".join(
    f"{i}\t{w}" + "\t_" * 8 + "\n" for i, w in ROWS
)
SAVED = {
    "clean": lambda text: text,
    "bom": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "nfd": lambda text: unicodedata.normalize("NFD", text),
    "nbsp": lambda text: text.replace(" ", "\u00a0"),
    "soft_hyphen": lambda text: text.replace("ñ", "\u00adñ"),
    "tabs": lambda text: text.replace(" ", " \t"),
    "empty_lines": lambda text: f"\n \n{text}\n\t\n\n",
    "control_codes": lambda text: f"\u200e\x1b[32m{text}\x1b[0m",
    "dos_end": lambda text: text + "\x1a",
}
properties = settings(derandomize=True, deadline=None, max_examples=100)


@pytest.fixture
def read(tmp_path):
    def read(content, name="mi año.txt", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return birnn.read_sentences(path, **options)

    return read


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize(
    "format, text, expected",
    [
        ("lines", CLEAN, TOKENS),
        ("prose", CLEAN.replace("niña ", "niña\n").replace("?", "?\n"), TOKENS),
        ("tokens", "La niña <unk> .\nsí. ya\n", [["La", "niña", "<unk>", "."], ["sí.", "ya"]]),
        ("conllu", TREEBANK + "\n" + TREEBANK, [["vino", "del", "cañón"]] * 2),
    ],
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(read, saved, format, text, expected):
    assert read(SAVED[saved](text), format=format) == expected


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("text", [CLEAN, "sin acentos, pero «con comillas»"])
def test_another_encoding_is_read_only_when_named(read, encoding, text):
    assert read(text.encode(encoding), encoding=encoding) == read(text)
    with pytest.raises(ValueError, match="mi año.txt.*utf-8.*--encoding"):
        read(text.encode(encoding))


@pytest.mark.parametrize(
    "content, options, cause",
    [
        (b"%PDF-1.4\n1 0 obj", {"encoding": "latin-1"}, "PDF"),
        (b"{\\rtf1 hola}", {}, "RTF"),
        ("solo ascii".encode("utf-16-le"), {}, "bytes nulos.*--encoding"),
        (b"", {}, "vacío"),
        ("\ufeff \n\n", {}, "vacío"),
        ("hola", {"encoding": "klingon"}, "No existe la codificación"),
        ("hola", {"format": "pdf"}, "lines, prose"),
        ("una frase\n", {"format": "conllu"}, "línea 1"),
        (TREEBANK + TREEBANK, {"format": "conllu"}, "línea 14"),
        (TREEBANK + "\n1\tcorta\n", {"format": "conllu"}, "línea 9"),
    ],
)
def test_bad_input_names_its_cause(read, content, options, cause):
    with pytest.raises(ValueError, match=cause):
        read(content, **options)


def test_word_files_missing_paths_and_empty_folders(tmp_path):
    with zipfile.ZipFile(tmp_path / "tesis.docx", "w") as file:
        file.writestr("word/document.xml", "hola")
    with pytest.raises(ValueError, match="Word"):
        birnn.read_sentences(tmp_path / "tesis.docx")
    with pytest.raises(ValueError, match="ningún archivo"):
        birnn.read_sentences(tmp_path)
    for missing in (tmp_path / "falta.txt", ""):
        with pytest.raises(FileNotFoundError, match="No existe"):
            birnn.read_sentences(missing)


def test_a_corpus_past_the_limit_is_refused(tmp_path):
    for name in ("a.txt", "b.txt"):
        with (tmp_path / name).open("wb") as file:
            file.truncate(sources.MAX_BYTES // 2 + 1)
    with pytest.raises(ValueError, match="límite de 200 MB"):
        birnn.read_sentences(tmp_path)


def test_a_folder_is_read_in_order_and_names_what_it_skips(tmp_path, caplog):
    for name in ("b.TXT", "a/z.md", "c.pdf", ".oculto.txt", ".git/d.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(name[0])
    assert birnn.read_sentences(tmp_path) == [["a"], ["b"]]
    assert "1 (c.pdf)" in caplog.text
    (tmp_path / "árbol.conllu").write_text(TREEBANK, encoding="utf-8")
    assert birnn.read_sentences(tmp_path) == [["vino", "del", "cañón"]]
    assert birnn.read_sentences(tmp_path, format="lines") == [["a"], ["b"]]


def test_prose_leaves_out_gutenberg_and_lines_recommends_it(read, caplog):
    book = (
        "The Project Gutenberg EBook of X\n\n*** START OF THE PROJECT GUTENBERG EBOOK X,\n"
        "TOMO I ***\n\nProduced by a\nvolunteer.\n\nHabía una ven\u00ad\ntana\nrota\n\nFin\n\n"
        "End of Project Gutenberg's X\n\n*** END OF THE PROJECT GUTENBERG EBOOK X ***\n"
        "License\n"
    )
    expected = [["había", "una", "ventana", "rota"], ["fin"]]
    assert read(book, format="prose") == expected
    assert read(book * 2, format="prose") == expected * 2
    assert not caplog.text
    assert ["license"] in read(book)
    assert "prose" in caplog.text


@pytest.mark.parametrize(
    "sentences",
    [
        ["Vive en el 3.º B, en el n.º 5.", "Pagó 3,5 pesos."],
        ["El Dr. Paz fue a EE. UU. con Dña. Ana.", "Volvió."],
        ["—¿Qué gigantes? —dijo Sancho.", "—Aquellos."],
        ["¿Vienes?", "¡Claro!", "Ya voy."],
        ["Mira www.ejemplo.org ahora.", "Sirve."],
        ["Dijo que no.", "Fue al mar.", "Lo vi.", "Era él."],
    ],
)
def test_sentence_boundaries(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


@properties
@given(st.lists(st.sampled_from([*'.,?¿!«»"—() \n…º3Aañ😀', "Sra", "EE. UU.", "n.º", "no. "])))
def test_splitting_into_sentences_changes_no_token(pieces):
    text = "".join(pieces)
    tokens = [token for s in split_sentences(text) for token in birnn.tokenize(s)]
    assert tokens == birnn.tokenize(text)


@properties
@given(st.lists(st.sampled_from("ab,;."), min_size=1, max_size=60), st.integers(1, 12))
def test_shortening_loses_nothing(tokens, limit):
    pieces = list(shorten(tokens, limit))
    assert sum(pieces, []) == tokens
    assert all(1 <= len(piece) <= limit for piece in pieces)


def test_long_sentences_are_cut_at_a_pause_and_counted(read, caplog):
    sentences = read("a b c ; d , e f\ng h", max_length=6)
    assert sentences == [list("abc;"), list("d,ef"), list("gh")]
    assert "más de 6 tokens: 1." in caplog.text


def test_the_given_tokenizer_is_used(read):
    rules = birnn.Tokenizer(lowercase=False, compounds=False)
    assert read("Son 3,5", tokenizer=rules) == [["Son", "3", ",", "5"]]
