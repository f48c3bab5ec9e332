"""Las fuentes de las diapositivas: una clase entera por capítulo, fiel al libro."""

import re
import sys
from itertools import groupby
from pathlib import Path

import pytest

BOOK = Path(__file__).parents[2] / "book"
sys.path.insert(0, str(BOOK / "_ext"))

from slide_deck import MEASURED, Deck  # noqa: E402
from slide_material import Book  # noqa: E402

CHAPTERS = sorted(path.stem for path in BOOK.glob("[0-9][0-9]-*.ipynb"))
GREEK = re.findall(
    r"\w+",
    "alpha beta gamma delta epsilon varepsilon zeta eta theta kappa lambda mu nu xi pi rho "
    "sigma tau phi chi psi omega ell odot",
)
SOURCE = """Portada

# Parte (90 min)

## Una <b>celda</b>

{{fig-celdas-vistas}}
{{eq-celdas-avance}}
. . .
Quedan [[48]] y $a<b$.

Notas: Para quien habla.
"""


@pytest.fixture(scope="module")
def book():
    return Book(BOOK)


@pytest.fixture(scope="module", params=CHAPTERS)
def lesson(request, book):
    path = BOOK / f"diapositivas/{request.param}.md"
    assert path.exists(), "Cada capítulo necesita su clase."
    return Deck(path, book), path.read_text("utf-8")


def test_a_class_fills_ninety_minutes_and_keeps_asking(lesson):
    deck, _ = lesson
    assert sum(minutes for _, minutes in deck.parts) == 90
    assert all(slide.notes.strip() for slide in deck.slides)
    runs = [(asks, len(list(run))) for asks, run in groupby(s.asks for s in deck.slides)]
    assert sum(length for asks, length in runs if asks) >= 8
    assert max(length for _, length in runs) <= 5


def words(text):
    """Las de la prosa: sin las fórmulas ni las tablas."""
    return re.findall(r"[^\W\d]+", re.sub(r"(?s:\$\$.*?\$\$)|\$.*?\$|(?m:^\|.*)", "", text))


def test_a_class_can_be_given_without_its_chapter(lesson):
    deck, _ = lesson
    shown = [len(words(" ".join(slide.steps))) for slide in deck.slides]
    assert 20 <= len(shown) <= 36 and sum(shown) >= 650
    bare = [slide.title for slide, count in zip(deck.slides, shown, strict=True) if count < 6]
    assert bare == [], "Una figura, una tabla o una ecuación necesita una frase."


def test_a_question_has_its_answer_after_a_pause(lesson):
    deck, _ = lesson
    for slide in deck.slides:
        if slide.asks:
            question, *answer = slide.steps
            assert words(question), slide.title
            assert words(" ".join(answer)) or "$" in " ".join(answer), slide.title


def symbols(tex):
    """Las letras latinas y griegas de una fórmula, salvo la exponencial y los índices."""
    tex = re.sub(r"\\(text\w*|mathrm|mathbb|operatorname|begin|end)\{.*?\}|\[\d+pt\]", "", tex)
    found = set(re.findall(r"\\[a-zA-Z]+|[a-zA-Z]", tex)) - set("eijklt")
    return {name for name in found if len(name) == 1 or name[1:].lower() in GREEK}


def unnamed(deck):
    """Los símbolos de una ecuación que la prosa no ha usado en esa diapositiva ni antes."""
    named = set()
    missing = []
    for slide in deck.slides:
        pieces = " ".join([slide.title, *slide.steps]).split("$$")
        for inline in re.findall(r"\$(.*?)\$", " ".join(pieces[::2])):
            named |= symbols(inline)
        new = symbols(" ".join(pieces[1::2])) - named
        missing += [f"{slide.title}: {name}" for name in sorted(new)]
        named |= new
    return missing


def test_a_symbol_is_named_where_it_first_appears(lesson):
    assert unnamed(lesson[0]) == []


def test_a_symbol_named_later_or_in_the_notes_is_noticed(tmp_path, book):
    source = "## A\n$$\\gamma = W x$$\nLa entrada, $x$.\nNotas: $W$\n## B\nUn peso, $\\gamma$."
    assert unnamed(deck(tmp_path, book, source)) == ["A: W", r"A: \gamma"]


def test_what_a_class_quotes_is_still_in_its_chapter(lesson):
    deck, source = lesson
    for figure in MEASURED.findall(source):
        assert re.search(rf"(?<![\d.]){re.escape(figure)}(?!\.?\d)", deck.chapter.text), figure
    homework = source.partition("Para casa:")[2]
    assert homework
    for title in re.findall("«(.*?)»", homework):
        assert re.search(rf"(#|exercise\}}) {re.escape(title)}$", deck.chapter.text, re.M), (
            title
        )
    for name in re.findall(r"tarea `(\w+)`", homework):
        assert (BOOK.parent / "coursework" / name).is_dir()


def deck(tmp_path, book, source, **how):
    (tmp_path / "02-mía.md").write_text(source, **{"encoding": "utf-8"} | how)
    return Deck(tmp_path / "02-mía.md", book)


def test_a_slide_takes_from_the_book_and_keeps_text_as_text(tmp_path, book):
    html = deck(tmp_path, book, SOURCE).html()
    assert r"\overrightarrow{h}_t &amp;= \tanh(\overrightarrow{a}_t)" in html
    assert book.figure("fig-celdas-vistas").png.startswith(b"\x89PNG")
    assert "Una &lt;b&gt;celda" in html and '<aside class="notes"><p>Para quien habla.' in html
    assert re.search(r'<div class="fragment"><p>Quedan 48 y .*a&lt;b', html)
    saved = SOURCE.replace("\n", " \n").replace("{{", "{{ ")
    assert deck(tmp_path, book, saved, encoding="utf-8-sig", newline="\r\n").html() == html


def test_an_equation_broken_for_a_phone_is_joined_and_loses_its_full_stop(book):
    chain = " ".join(book.equation("eq-vocabulario-cadena").split())
    assert r"\\" not in chain and chain.endswith(r"w_{t-1}) \end{aligned}")
    assert book.equation("eq-compuertas-bloques").count(r"\\") == 3


@pytest.mark.parametrize(
    ("new", "message"),
    [
        ("{{eq-celdas-avanse}}", "¿Es «eq-celdas-avance»"),
        ("{{fig-celdas-fuga}}", "una figura"),
        ("{{tabla: no existe}}", "0 tablas"),
        ("{{tabla: unidad 1}}", r"[2-9] tablas"),
        ("{{pregunta: no existe}}", "0 preguntas"),
        ("{{celdas}}", "no empieza por"),
        ("Mira {{eq-celdas-avance}}", "solo en su línea"),
        ("# Otra parte", "minutos"),
    ],
)
def test_a_mistake_fails_with_its_line(tmp_path, book, new, message):
    with pytest.raises(ValueError, match=f"02-mía.md, línea 8: .*{message}"):
        deck(tmp_path, book, SOURCE.replace("{{eq-celdas-avance}}", new))
