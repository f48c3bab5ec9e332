"""Lleva un grupo inventado de 40, del zip de Moodle o de Canvas a la nota final, y lo revisa.

El método y las cifras están en book/calificador.md.
"""

import argparse
import base64
import csv
import io
import json
import os
import re
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import Any

import openpyxl
from PIL import Image

from birnn.course.grader.assignments import catalog

SIZE, LIMIT = 40, 240  # las entregas, y los segundos que puede durar su calificación
COLAB = "from google.colab import drive\ndrive.mount('/content/drive')\n"
Cells = list[dict[str, Any]]


@dataclass
class Student:
    """Lo que entrega alguien, y lo que debe salir en su fila antes de puntuar nada a mano."""

    files: dict[str, bytes]
    points: float | None
    state: str = "ok"
    writes: bool = True  # ¿hay respuestas escritas que puntuar?
    late: bool = False
    before: str = ""  # lo que mandó antes: un cuaderno, por «correo», o un «texto»
    name: str = ""
    copies: bool = False


def zipped(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def build(task: catalog.Assignment, handout: bytes) -> dict[int, Student]:
    """Los accidentes ocurren dentro de la primera función, y solo deben costar sus pruebas."""
    first = next(i for i, cell in enumerate(task.solved) if cell.role == "answer")
    after = takewhile(lambda cell: cell.role != "answer", task.solved[first + 1 :])
    full = sum(cell.points for cell in task.solved if cell.role == "test")
    rest = full - sum(cell.points for cell in after if cell.role == "test")
    answer = task.solved[first].id
    file = f"{task.name}.ipynb"
    test = next(cell.id for cell in task.solved if cell.role == "test")
    given = next(cell for cell in task.solved if cell.role == "locked" and cell.code)
    written = [cell for cell in task.solved if cell.role == "written"]
    code = {
        cell.id: re.sub(r".*(BEGIN|END) SOLUTION.*", "", cell.source)
        for cell in task.solved
        if cell.role == "answer"
    }

    def solved(
        changes: dict[str, str] | None = None, edit: Callable[[Cells], object] = len
    ) -> dict[str, bytes]:
        content = json.loads(handout)
        own = code | {cell.id: "Mi respuesta." for cell in written} | (changes or {})
        for cell in content["cells"]:
            cell["source"] = own.get(cell["id"], cell["source"])
        edit(content["cells"])
        return {file: json.dumps(content).encode()}

    def body(text: str) -> dict[str, str]:
        return {answer: task.blank[first].source.replace("raise NotImplementedError()", text)}

    def add(kind: str, source: str) -> Callable[[Cells], object]:
        return lambda cells: cells.insert(1, {"cell_type": kind, "source": source})

    def place(cells: Cells) -> int:
        return [cell["id"] for cell in cells].index(test)

    photo = io.BytesIO()
    Image.effect_noise((300, 200), 64).save(photo, "PNG")
    pasted = (
        f"![image.png](data:image/png;base64,{base64.b64encode(photo.getvalue()).decode()})"
    )
    good = solved()[file]
    wrong = body("return 'mal'")
    altered = "celdas alteradas"
    unwritten = {cell.id: "" for cell in written}
    apart = "respuesta aparte"
    hoard = "for _ in iter(int, 1): globals().setdefault('r', []).append(b'x' * 10**7)"
    imports = {
        given.id: f"import operator\n{given.source}",
        answer: code[answer].replace("\n", "\n    operator.add\n", 1),
    }
    other = b'{"cells": [], "metadata": {"birnn": {"assignment": "otra"}}}'
    students = [
        Student(solved(edit=add("code", COLAB)), full),
        Student(solved({answer: COLAB + code[answer]}), full),
        Student(solved(imports), full, altered),
        Student(solved(body("import no_instalado")), rest, "por revisar"),
        Student(solved({written[0].id: pasted}), full),
        Student(solved(unwritten) | {"IMG_1.png": photo.getvalue()}, full, apart),
        Student(solved(unwritten, add("markdown", "Respondo aquí.")), full, apart),
        Student({"borrador.ipynb": solved(wrong)[file], file: good}, full, "varios cuadernos"),
        Student(solved(), full, before="correo"),
        Student(solved(), full, before="texto", late=True),
        Student(solved(wrong), rest, late=True),
        Student({task.name: good}, full),
        Student(solved({cell.id: cell.source for cell in written}), full, copies=True),
        Student(solved(body("while True: pass")), rest, "tiempo agotado"),
        Student(solved(body("import os; os.abort()")), rest, "núcleo muerto"),
        Student(solved(body(hoard)), rest, "memoria agotada"),
        Student(solved(body("return print('x' * 10**7)")), rest, "salida excesiva"),
        Student(solved(body("return input()")), rest, "usa input()"),
        Student(solved(wrong, lambda cells: cells.pop(place(cells))), rest, altered),
        Student(solved(wrong | {test: "1"}), rest, altered),
        Student(solved(edit=lambda cells: cells.append(cells[place(cells)])), full, altered),
        Student({file: good[:999]}, None, "archivo dañado"),
        Student({file: other}, None, "otra tarea"),
        Student({"tarea.pdf": b"%PDF-1.7"}, None, "sin cuaderno"),
        Student({"a.zip": zipped({file: bytes(101 * 10**6)})}, None, "demasiado grande"),
        Student({"a.zip": zipped({file: good, f"__MACOSX/._{file}": b"\0"})}, full),
        Student({file: handout}, 0, writes=False),
        Student(solved(), full, "nombre repetido", name="Estudiante 28"),
        Student(solved(wrong), rest, "nombre repetido", name="Estudiante 28"),
        Student(solved(), full, name="=Estudiante 30"),
        Student(solved(), full, name="<b>Estudiante 31"),
    ]
    students += [Student(solved(), full) for _ in range(len(students), SIZE)]
    group = dict(enumerate([*students, Student({}, None)], 1))  # el último no entrega
    for number, student in group.items():
        student.name = student.name or f"Estudiante {number:02}"
    return group


def named(platform: str, number: int, student: Student, file: str) -> str:
    """El nombre que le pone la plataforma a un archivo."""
    if platform == "moodle":
        kind = "onlinetext" if file == "text.html" else "file"
        return f"{student.name}_{500 + number}_assignsubmission_{kind}/{file}"
    name = re.sub(r"\W", "", student.name.lower()) + ("_LATE" if student.late else "")
    upload = (
        ""
        if file == "text.html"
        else f"{90000 + 10 * number + list(student.files).index(file)}_"
    )
    return f"{name}_{500 + number}_{upload}{file}"


def sheet(platform: str, task: str, group: dict[int, Student]) -> list[list[str]]:
    """La hoja que descarga el docente, que es también su lista. La tarea vale 10."""
    if platform == "canvas":
        rows = [[s.name, str(500 + n), "A", ""] for n, s in group.items()]
        return [
            ["Student", "ID", "Section", f"{task} (8)"],
            ["Points Possible", "", "", "10"],
            *rows,
        ]
    header = (
        "Identifier,Full name,Email address,Grade,Maximum grade,Status,"
        "Last modified (grade),Feedback comments"
    )
    return [header.split(",")] + [
        [f"Participant {500 + n}", s.name, f"e{n}@example.invalid", "", "10.00"]
        + ["Submitted for grading" + (" - 3 hours 5 mins late" if s.late else ""), "-", ""]
        for n, s in group.items()
    ]


def read(path: Path) -> list[list[str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def write(path: Path, rows: Iterable[list[str]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


def mark(notes: Path) -> None:
    """Lo único que se hace a mano: un punto a cada respuesta, y guardar como .xlsx."""
    book = openpyxl.Workbook()
    (header, *rows) = read(notes / "respuestas.csv")
    book.active.append(header)
    for row in rows:
        blank = row[5].startswith("En blanco")
        book.active.append(row if blank else [*row[:3], 1, "<b>Bien</b>", *row[5:]])
    book.save(notes / "respuestas.xlsx")


def compare(what: str, got: dict[int, Any], expected: dict[int, Any]) -> list[str]:
    return [
        f"{what} de {number}: se esperaba {expected.get(number)}, y hay {got.get(number)}."
        for number in sorted(got.keys() | expected.keys())
        if got.get(number) != expected.get(number)
    ]


def course(*args: object) -> None:
    subprocess.run([sys.executable, "-m", "birnn", "course", *map(str, args)], check=True)


def run(platform: str, task: catalog.Assignment, folder: Path, more: list[str]) -> list[str]:
    """Hace lo que haría el docente, y devuelve lo que no sale como debe."""
    group = build(task, catalog.release(task, folder).read_bytes())
    handed = folder / "entregas.zip"
    notes = folder / "notas"
    roster = folder / "hoja.csv"
    write(roster, sheet(platform, task.name, group))
    for number, student in group.items():
        if student.before == "correo":
            early = folder / f"{task.name}.ipynb"
            course("grade", task.name, early, "--student", student.name, "-o", notes, *more)
        elif student.before:
            handed.write_bytes(
                zipped({named(platform, number, student, "text.html"): b"Ya va"})
            )
            course("grade", task.name, handed, "-o", notes, *more)
    files = {named(platform, n, s, f): d for n, s in group.items() for f, d in s.files.items()}
    handed.write_bytes(zipped(files))
    start = os.times()
    course("grade", task.name, handed, "-o", notes)
    end = os.times()
    wall = end.elapsed - start.elapsed
    cpu = sum(end[2:4]) - sum(start[2:4])
    print(f"{platform}: {SIZE} entregas, {wall:.0f} s de reloj y {cpu:.0f} s de procesador.")
    failures = check_rows(group, notes)
    if wall > LIMIT:
        failures.append(f"Calificar tarda más de {LIMIT} s.")
    mark(notes)
    sending = ["--to", platform, "--sheet", roster, "--late-penalty", 10]
    course("export", notes, *sending, "-o", folder / "subir")
    book = folder / "curso.xlsx"
    course("gradebook", notes, "--roster", roster, "-o", book)
    return failures + check_grades(platform, task, group, folder)


def check_rows(group: dict[int, Student], notes: Path) -> list[str]:
    header, *table = read(notes / "calificaciones.csv")
    rows = [dict(zip(header, row, strict=True)) for row in table]
    got = {
        int(row["id"] or 0) - 500: (
            float(row["puntos"]) if row["puntos"] else None,
            row["estado"],
        )
        for row in rows
    }
    failures = compare(
        "La fila", got, {n: (s.points, s.state) for n, s in group.items() if s.files}
    )
    if len(rows) != len(got):
        failures.append("Hay filas repetidas.")
    for row in rows:
        page = (notes / row["comentarios"]).read_text("utf-8")
        student = group[int(row["id"]) - 500]
        if row["estudiante"][0] == "=" or "<b>Estudiante" in page or "HIDDEN TESTS" in page:
            failures.append(f"{student.name}: hay a la vista una fórmula, HTML o una prueba.")
        if student.copies and "la solución" not in row["se_parece_a"]:
            failures.append(f"{student.name}: no se señala su copia.")
    return failures


def check_grades(
    platform: str, task: catalog.Assignment, group: dict[int, Student], folder: Path
) -> list[str]:
    questions = sum(cell.role == "written" for cell in task.solved)
    maximum = sum(cell.points for cell in task.solved)
    grades = {}
    for number, student in group.items():
        if student.points is not None:
            points = student.points + (questions if student.writes else 0)
            if student.state == "por revisar":
                points += 1
            kept = 90 if student.late else 100
            grades[number] = round(points * kept / 100 * 10 / maximum, 2)
    rows = read(folder / f"subir/{task.name}-{platform}.csv")[1 + (platform == "canvas") :]
    sent = {int(r[platform == "canvas"][-3:]) - 500: float(r[3]) for r in rows if r[3]}
    failures = compare("La nota exportada", sent, grades)
    if platform == "moodle":
        with zipfile.ZipFile(folder / f"subir/{task.name}-comentarios.zip") as archive:
            pages = {int(n.split("_")[1]) - 500: archive.read(n) for n in archive.namelist()}
        own = {n: group[n].name[-13:].encode() in page for n, page in pages.items()}
        failures += compare("La página", own, dict.fromkeys(grades, True))
    totals = openpyxl.load_workbook(folder / "curso.xlsx", data_only=True)["Notas"]
    got = {n: (row[0], row[4]) for n, row in enumerate(totals.values) if n}
    final = {n: (s.name, grades.get(n, 0)) for n, s in group.items()}
    return failures + compare("La nota final", got, final)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assignment", nargs="?", default="vocabulario")
    parser.add_argument("--platform", choices=["moodle", "canvas"], help="por omisión, las dos")
    parser.add_argument("--source", type=Path, help="como en birnn course grade")
    parser.add_argument("--timeout", help="como en birnn course grade")
    parser.add_argument("--keep", type=Path, help="una carpeta nueva donde dejar el resultado")
    args = parser.parse_args()
    task = catalog.load(args.assignment, args.source)
    failures = []
    more = [
        f"--{name}={vars(args)[name]}" for name in ("source", "timeout") if vars(args)[name]
    ]
    with tempfile.TemporaryDirectory() as scratch:
        for platform in [args.platform] if args.platform else ["moodle", "canvas"]:
            folder = Path(args.keep or scratch, platform)
            folder.mkdir(parents=True)
            failures += [f"{platform}: {text}" for text in run(platform, task, folder, more)]
    print("\n".join(failures) or "Todas las filas son correctas.")
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
