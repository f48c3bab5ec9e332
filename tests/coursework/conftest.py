"""Califica una tarea en este mismo proceso, sin núcleo de Jupyter y sin nbgrader."""

import contextlib
import functools
import io
import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

import matplotlib
import nbformat
import pytest

COURSEWORK = Path(__file__).parents[2] / "coursework"
SOLUTION = re.compile(r"^( *)### BEGIN SOLUTION$.*?### END SOLUTION$", re.M | re.S)
HIDDEN = re.compile(r"^ *### BEGIN HIDDEN TESTS$.*?### END HIDDEN TESTS$", re.M | re.S)


@dataclass
class Grade:
    points: float = 0  # los puntos automáticos obtenidos
    maximum: float = 0  # los puntos automáticos posibles
    lost: dict = field(default_factory=dict)  # grade_id de cada prueba fallida: su pista
    printed: dict = field(default_factory=dict)  # grade_id de cada celda: lo que imprimió
    namespace: dict = field(default_factory=dict)

    @property
    def output(self):
        return "".join(self.printed.values())


@functools.cache
def _cells(name):
    return nbformat.read(COURSEWORK / name / f"{name}.ipynb", 4).cells


def _source(cell, answer, blank):
    if isinstance(answer, str):
        return answer
    source = cell.source
    if answer is None:
        return SOLUTION.sub(r"\1raise NotImplementedError()", source) if blank else source
    for old, new in answer.items():
        assert source.count(old) == 1, f"{old!r} debe aparecer una vez en la solución"
        source = source.replace(old, new)
    return source


def _grade(name, answers=None, *, blank=False, hidden=True, experiments=None):
    """Ejecuta las celdas. Solo una prueba oculta puede fallar, y solo con AssertionError.

    Args:
        answers: por grade_id, el código de la celda o cambios {viejo: nuevo} a su solución.
        blank: deja sin responder las demás celdas.
        hidden: con False quita las pruebas ocultas, como en la copia que se reparte.
        experiments: si se ejecutan las celdas «experimento…»; por omisión, si no hay `answers`.
    """
    matplotlib.use("Agg")
    answers = dict(answers or {})
    experiments = not answers if experiments is None else experiments
    grade = Grade(namespace={"__name__": "__main__"})
    for cell in _cells(name):
        meta = cell.metadata.get("nbgrader", {})
        key = meta.get("grade_id", cell.id)
        if cell.cell_type != "code" or (key.startswith("experimento") and not experiments):
            continue
        source = _source(cell, answers.pop(key, None), blank)
        source = source if hidden else HIDDEN.sub("", source)
        graded = meta.get("grade") and not meta.get("solution")
        points = meta["points"] if graded else 0
        out, err = io.StringIO(), io.StringIO()
        try:
            with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
                exec(compile(source, key, "exec"), grade.namespace)
        except AssertionError as hint:
            if not graded:
                raise
            assert str(hint), f"{key} falla sin dar una pista"
            grade.lost[key] = str(hint)
        else:
            assert not (graded and err.getvalue()), f"nbgrader daría 0 a {key}: usa stderr"
            grade.points += points
        grade.maximum += points
        grade.printed[key] = out.getvalue()
    assert not answers, f"No existen las celdas {list(answers)}"
    return grade


@pytest.fixture(scope="session")
def grade():
    return _grade


@pytest.fixture(scope="session")
def solution():
    """Califica la solución de una tarea, una sola vez."""
    return functools.cache(_grade)


@pytest.fixture(scope="module")
def solved(request, solution):
    return solution(request.module.NAME)


@dataclass
class Mistake:
    """Un error típico, de los de `mistakes/TAREA.toml`."""

    assignment: str
    exercise: str
    change: dict  # {viejo: nuevo}, sobre la solución
    loses: list  # las pruebas del ejercicio que deja de pasar
    points: float  # lo que valen
    hint: str  # un trozo de la pista visible

    @property
    def lost(self):
        return {f"{self.exercise}-{test}" for test in self.loses}


MISTAKES = [
    Mistake(path.stem, exercise, **fields)
    for path in sorted(Path(__file__).with_name("mistakes").glob("*.toml"))
    for exercise, mistakes in tomllib.loads(path.read_text("utf-8")).items()
    for fields in mistakes
]


@pytest.fixture(params=MISTAKES, ids=lambda m: f"{m.assignment}-{m.exercise}")
def mistake(request):
    return request.param


@pytest.fixture(params=sorted(path.stem for path in COURSEWORK.glob("*/*.ipynb")))
def name(request):
    """Cada una de las tareas."""
    return request.param


@pytest.fixture
def mistakes(name):
    return [mistake for mistake in MISTAKES if mistake.assignment == name]
