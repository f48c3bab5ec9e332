"""Lo propio de las hojas del docente: las notas son números, y pueden estar abiertas en Excel.

Quien las lee y las escribe es `birnn.formats.tables`.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from birnn.course.grader.inbox.names import fold
from birnn.formats.destinations import write_atomically
from birnn.formats.tables import Dialect, Table, encode_table, find_table

FOR_IMPORT = Dialect(bom=True, newline="\r\n", for_import=True)  # para Moodle y Canvas


def number(value: float, decimal_comma: bool = False) -> str:
    return f"{round(value, 4):.10g}".replace(".", "," if decimal_comma else ".")


def to_number(text: str) -> float | None:
    """Una nota no lleva separador de millares, así que una coma solo puede ser decimal."""
    valid = re.fullmatch(r"\+?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][+-]?0?[0-9])?", text.strip())
    return float(text.replace(",", ".")) if valid else None


def table(rows: Iterable[Sequence[str | float]], decimal_comma: bool) -> bytes:
    """Un CSV para el Excel del docente, con las notas sin ceros de sobra."""
    texts = [
        [v if isinstance(v, str) else number(v, decimal_comma) for v in row] for row in rows
    ]
    return encode_table(texts, Dialect(";" if decimal_comma else ",", bom=True, newline="\r\n"))


def read(path: Path, is_header: Callable[[set[str]], bool]) -> Table | None:
    """`is_header` recibe los nombres de una fila, sin acentos ni mayúsculas."""
    try:
        with in_use(path):
            return find_table(path, lambda cells: is_header(set(map(fold, cells))))
    except ValueError as error:
        if isinstance(error.__cause__, UnicodeError):  # estas órdenes no tienen --encoding
            raise ValueError(
                f"«{path}» no está en UTF-8. Ábrelo y guárdalo como «CSV UTF-8» o como .xlsx."
            ) from error
        raise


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
