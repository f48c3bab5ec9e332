"""Cada solución y cada error típico, de `birnn course release` a `birnn course grade`.

Para lanzar pocos procesos, una entrega junta errores de ejercicios distintos, que se califican
por separado, y solo la solución ejecuta los experimentos.
"""

import csv
import json
from collections import defaultdict
from itertools import zip_longest
from pathlib import Path

from birnn.cli import main
from birnn.course.grader.assignments import catalog
from birnn.course.grader.marks import records
from birnn.course.grader.running import confinement

COURSEWORK = Path(__file__).parents[2] / "coursework"


def bundles(mistakes):
    by_exercise = defaultdict(list)
    for mistake in mistakes:
        by_exercise[mistake.exercise].append(mistake)
    return [list(filter(None, row)) for row in zip_longest(*by_exercise.values())]


def graded(name, source, students, folder, roles=("answer",)):
    """Reparte la tarea, la resuelve con los errores de cada estudiante y la califica."""
    options = ["--source", str(source), "-o"]
    assert main(["course", "release", name, "--no-check", *options, str(folder)]) == 0
    answers = {c.id: c.source for c in catalog.load(name, source).solved if c.role in roles}
    (folder / "entregas").mkdir()
    for number, mistakes in enumerate(students):
        content, own = json.loads((folder / f"{name}.ipynb").read_bytes()), dict(answers)
        for mistake in mistakes:
            for old, new in mistake.change.items():
                own[mistake.exercise] = own[mistake.exercise].replace(old, new)
        for cell in content["cells"]:
            cell["source"] = own.get(cell["id"], cell["source"])
        (folder / f"entregas/Estudiante {number}.ipynb").write_text(json.dumps(content))
    marks = folder / "notas"
    options += [str(marks), "--no-sandbox"] if confinement.obstacle() else [str(marks)]
    assert main(["course", "grade", name, str(folder / "entregas"), *options]) == 0
    with (marks / "calificaciones.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    return [(row, records.load(marks)[row["estudiante"]]) for row in rows]


def total(record):
    return sum(cell.points for cell in record.cells if cell.role == "test")


def test_solution_gets_every_point_and_is_reported_as_a_copy(name, tmp_path):
    # Quien repara un código dado escribe lo mismo que la solución: ahí solo delata lo escrito.
    roles = ("answer", "written") if name == "retropropagacion" else ("answer",)
    ((row, record),) = graded(name, COURSEWORK, [[]], tmp_path, roles)
    assert (float(row["puntos"]), row["estado"]) == (total(record), "ok")
    assert not [o for o in record.outcomes if o.error or "✗" in o.output]
    assert row["se_parece_a"] == "la solución"


def test_mistakes_lose_only_their_points_and_get_their_hints(name, mistakes, tmp_path):
    content = json.loads((COURSEWORK / name / f"{name}.ipynb").read_bytes())
    for cell in content["cells"]:
        if cell["metadata"].get("nbgrader", {}).get("grade_id", "").startswith("experimento"):
            cell["source"] = "pass"
    (tmp_path / "fuente" / name).mkdir(parents=True)
    (tmp_path / "fuente" / name / f"{name}.ipynb").write_text(json.dumps(content))
    students = bundles(mistakes)
    results = graded(name, tmp_path / "fuente", students, tmp_path)
    for own, (row, record) in zip(students, results, strict=True):
        outcomes = {c.id: o for c, o in zip(record.cells, record.outcomes, strict=True)}
        failed = {key for key, outcome in outcomes.items() if outcome.error}
        assert failed == set().union(*(mistake.lost for mistake in own))
        points = total(record) - sum(mistake.points for mistake in own)
        assert (float(row["puntos"]), row["estado"]) == (points, "ok")
        for mistake in own:
            assert mistake.hint in outcomes[f"{mistake.exercise}-comprobacion"].output
