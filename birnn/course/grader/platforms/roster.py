"""La lista del grupo, y quién es en ella el autor de cada entrega."""

from dataclasses import dataclass, field
from pathlib import Path

from birnn.course.grader.inbox.names import fold, overlap, same_person, words
from birnn.course.grader.marks import spreadsheets
from birnn.course.grader.platforms import canvas
from birnn.formats.tables import Table

_FULL = (
    *("nombre completo", "full name", "estudiante", "student", "alumno", "alumna", "alumno/a"),
    *("apellidos y nombre", "apellidos y nombres", "apellidos, nombre", "nombre y apellidos"),
    *("nombres y apellidos", "nombre del alumno", "nombre del estudiante", "estudiantes"),
)
_FIRST = ("nombre", "nombres", "nombre(s)", "first name", "firstname", "name")
_LAST = ("apellido", "primer apellido", "segundo apellido", "last name", "lastname", "surname")
_CODES = (
    *("direccion de correo", "direccion email", "email address", "correo", "email", "e-mail"),
    *("correo electronico", "nombre de usuario", "usuario", "username", "sis login id"),
    *("matricula", "numero de cuenta", "numero de id", "id number", "codigo", "id"),
)
_SUMMARIES = ("total", "totales", "media", "promedio", "average")  # al pie de una tabla
_GROUPS = ("grupo", "grupos", "equipo", "group", "groups")


@dataclass(eq=False)
class Person:
    name: str
    code: str = ""  # lo que la distingue de otra que se llame igual
    keys: set[str] = field(default_factory=set)  # su correo, su usuario, su número de Canvas…
    groups: list[str] = field(default_factory=list)
    listed: bool = True


def is_header(names: set[str]) -> bool:
    return bool(names & {*_FULL, *_FIRST})


def read(path: Path) -> list[Person]:
    table = spreadsheets.read(path, is_header)
    people = [person for _, person in rows(table, path)] if table else []
    if not people:
        raise ValueError(
            f"«{path}» no es una lista del grupo, o está en un idioma que no se reconoce. Hace "
            "falta una columna «Estudiante», o «Nombre» y «Apellidos», y una fila por persona."
        )
    return people


def rows(table: Table, path: Path) -> list[tuple[list[str], Person]]:
    header = [fold(name) for name in table.columns]
    full = table.find(*_FULL)
    first = table.find(*_FIRST)
    last = [i for i, name in enumerate(header) if name.startswith(_LAST)]
    split = first is not None and (last or full is None)
    named = [first, *last] if split else [full]
    coded = [header.index(name) for name in _CODES if name in header]
    on_canvas = canvas.is_header(set(header))
    found = []
    for line, raw in zip(table.lines, table.rows, strict=True):
        row = [" ".join(value.split()) for value in raw]
        name = " ".join(row[i] for i in named if i is not None).strip()
        if on_canvas and not row[header.index("id")]:  # la fila de los máximos
            continue
        if fold(name).rstrip(":") in _SUMMARIES:
            continue
        if not words(name):
            raise ValueError(f"La fila {line} de «{path}» no tiene nombre.")
        codes = [row[i] for i in coded if row[i]]
        keys = {part for code in codes for part in (fold(code), fold(code).partition("@")[0])}
        keys |= {f"canvas {row[header.index('id')]}"} if on_canvas else set()
        groups = [g for i, n in enumerate(header) if n in _GROUPS for g in row[i].split(",")]
        found.append((row, Person(name, codes[0] if codes else "", keys, groups)))
    return found


def find(people: list[Person], name: str, key: str) -> list[Person]:
    """La persona con esa clave o ese nombre, o los miembros del grupo que se llama así."""
    group = [p for p in people if any(g.strip() and same_person(g, name) for g in p.groups)]
    for found in (
        [p for p in people if key and key in p.keys],
        [p for p in people if same_person(p.name, name) and not _someone_else(p, key)],
        [p for p in people if fold(name) in p.keys],
    ):
        if len(found) == 1 and not group:
            return found
    return group


def guess(people: list[Person], name: str) -> Person | None:
    """La única persona cuyo nombre contiene a `name`, o está contenido en él."""
    found = [person for person in people if person.listed and overlap(person.name, name)]
    return found[0] if len(found) == 1 else None


def _someone_else(person: Person, key: str) -> bool:
    """Dos números de Canvas son dos personas, aunque se llamen igual."""
    numbers = {known for known in person.keys if known.startswith("canvas ")}
    return key.startswith("canvas ") and bool(numbers) and key not in numbers
