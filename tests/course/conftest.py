"""Una tarea diminuta, «mini», y lo necesario para entregarla y calificarla."""

import csv
import io
import json
import shlex
import zipfile
from contextlib import redirect_stdout
from pathlib import Path

import nbformat
import pytest

from birnn.cli import main
from birnn.course.grader.assignments import catalog
from birnn.course.grader.running import confinement, runner
from birnn.course.grader.running.execution import Outcome

CANNOT_CONFINE = bool(confinement.obstacle())
DOUBLE = "def double(x):\n    return 2 * x"
SQUARE = "def square(x):\n    return x * x"


def cell(kind, name, source, points=None, **flags):
    marks = {"grade": False, "solution": False, "locked": False, "task": False} | flags
    marks |= {"grade_id": name, "schema_version": 3} | ({"points": points} if points else {})
    return getattr(nbformat.v4, f"new_{kind}_cell")(source, metadata={"nbgrader": marks})


def answer(name, function, body):
    region = f"    ### BEGIN SOLUTION\n    return {body}  # SECRETO\n    ### END SOLUTION"
    return cell("code", name, f"def {function}(x):\n{region}", solution=True)


def hidden(name, points, code):
    source = f"# Prueba\n### BEGIN HIDDEN TESTS\n{code}  # SECRETO\n### END HIDDEN TESTS"
    return cell("code", name, source, points, grade=True, locked=True)


@pytest.fixture
def source(tmp_path, monkeypatch):
    """La fuente: 1 + 2 + 4 puntos automáticos y 3 escritos."""
    monkeypatch.chdir(tmp_path)
    written = (
        "=== BEGIN SOLUTION ===\nSECRETO ![](attachment:a.png)\n=== END SOLUTION ===\n"
        "=== BEGIN MARK SCHEME ===\nCriterio SECRETO\n=== END MARK SCHEME ==="
    )
    cells = [
        cell("markdown", "enunciado", "Calcula $2x$ y $x^2$.", locked=True),
        answer("doble", "double", "x + x"),
        hidden("doble-cero", 1, "assert double(0) == 0, 'Mira el cero.'"),
        hidden("doble-otro", 2, "assert double(4321) == 8642, 'No es el doble.'"),
        answer("cuadrado", "square", "x**2"),
        hidden("cuadrado-otro", 4, "assert square(-3) == 9, 'No es el cuadrado.'"),
        cell("markdown", "pregunta", "¿Por qué?", locked=True),
        cell("markdown", "porque", written, 3, grade=True, solution=True),
    ]
    cells[1].outputs = [nbformat.v4.new_output("stream", text="SECRETO")]
    cells[1].metadata.note = "SECRETO"
    cells[-1].attachments = {"a.png": {"image/png": "SECRETO="}}
    path = tmp_path / "coursework/mini/mini.ipynb"
    path.parent.mkdir(parents=True)
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"note": "SECRETO"}), path)
    return path


@pytest.fixture
def notebook(source):
    """La copia repartida con respuestas, buenas por omisión. `edit` cambia el resto."""
    handout = catalog.load("mini").handout

    def make(edit=lambda content: None, **answers):
        content = json.loads(handout)
        answers = {"doble": DOUBLE, "cuadrado": SQUARE, "porque": "Porque sí."} | answers
        for item in content["cells"]:
            if answers.get(item["id"]) is not None:
                item["source"] = answers[item["id"]]
        edit(content)
        return json.dumps(content).encode()

    return make


@pytest.fixture(scope="session")
def zipped():
    def make(files):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in files.items():
                archive.writestr(name, data)
        return buffer.getvalue()

    return make


@pytest.fixture
def in_process(monkeypatch):
    """Ejecuta aquí las celdas, sin el coste de otro proceso, y anota cada cuaderno."""
    calls = []

    def execute(sources, files, limits, stop):
        calls.append(sources)
        namespace, outcomes = {}, []
        for code in sources:
            try:
                with redirect_stdout(io.StringIO()) as printed:
                    exec(code, namespace)
                outcomes.append(Outcome(output=printed.getvalue()))
            except Exception as error:
                outcomes.append(Outcome(str(error) or "Sin responder."))
        return outcomes

    monkeypatch.setattr(runner, "execute", execute)
    return calls


class Teacher:
    def __init__(self, capsys, zipped):
        self.capsys, self.zipped = capsys, zipped

    def run(self, line, code=0):
        """Ejecuta `birnn course …` y devuelve lo que sale por stderr."""
        if line.startswith("grade ") and CANNOT_CONFINE:
            line += " --no-sandbox"
        result = main(["course", *shlex.split(line)])
        err = self.capsys.readouterr().err
        assert result == code, err
        return err

    def grade(self, files=None, options="--jobs 1"):
        """Califica `files`, o el último zip, y devuelve las filas por estudiante."""
        if files is not None:
            Path("entregas.zip").write_bytes(self.zipped(files))
        self.run(f"grade mini entregas.zip -o notas {options}")
        return self.gradebook

    @property
    def gradebook(self):
        return {row["estudiante"]: row for row in self.rows("calificaciones.csv")}

    def rows(self, name, folder="notas"):
        with Path(folder, name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def page(self, student):
        return Path("notas", self.gradebook[student]["comentarios"]).read_text("utf-8")

    def mark(self, points, comment="", delimiter=",", encoding="utf-8"):
        """Puntúa todas las respuestas y guarda la hoja, con una columna de más."""
        rows = self.rows("respuestas.csv")
        with Path("notas/respuestas.csv").open("w", encoding=encoding, newline="") as file:
            writer = csv.DictWriter(file, [*rows[0], "mía"], delimiter=delimiter)
            writer.writeheader()
            writer.writerows(
                r | {"puntos": points, "comentario": comment, "mía": "x"} for r in rows
            )


@pytest.fixture
def teacher(source, capsys, zipped):
    return Teacher(capsys, zipped)
