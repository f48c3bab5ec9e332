"""Lo que una diapositiva toma del libro: figuras, ecuaciones, tablas y preguntas."""

import base64
import json
import re
import struct
from dataclasses import dataclass
from difflib import get_close_matches
from html import unescape
from pathlib import Path
from typing import TypeVar

from birnn.course.exams import quizzes

T = TypeVar("T")
EQUATION = re.compile(r"\$\$(.*?)\$\$(?: *\(([\w-]+)\))?", re.S)
# El libro parte las fórmulas para que quepan en un teléfono, y las puntúa con su frase.
CONTINUATION = re.compile(r"\\\\\s*&\s*(?:\\q?quad|(?=[-+]))")
PUNCTUATION = re.compile(r"(?<!\\)(?<!\\right)[.,](?=\s*(?:\\\\|\\end\{aligned\}|$))")


@dataclass(frozen=True)
class Figure:
    png: bytes
    caption: str
    alt: str

    @property
    def tall(self) -> bool:
        """Bajo un título quedaría pequeña."""
        width, height = struct.unpack(">II", self.png[16:24])
        return height > 0.73 * width


class Chapter:
    """Un capítulo, tal como está guardado con sus salidas."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.figures: dict[str, Figure] = {}
        self.tables: list[str] = []
        prose = []
        printed = []
        for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]:
            if cell["cell_type"] == "markdown":
                prose.append("".join(cell["source"]))
            about = cell["metadata"].get("mystnb", {})
            for output in cell.get("outputs", []):
                data = {kind: "".join(value) for kind, value in output.get("data", {}).items()}
                printed.append("".join(output.get("text", data.get("text/plain", ""))))
                self.tables += re.findall(r"<table.*?</table>", data.get("text/html", ""), re.S)
                if "image/png" in data and "figure" in about:
                    png = base64.b64decode(data["image/png"])
                    figure = about["figure"]
                    caption = _without_roles(figure["caption"])
                    self.figures[figure["name"]] = Figure(png, caption, about["image"]["alt"])
                    printed += [caption, about["image"]["alt"]]
        self.title = re.findall(r"^# (.*)", prose[0], re.M)[0]
        self.text = "\n".join([*prose, *printed])
        self.equations = {
            label: PUNCTUATION.sub("", CONTINUATION.sub("", tex.strip()))
            for cell in prose
            for tex, label in EQUATION.findall(cell)
            if label
        }

    def table(self, words: str) -> str:
        texts = [unescape(re.sub(r"<[^>]+>", " ", table)) for table in self.tables]
        return _only("tablas", words, texts, self.tables)

    def question(self, words: str) -> quizzes.Question:
        questions = quizzes.load(self.path.parent / "cuestionarios" / f"{self.path.stem}.yml")
        return _only("preguntas", words, [question.text for question in questions], questions)


class Book:
    def __init__(self, folder: Path) -> None:
        paths = sorted(folder.glob("[0-9][0-9]-*.ipynb"))
        self.chapters = {path.stem: Chapter(path) for path in paths}

    def figure(self, label: str) -> Figure:
        return _labelled(label, [chapter.figures for chapter in self.chapters.values()])

    def equation(self, label: str) -> str:
        return _labelled(label, [chapter.equations for chapter in self.chapters.values()])


def _labelled(label: str, groups: list[dict[str, T]]) -> T:
    known = {name: value for group in groups for name, value in group.items()}
    if label not in known:
        hint = "".join(f" ¿Es «{name}»?" for name in get_close_matches(label, known, 1))
        raise ValueError(f"ningún capítulo tiene la etiqueta «{label}».{hint}")
    return known[label]


def _only(what: str, words: str, texts: list[str], items: list[T]) -> T:
    wanted = " ".join(words.split())
    found = [i for i, text in enumerate(texts) if wanted in " ".join(text.split())]
    if len(found) != 1:
        raise ValueError(f"el capítulo tiene {len(found)} {what} con «{words}», y no una.")
    return items[found[0]]


def _without_roles(text: str) -> str:
    """De una referencia de MyST queda solo su texto."""
    return re.sub(r"\{[a-z:]+\}`([^`<]*?)\s*(?:<[^`]*>)?`", r"\1", text).strip()
