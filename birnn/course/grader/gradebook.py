"""`birnn course gradebook`: cruza las carpetas de notas con la lista del grupo."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from birnn.course.grader import export
from birnn.course.grader.assignments.notebooks import titles
from birnn.course.grader.inbox.names import fold
from birnn.course.grader.marks import reports, results, spreadsheets
from birnn.course.grader.marks.results import Folder
from birnn.course.grader.marks.spreadsheets import to_number
from birnn.course.grader.platforms import moodle, roster, workbook
from birnn.course.grader.platforms.roster import Person
from birnn.course.grader.platforms.workbook import Course, Entry, Scale

Note = Callable[[str], None]
Signed = list[tuple[str, str, Entry]]  # cada nota, con el nombre y la clave de su autor
_NUMBER = r"\s*(\d+(?:[.,]\d+)?)\s*"


def gradebook(
    sources: Sequence[Path],
    output: Path,
    note: Note,
    class_list: Path | None = None,
    weights: Sequence[str] = (),
    scale: str = "0-10",
    passing: str | None = None,
    late_penalty: float | None = None,
) -> Path:
    """Cada fuente es una carpeta de notas, o una tabla con las de un examen."""
    workbook.check_destination(output)
    course = Course(_scale(scale, passing))
    course.people = roster.read(class_list) if class_list else []
    paths = list(dict.fromkeys(path.resolve() for path in sources))
    folders = {path: results.load(path, note) for path in paths if not path.is_file()}
    if class_list:
        _learn(list(folders.values()), class_list)
    if late_penalty:
        _require_delays(list(folders.values()))
    for path in paths:
        if folder := folders.get(path):
            folder.penalise(late_penalty)
            task = folder.assignment
            signed = _signed(folder)
            _add_penalty(course, folder)
            _add_exercises(course, folder)
        else:
            task = path.stem
            signed = _table(path)
        course.weights[task] = 1
        _place(course, task, signed, listed=not class_list)
    course.weights = _weights(weights, list(course.weights)) or course.weights
    course.people.sort(
        key=lambda person: (not person.listed, "" if class_list else fold(person.name))
    )
    for folder in folders.values():
        reports.update(folder, note)
        export.repeat_if_stale(folder, note)
    output.parent.mkdir(parents=True, exist_ok=True)
    spreadsheets.save(output, workbook.write(course))
    _summarise(course, note)
    return output


def _learn(folders: list[Folder], class_list: Path) -> None:
    """Si la lista es una hoja de Moodle, sus retrasos valen para una tarea, y solo para una."""
    matches = []
    for folder in folders:
        with suppress(ValueError):  # es otra clase de lista, o la hoja de otra tarea
            rows = moodle.match(folder, moodle.read(class_list), class_list)
            moodle.learn_members(folder, rows)
            if folder.from_moodle or len(folders) == 1:
                matches.append((folder, rows))
    if len({folder.assignment for folder, _ in matches}) == 1:
        for folder, rows in matches:
            moodle.learn_delays(folder, rows)


def _require_delays(folders: list[Folder]) -> None:
    """Un descuento sin retrasos no restaría nada hoy, y sí al leer después una hoja."""
    for folder in folders:
        if folder.from_moodle and not folder.knows_delays:
            raise ValueError(
                f"No se puede aplicar --late-penalty a «{folder.assignment}»: el zip de Moodle "
                "no dice quién se retrasó. Exporta antes esa tarea con su hoja, con "
                f'birnn course export "{folder.path}" --to moodle --sheet …'
            )
    if not any(folder.knows_delays for folder in folders):
        raise ValueError(
            "No se puede aplicar --late-penalty: nada dice quién se retrasó. Califica las "
            "entregas tardías con --student y --late."
        )


def _add_penalty(course: Course, folder: Folder) -> None:
    penalty = folder.settings.late_penalty
    if course.penalties.setdefault(folder.assignment, penalty) != penalty:
        raise ValueError(
            f"Las carpetas de «{folder.assignment}» tienen distinto descuento por retraso. Pon "
            "el mismo con --late-penalty, o haz un libro para cada grupo."
        )


def _signed(folder: Folder) -> Signed:
    found = []
    for result in folder.results:
        record = result.record
        comments = " ".join(mark.comment for mark in result.marks.values() if mark.comment)
        points = result.earned if record.cells else None  # el libro resta con sus fórmulas
        unsure = result.provisional or points is None
        entry = Entry(points, result.maximum, record.late, result.state, unsure, comments)
        if members := folder.settings.members.get(record.key):
            found += [(member["name"], fold(member["email"]), entry) for member in members]
        else:
            key = f"canvas {record.id}" if record.on_canvas else ""
            found.append((record.name, key, entry))
    return found


def _table(path: Path) -> Signed:
    table = spreadsheets.read(path, lambda n: roster.is_header(n) and {"puntos", "maximo"} <= n)
    if table is None:
        raise ValueError(
            f"A «{path}» le faltan las columnas «estudiante», «puntos» y «maximo»."
        )
    found = []
    for row, person in roster.rows(table, path):
        text, limit = (row[table.position(name)] for name in ("puntos", "maximo"))
        points = to_number(text)
        maximum = to_number(limit)
        if text and (points is None or not maximum or points > maximum):
            raise ValueError(
                f"En «{path}», «{person.name}» tiene «{text}» puntos de «{limit}». Escribe un "
                "número que no pase del máximo, o deja la celda vacía si no se presentó."
            )
        if text and maximum:
            found.append((person.name, fold(person.code), Entry(points, maximum, state="ok")))
    return found


def _place(course: Course, task: str, signed: Signed, listed: bool) -> None:
    """Lo que no se sabe de quién es recibe su propia fila, al final."""
    unknown = []
    for name, key, entry in signed:
        people = roster.find(course.people, name, key)
        free = [person for person in people if (person, task) not in course.entries]
        course.entries |= {(person, task): entry for person in free}
        unknown += [] if free else [(name, key, entry)]
    for name, key, entry in unknown:
        person = roster.guess(course.people, name) if not listed else None
        if person and (person, task) not in course.entries:
            entry = replace(entry, state=f"entregó como «{name}»", unsure=True)
        else:
            person = Person(name, key, {key} - {""}, listed=listed)
            course.people.append(person)
        course.entries[person, task] = entry


def _add_exercises(course: Course, folder: Folder) -> None:
    scores: defaultdict[tuple[str, str, float], list[float]] = defaultdict(list)
    for result in folder.results:
        record = result.record
        names = titles(result.record.cells)
        pairs = zip(record.cells, record.outcomes, strict=True)
        for cell, outcome in {c.id: (c, o) for c, o in pairs if c.points}.values():
            automatic = 0 if outcome.error else cell.points
            points = automatic if cell.role == "test" else result.marks[cell.id].points
            exercise = folder.assignment, names[cell.id], cell.points
            scores[exercise] += [] if points is None else [points]
    for exercise, found in scores.items():
        course.exercises.setdefault(exercise, []).extend(found)


def _scale(scale: str, passing: str | None) -> Scale:
    ends = re.fullmatch(
        f"{_NUMBER}[-–:a]{_NUMBER}", scale if re.search("[-–:a]", scale) else f"0-{scale}"
    )
    low, high = (to_number(text) or 0 for text in ends.groups()) if ends else (0, 0)
    if low >= high:
        raise ValueError(
            f"--scale espera la peor nota y la mejor, como 0-10 o 1-7, y no «{scale}»."
        )
    if passing is None:
        return Scale(low, high, 50, (low + high) / 2)
    knee = re.fullmatch(f"{_NUMBER}%?={_NUMBER}", passing)
    share, mark = (to_number(text) or 0 for text in knee.groups()) if knee else (0, 0)
    if not (0 < share < 100 and low < mark < high):
        raise ValueError(f"--pass espera un porcentaje y su nota, como 60=4, y no «{passing}».")
    return Scale(low, high, share, mark)


def _weights(given: Sequence[str], tasks: list[str]) -> dict[str, float]:
    weights = {}
    for text in given:
        name, _, amount = text.rpartition("=")
        weight = to_number(amount.rstrip("% "))
        if name.strip() not in tasks or weight is None:
            raise ValueError(
                f"--weight espera TAREA=PESO, y no «{text}». Las tareas: {', '.join(tasks)}."
            )
        weights[name.strip()] = weight
    if weights and (len(weights) < len(tasks) or not any(weights.values())):
        raise ValueError(f"Da un --weight a cada tarea, y no 0 a todas: {', '.join(tasks)}.")
    return {task: weights[task] for task in tasks if weights}


def _summarise(course: Course, note: Note) -> None:
    listed = [person for person in course.people if person.listed]
    note(f"Estudiantes: {len(listed)}. Tareas: {len(course.weights)}.")
    groups = {
        "No entregaron nada": [
            p for p in listed if len(course.missing(p)) == len(course.weights)
        ],
        "Con nota provisional": [p for p in listed if course.unsure(p)],
        "Atención: entregaron, pero no se sabe quiénes son en la lista": [
            person for person in course.people if not person.listed
        ],
    }
    for what, people in groups.items():
        if people:
            note(f"{what} ({len(people)}): {', '.join(f'«{p.name}»' for p in people)}.")
    free = [
        entry for (_, task), entry in course.entries.items() if not course.penalties.get(task)
    ]
    if late := sum(bool(entry.late) for entry in free):
        note(f"Entregas con retraso: {late}. No restan, salvo que indiques --late-penalty.")
