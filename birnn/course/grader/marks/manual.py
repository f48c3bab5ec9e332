"""La hoja donde el docente puntúa las respuestas escritas. Lo que escriba nunca se borra."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from birnn.course.grader.assignments.catalog import digest
from birnn.course.grader.inbox.names import fold
from birnn.course.grader.marks import spreadsheets
from birnn.course.grader.marks.records import DEDUCTION, REVIEW, Record
from birnn.course.grader.marks.spreadsheets import to_number
from birnn.formats.tables import Table

FILE = "respuestas.csv"
COLUMNS = ("pregunta", "estudiante", "maximo", "puntos", "comentario", "aviso", "clave")
_NEEDED = {"puntos", "clave"}
_OURS = {"pregunta", "estudiante", "maximo", "clave"}
_BLANK = "En blanco: cuenta 0 si no la puntúas."
_ELSEWHERE = "La celda está en blanco, pero entregó algo más: míralo en respuestas.html."
_REVIEW = "Escribe cuántos puntos automáticos le devuelves, o 0. Mira respuestas.html."
_DEDUCTION = "Escribe cuántos puntos automáticos le quitas, o 0. Mira respuestas.html."
_UNUSED = "No cuenta: esta respuesta ya no está en el registro."
_NOTICES = ("", _BLANK, _ELSEWHERE, _REVIEW, _DEDUCTION, _UNUSED)
_UNREAD = (".csv", ".xls", ".ods", ".numbers", ".xlsm", ".xlsb")
Row = dict[str, str]


@dataclass(frozen=True)
class Mark:
    points: float | None  # None si falta puntuarla
    comment: str = ""


@dataclass
class Sheet:
    """Las filas se reconocen por su clave, que Excel no altera como haría con «007»."""

    path: Path
    columns: list[str] = field(default_factory=lambda: list(COLUMNS))
    rows: dict[str, Row] = field(default_factory=dict)
    decimal_comma: bool = False
    changed: bool = False
    used: set[str] = field(default_factory=set)

    def mark(self, record: Record, question: str) -> Mark:
        """La puntuación de una respuesta. Si es nueva o ha cambiado, pone al día su fila."""
        key = "r" + digest(record.key, question)
        maximum = record.questions[question]
        notice, versions = _describe(record, question)
        row = self.rows.setdefault(key, dict.fromkeys(self.columns, ""))
        before = dict(row)
        full = f"{key}-{versions[0]}"
        self.used.add(key)
        row["aviso"] = row["aviso"].removeprefix(_UNUSED).strip()
        if row["clave"].partition("-")[2] not in versions and (
            row["puntos"] or row["comentario"]
        ):
            old = f"{row['puntos']} {row['comentario']}".strip()
            row.update(puntos="", comentario="")
            row["aviso"] = f"La respuesta cambió; antes: {old}. {notice}".strip()
        elif row["aviso"] in _NOTICES:
            row["aviso"] = notice
        if row["clave"] != full:
            row.update(pregunta=question, estudiante=record.label, clave=full)
        if to_number(row["maximo"]) != maximum:
            row["maximo"] = spreadsheets.number(maximum)
        self.changed |= row != before
        points = to_number(row["puntos"])
        if points is not None and points > maximum:
            raise ValueError(
                f"En «{self.path}», «{question}» de {record.label} tiene {row['puntos']} "
                f"puntos, y vale {maximum:g}."
            )
        return Mark(0 if points is None and notice == _BLANK else points, row["comentario"])

    def prune(self) -> None:
        """Quita las filas que `mark` no ha pedido o, si el docente escribió en ellas, avisa."""
        for key in self.rows.keys() - self.used:
            row = self.rows[key]
            if all(row[column] in _NOTICES for column in row.keys() - _OURS):
                del self.rows[key]
                self.changed = True
            elif not row["aviso"].startswith(_UNUSED):
                row["aviso"] = f"{_UNUSED} {row['aviso']}".strip()
                self.changed = True

    def save(self, decimal_comma: bool) -> None:
        """Solo si cambian las filas o se pide otro separador: puede estar abierta en Excel."""
        if self.changed or (self.rows and decimal_comma and not self.decimal_comma):
            rows = [[_value(row, name) for name in self.columns] for row in self.rows.values()]
            data = spreadsheets.table(
                [self.columns, *rows], decimal_comma or self.decimal_comma
            )
            spreadsheets.save(self.path, data)

    def absorb(self, other: "Sheet", seen: dict[str, Row]) -> dict[str, Row]:
        """Copia de un libro de Excel lo que cambió desde `seen`, y devuelve lo visto ahora."""
        for key, theirs in other.rows.items():
            fresh = {name: theirs.get(name, "") for name in self.columns}
            self.changed |= key not in self.rows and bool(
                fresh["puntos"] or fresh["comentario"]
            )
            ours = self.rows.setdefault(key, fresh)
            for column in ("puntos", "comentario"):
                last = seen.get(theirs["clave"], dict.fromkeys(theirs, ""))
                new, old, mine = (_value(row, column) for row in (theirs, last, ours))
                if new in (old, mine):
                    continue
                where = f"«{ours['pregunta']}» de {ours['estudiante']}"
                if theirs["clave"] != ours["clave"]:
                    raise ValueError(
                        f"«{other.path}» puntúa una respuesta anterior a la actual en {where}. "
                        f"Borra esa fila del libro, y puntúala en «{self.path}»."
                    )
                if mine not in (old, ""):
                    raise ValueError(
                        f"En {where}, «{self.path}» dice «{ours[column]}» y «{other.path}», "
                        f"«{theirs[column]}». Pon lo mismo en los dos."
                    )
                ours[column] = theirs[column]
                self.changed = True
        kept = ("puntos", "comentario")
        return {row["clave"]: {name: row[name] for name in kept} for row in other.rows.values()}


def read(output: Path, seen: dict[str, dict[str, Row]], note: Callable[[str], None]) -> Sheet:
    """El CSV, con lo puntuado en cualquier .xlsx de la carpeta. Actualiza `seen`."""
    path = output / FILE
    sheet = (_read(path) if path.exists() else None) or Sheet(path)
    for other in sorted(output.glob("[!.~]*")):
        ours = fold(other.name).startswith(path.stem)
        if other.suffix.lower() == ".xlsx" and (book := _read(other)):
            seen[other.name] = sheet.absorb(book, seen.get(other.name, {}))
        elif ours and other != path and other.suffix.lower() in _UNREAD:
            note(f"Atención: «{other}» no se lee. Guarda tus puntos en «{FILE}» o en un .xlsx.")
        if ours and spreadsheets.is_open(other):
            note(f"Atención: «{other}» parece abierto; solo cuenta lo que hayas guardado.")
    return sheet


def _describe(record: Record, question: str) -> tuple[str, list[str]]:
    """El aviso de una respuesta, y las huellas con que vale lo puntuado: primero, la actual."""
    if question == REVIEW:
        return _REVIEW, [digest(record.content, record.automatic)[:6]]
    if question == DEDUCTION:
        return _DEDUCTION, [digest(record.content, record.disputed)[:6]]
    answer = record.written[question]
    inside = [(cell.source, cell.images) for cell in answer]
    outside = record.attached + ([] if answer else record.strays)
    versions = [digest(inside + [(c.id + (c.saved or c.source), c.images) for c in outside])]
    if not record.superseded:  # la versión 1.0.0 no miraba fuera de la celda
        versions.append(digest(inside))
    return "" if answer else _ELSEWHERE if outside else _BLANK, [v[:6] for v in versions]


def _read(path: Path) -> Sheet | None:
    table = spreadsheets.read(path, _NEEDED.issubset)
    if table is None and not fold(path.name).startswith("respuestas"):
        return None
    try:
        if table is None:
            raise ValueError("faltan las columnas «puntos» y «clave»")
        return _fill(Sheet(path, decimal_comma=table.dialect.separator == ";"), table)
    except ValueError as error:
        raise ValueError(f"No se puede leer «{path}»: {error}.") from error


def _fill(sheet: Sheet, table: Table) -> Sheet:
    names = [fold(name) if fold(name) in COLUMNS else name for name in table.columns]
    names = [name or f"columna {i}" for i, name in enumerate(names, 1)]
    if len(set(names)) < len(names):
        raise ValueError("hay dos columnas con el mismo nombre")
    sheet.columns = names + [name for name in COLUMNS if name not in names]
    for line, raw in zip(table.lines, table.rows, strict=True):
        values = [value.strip() for value in raw]
        row = dict.fromkeys(sheet.columns, "") | dict(zip(names, values, strict=True))
        row["clave"] = row["clave"].lower()
        if not re.fullmatch(r"r\w{12}-\w{6}", row["clave"]):
            raise ValueError(
                f"la fila {line} no tiene su clave en la columna «clave». No añadas filas, y "
                "en un editor de texto pon entre comillas lo que lleve una coma"
            )
        if row["puntos"] and to_number(row["puntos"]) is None:
            raise ValueError(
                f"en la fila {line}, «{row['puntos']}» no es una puntuación como 0, 3 o 2.5"
            )
        if sheet.rows.setdefault(row["clave"].partition("-")[0], row) != row:
            raise ValueError(f"la fila {line} repite la clave de otra")
    return sheet


def _value(row: Row, column: str) -> str | float:
    value = to_number(row[column]) if column in ("puntos", "maximo") else None
    return row[column] if value is None else value
