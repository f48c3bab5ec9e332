"""Una tabla ya leída, y la manera en que estaba escrita."""

import unicodedata
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from birnn.text.cleaning import normalize

TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx")
TEXT_COLUMN = "texto"
HEAD = 30  # las filas en que se busca el encabezado

Row = tuple[int, list[str]]  # la línea en que empieza, y sus celdas
IsHeader = Callable[[list[str]], bool]


@dataclass(frozen=True)
class Dialect:
    """Cómo se escribe un CSV para que lo abra bien el programa al que va.

    Attributes:
        separator: el de las celdas.
        decimal_comma: si los números llevan coma decimal.
        bom: si empieza con la marca que necesita Excel para leer los acentos.
        newline: el fin de cada fila.
        for_import: si va a una plataforma, que nunca partirá las celdas por otro separador.
    """

    separator: str = ","
    decimal_comma: bool = False
    bom: bool = False
    newline: str = "\n"
    for_import: bool = False


PLAIN = Dialect()


@dataclass(frozen=True)
class Table:
    """Las filas de un archivo, cada una con su número de línea.

    Attributes:
        columns: los nombres de las columnas; si no hay encabezado, «1», «2»…
        rows: las filas, con una celda por columna, tal como se escribió.
        lines: la línea del archivo en que empieza cada fila.
        source: el nombre del archivo, para los mensajes.
        dialect: cómo hay que escribir una tabla para que se abra igual que esta.
    """

    columns: list[str]
    rows: list[list[str]]
    lines: list[int]
    source: str = "tabla"
    dialect: Dialect = PLAIN

    @classmethod
    def of_texts(cls, texts: Sequence[str], source: str = "la orden") -> "Table":
        """Una tabla de una sola columna, «texto», con las líneas numeradas desde 1."""
        lines = list(range(1, len(texts) + 1))
        return cls([TEXT_COLUMN], [[text] for text in texts], lines, source)

    def column(self, name: str | None = None) -> list[str]:
        """Las celdas de una columna. Por omisión, de «texto» o de la única que haya."""
        position = self.position(name)
        return [row[position] for row in self.rows]

    def numbered(self, name: str | None = None) -> list[tuple[int, str]]:
        """Las celdas de `column`, cada una tras su número de línea."""
        return list(zip(self.lines, self.column(name), strict=True))

    def find(self, *names: str) -> int | None:
        """El lugar del primero de esos nombres que haya, sin mirar acentos ni mayúsculas."""
        columns = [fold(column) for column in self.columns]
        return next((columns.index(name) for name in map(fold, names) if name in columns), None)

    def position(
        self, name: str | None = None, *, default: str = TEXT_COLUMN, option: str = "column"
    ) -> int:
        """El lugar de una columna, dada por su nombre o por su número, desde 1.

        Si falta, el error propone elegir otra con la opción `option`.
        """
        if name is None and len(self.columns) == 1 and default == TEXT_COLUMN:
            return 0
        wanted = normalize(default if name is None else name).strip()
        found = [i for i, column in enumerate(self.columns) if column == wanted]
        if not found:
            found = [i for i, column in enumerate(self.columns) if fold(column) == fold(wanted)]
        if len(found) > 1:
            raise ValueError(f"«{self.source}» tiene varias columnas «{wanted}». Renómbralas.")
        if found:
            return found[0]
        if wanted in numbers(len(self.columns)):
            return int(wanted) - 1
        present = ", ".join(f"«{column:.40}»" for column in self.columns[:30])
        raise ValueError(
            f"«{self.source}» no tiene ninguna columna «{wanted}». Según su primera fila, "
            f"tiene estas: {present}. Elige una con --{option.replace('_', '-')} (en Python, "
            f"{option}=): por su nombre o, si la tabla no tiene encabezado, por su número."
        )

    def names_beside(self, ours: Collection[str]) -> list[str]:
        """Las columnas, con «input_» delante de las repetidas y de las que están en `ours`."""
        names: list[str] = []
        for name in self.columns:
            while name in ours or name in names:
                name = f"input_{name}"
            names.append(name)
        return names


def fold(name: str) -> str:
    """El nombre de una columna, sin acentos, mayúsculas ni espacios de más."""
    letters = unicodedata.normalize("NFD", normalize(name).casefold())
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def numbers(count: int) -> list[str]:
    """Los nombres de las columnas de una tabla sin encabezado."""
    return [str(number) for number in range(1, count + 1)]


def width(cells: Sequence[str]) -> int:
    """Cuántas celdas hay hasta la última que tiene algo."""
    used = len(cells)
    while used and not cells[used - 1].strip():
        used -= 1
    return used
