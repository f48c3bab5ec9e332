"""`birnn course exam` y `birnn course questions`, hasta los archivos que escriben."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
import yaml
from bs4 import BeautifulSoup
from hatchling.builders.wheel import WheelBuilder

from birnn.cli import main
from birnn.course.exams import catalog, paper

ROOT = Path(__file__).parents[3]
QUIZZES = [
    question
    for path in sorted(ROOT.glob("book/cuestionarios/*.yml"))
    for question in yaml.load(path.read_text("utf-8"), yaml.BaseLoader)
]
KINDS = sum(map(len, catalog.KINDS.values()))
HOSTILE = """
- question: '=1+1 <script>alert(1)</script> & $a<b$ ]]>'
  options:
    - {right: '<b>sí</b>', why: '<img src=x>'}
    - {wrong: 'no', why: '0.50'}
"""


def run(*args):
    return main(["course", *map(str, args)])


def exam(folder, *args):
    assert run("exam", "-o", folder, *args) == 0
    return [
        next(folder.glob(f"{name}-*.html")).read_text("utf-8") for name in ("examen", "clave")
    ]


def test_the_secret_seed_is_only_on_the_key_and_repeats_the_exam(tmp_path, capsys):
    sheet, key = exam(tmp_path / "a")
    command = re.search(r"birnn course exam (--seed (\d+) .*?) -o", key)
    assert int(command[2]) > 2**64
    assert command[2] not in sheet + "".join(capsys.readouterr())
    assert "Respuesta" not in sheet and key.count("Respuesta:") == 21
    assert re.findall(r"\(capítulo (\d)\)", key) == list("1234567")
    assert exam(tmp_path / "b", *command[1].split()) == [sheet, key]
    assert exam(tmp_path / "c")[0] != sheet


def test_each_seed_is_another_paper_and_none_is_lost(tmp_path):
    for seed in range(12):
        assert run("exam", "--seed", seed, "-o", tmp_path) == 0
    assert len({path.read_bytes() for path in tmp_path.glob("examen-*.html")}) == 12


def test_an_edited_exam_is_kept(tmp_path, capsys):
    assert exam(tmp_path, "--seed", 1) == exam(tmp_path, "--seed", 1)
    (sheet,) = tmp_path.glob("examen-*")
    sheet.write_text("retocado", "utf-8")
    assert run("exam", "--seed", 1, "-o", tmp_path) == 1
    assert "ya existe" in capsys.readouterr().err and sheet.read_text("utf-8") == "retocado"


def test_a_midterm_spreads_its_problems_over_its_chapters(tmp_path):
    _, key = exam(tmp_path, "--chapters", "1 - 2, 5", "--problems", 6)
    assert re.findall(r"\(capítulo (\d)\)", key) == list("112255")
    assert len(set(re.findall(r"<h2>\d\. (.*?) <", key))) == 6


def test_the_last_chapters_need_no_number_of_problems(tmp_path, capsys):
    _, key = exam(tmp_path, "--chapters", "15-17")
    assert set(re.findall(r"\(capítulo (\d+)\)", key)) == {"15", "16", "17"}
    assert "Capítulos: 15, 16, 17." in capsys.readouterr().err


def test_what_is_left_unsaid_never_asks_for_more_than_there_is():
    ranges = [f"{a}-{b}" for a in catalog.KINDS for b in catalog.KINDS if a <= b]
    plans = [catalog.plan(text, None) for text in ranges]
    plans += [catalog.plan(None, count) for count in range(1, KINDS + 1)]
    for numbers, count in plans:
        assert 1 <= count <= sum(len(catalog.KINDS[number]) for number in numbers)
    assert catalog.plan(None, 20) == ([1, 2, 3, 4, 5, 6, 7], 20)


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--chapters", "3-1"], "1-3,5"),
        (["--chapters", "uno"], "1-3,5"),
        (["--chapters", ""], "1-3,5"),
        (["--chapters", "0-2"], "capítulo 0"),
        (["--chapters", "1", "--problems", 9], "3 tipos"),
    ],
)
def test_a_bad_choice_is_explained_and_writes_nothing(tmp_path, capsys, args, message):
    assert run("exam", "-o", tmp_path / "e", *args) == 1
    assert message in capsys.readouterr().err and not (tmp_path / "e").exists()


@pytest.mark.parametrize("seed", range(3))
def test_every_kind_is_typeset(seed):
    problems = catalog.draw_exam(seed, list(catalog.KINDS), KINDS)
    for page in paper.pages(problems, seed, "").values():
        for formula in re.findall(r"<math.*?</math>", page):
            ElementTree.fromstring(formula)
        text = BeautifulSoup(page, "html.parser").body.get_text()
        points = [int(n) for n in re.findall(r"\((\d)\spuntos\)", text)]
        assert {sum(points[i : i + 3]) for i in range(0, 3 * KINDS, 3)} == {10}
        assert not re.findall(r".{0,20}(?:[\\$*`|]\S|np\.|\bnan\b|e-\d).{0,20}", text)


def moodle(tmp_path, *args):
    assert run("questions", "--to", "moodle", "-o", tmp_path / "b.xml", "--seed", 1, *args) == 0
    return ElementTree.parse(tmp_path / "b.xml").findall("question[@type!='category']")


def canvas(tmp_path, *args):
    assert run("questions", "--to", "canvas", "-o", tmp_path / "b.zip", "--seed", 1, *args) == 0
    with ZipFile(tmp_path / "b.zip") as archive:
        manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
        files = manifest.findall(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file")
        roots = [ElementTree.fromstring(archive.read(file.get("href"))) for file in files]
    return [item for root in roots for item in root.findall("{*}assessment/{*}section/{*}item")]


def test_both_platforms_get_the_same_right_answers(tmp_path):
    questions, items = moodle(tmp_path), canvas(tmp_path)
    assert len({item.get("ident") for item in items}) == len(QUIZZES) + 3 * KINDS >= 70
    for question, quiz in zip(questions, QUIZZES, strict=False):
        fractions = [answer.get("fraction") for answer in question.findall("answer")]
        assert fractions == ["100" if "right" in o else "0" for o in quiz["options"]]
    for question, item in zip(questions, items, strict=True):
        text = question.findtext("questiontext/text")
        assert text == item.findtext("{*}presentation/{*}material/{*}mattext")
        assert "$" not in text
        (right,) = question.findall("answer[@fraction='100']")
        (rule,) = item.findall(".//{*}respcondition[{*}setvar='100']")
        shown = {e.get("linkrefid") for e in item.findall(".//{*}displayfeedback")}
        assert shown == {e.get("ident") for e in item.findall("{*}itemfeedback")}
        if question.get("type") == "multichoice":
            label = item.find(
                f".//{{*}}response_label[@ident='{rule.findtext('.//{*}varequal')}']"
            )
            assert label.findtext(".//{*}mattext") == right.findtext("text")
            continue
        value, margin = float(right.findtext("text")), float(right.findtext("tolerance"))
        low, high = (float(rule.findtext(f".//{{*}}{end}")) for end in ("vargte", "varlte"))
        assert (low, high) == pytest.approx((value - margin, value + margin), abs=2e-4)
        assert low <= round(value, 3) <= high
        assert right.findtext("text") in question.findtext("generalfeedback/text")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_teachers_markup_stays_text(tmp_path, encoding):
    (tmp_path / "mío.yaml").write_text(HOSTILE, encoding, newline="\r\n")
    for question in (
        moodle(tmp_path, "--source", tmp_path)[0],
        canvas(tmp_path, "--source", tmp_path)[0],
    ):
        page = BeautifulSoup("".join(question.itertext()), "html.parser")
        assert not page.find_all(["script", "b", "img"])
        assert r"=1+1 <script>alert(1)</script> & \(a<b\) ]]>" in page.get_text()


def test_the_bank_overwrites_nothing_and_names_a_bad_source(tmp_path, capsys):
    target = tmp_path / "tesis.xml"
    target.write_text("mi tesis", "utf-8")
    assert run("questions", "--to", "moodle", "-o", target) == 1
    assert target.read_text("utf-8") == "mi tesis"
    arguments = ["questions", "--to", "moodle", "-o", tmp_path / "b.xml", "--source", tmp_path]
    assert run(*arguments) == 1 and "No hay cuestionarios" in capsys.readouterr().err
    (tmp_path / "q.yml").write_text(HOSTILE, "cp1252")
    assert run(*arguments) == 1 and "q.yml no está en UTF-8" in capsys.readouterr().err


def test_the_wheel_carries_the_quizzes(tmp_path):
    for file in WheelBuilder(str(ROOT)).recurse_included_files():
        if not file.path.endswith(".safetensors"):
            (tmp_path / file.distribution_path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file.path, tmp_path / file.distribution_path)
    command = [
        sys.executable,
        "-m",
        "birnn",
        "course",
        "questions",
        "--to",
        "moodle",
        "-o",
        "b.xml",
    ]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    choices = ElementTree.parse(tmp_path / "b.xml").findall("question[@type='multichoice']")
    assert len(choices) == len(QUIZZES)
