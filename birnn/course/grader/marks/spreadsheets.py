"""Las tablas del docente: CSV para Excel y LibreOffice, y lo que guarde con ellos."""

import csv
import io
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import openpyxl

from birnn.course.grader.inbox.names import fold
from birnn.models.files import write_atomically

MAX_BYTES, MAX_ROWS, MAX_PREAMBLE = 20 * 10**6, 50_000, 30
FOREIGN = (".xls", ".ods", ".numbers", ".xlsm", ".xlsb")
# También tras un separador: quien abra el archivo puede elegir otro distinto del nuestro.
_FORMULA = re.compile(r"""(^|[,;\t\r\n])(?=[\s"]*[=+\-@])""")
_START = re.compile(r"^(?=\s*[=+\-@])")


def number(value: float, decimal_comma: bool = False) -> str:
    return f"{round(value, 4):.10g}".replace(".", "," if decimal_comma else ".")


def table(rows: Iterable[Sequence[str | float]], decimal_comma: bool) -> bytes:
    """Con BOM, para que Excel lea los acentos. Un apóstrofo desactiva las fórmulas."""
    text = io.StringIO()
    csv.writer(text, delimiter=";" if decimal_comma else ",").writerows(
        [
            _FORMULA.sub(r"\1'", v) if isinstance(v, str) else number(v, decimal_comma)
            for v in row
        ]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig", errors="replace")


def for_import(rows: Iterable[Sequence[str]]) -> bytes:
    """Para una plataforma: con comas, y sin tocar más celdas que las que serían fórmulas."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [v if re.fullmatch(r"\s*-[\d.,]*", v) else _START.sub("'", v) for v in row]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig", errors="replace")


def unescape(text: str) -> str:
    return re.sub(r"""(^|[,;\t\r\n])'(?=[\s"']*[=+\-@])""", r"\1", text)


def to_number(text: str) -> float | None:
    """Una nota no lleva separador de millares, así que una coma solo puede ser decimal."""
    valid = re.fullmatch(r"\+?([0-9]+[.,]?[0-9]*|[.,][0-9]+)", text.strip())
    return float(text.replace(",", ".")) if valid else None


@dataclass
class Table:
    header: list[str]
    rows: list[tuple[int, list[str]]]  # con su número, y al menos tan largas como la cabecera
    delimiter: str = ""

    def column(self, *names: str) -> int | None:
        """El lugar del primero de esos nombres que haya, sin mirar acentos ni mayúsculas."""
        header = [fold(name) for name in self.header]
        return next((header.index(fold(name)) for name in names if fold(name) in header), None)


def read(path: Path, is_header: Callable[[set[str]], bool]) -> Table | None:
    """La tabla de un CSV o un .xlsx que empieza en la primera fila que pasa por cabecera."""
    if path.suffix.lower() in FOREIGN:
        raise ValueError(f"No se puede leer «{path}»: guárdalo como .xlsx o como CSV UTF-8.")
    with in_use(path):
        if path.stat().st_size > MAX_BYTES:
            raise ValueError(f"«{path}» pasa de {MAX_BYTES // 10**6} MB.")
        data = path.read_bytes()
    found = []
    for delimiter, rows in (_sheets if path.suffix.lower() == ".xlsx" else _splits)(path, data):
        for i, header in enumerate(rows[:MAX_PREAMBLE]):
            if is_header({fold(name) for name in header}):
                body = [
                    (line, row + [""] * (len(header) - len(row)))
                    for line, row in enumerate(rows[i + 1 :], i + 2)
                    if any(map(str.strip, row)) and row != header
                ]
                found.append(Table([name.strip() for name in header], body, delimiter))
                break
    return max(found, key=lambda t: len(t.header) * bool(t.delimiter), default=None)


def save(path: Path, data: bytes) -> None:
    """Si nada cambia no escribe, y así no importa que el archivo esté abierto."""
    with in_use(path):
        if not path.is_file() or path.read_bytes() != data:
            write_atomically(path, data)


def is_open(path: Path) -> bool:
    """Según el archivo que dejan a su lado LibreOffice y Excel."""
    return any(path.with_name(n).exists() for n in (f".~lock.{path.name}#", f"~${path.name}"))


@contextmanager
def in_use(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if isinstance(error.__cause__ or error, PermissionError):
            raise OSError(
                f"No se puede usar «{path}». Si está abierto en Excel, ciérralo y repite la "
                "orden: no se ha perdido nada. Si no, revisa sus permisos."
            ) from error
        raise


def _splits(path: Path, data: bytes) -> Iterator[tuple[str, list[list[str]]]]:
    try:
        text = data.decode("utf-8-sig")
        for delimiter in ",;\t":
            lines = io.StringIO(text, newline=None)
            yield delimiter, list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
    except UnicodeDecodeError:
        raise ValueError(
            f"«{path}» no está en UTF-8. Ábrelo y guárdalo como «CSV UTF-8» o como .xlsx."
        ) from None
    except csv.Error as error:
        raise ValueError(f"No se puede leer «{path}»: no es un CSV bien formado.") from error


def _sheets(path: Path, data: bytes) -> Iterator[tuple[str, list[list[str]]]]:
    """De una fórmula vale el resultado que guardó la hoja de cálculo."""
    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), data_only=True)
    except Exception as error:  # la biblioteca no tiene una clase común para sus errores
        raise ValueError(f"«{path}» está dañado, cifrado o no es un libro de Excel.") from error
    for sheet in book.worksheets:
        last = min(sheet.max_row, MAX_ROWS)
        rows = sheet.iter_rows(
            max_row=last, max_col=min(sheet.max_column, 500), values_only=True
        )
        yield "", [list(map(_text, row)) for row in rows]


def _text(value: object) -> str:
    return number(value) if isinstance(value, float) else "" if value is None else str(value)
