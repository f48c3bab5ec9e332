"""Las tablas, tal como las guardan Excel, LibreOffice, R o pandas: CSV, TSV y .xlsx.

Las órdenes y el calificador las leen y las escriben con lo que se nombra aquí.
"""

from birnn.formats.tables.reading import find_table, is_table, read_rows, read_table
from birnn.formats.tables.table import TABLE_SUFFIXES, TEXT_COLUMN, Dialect, Table
from birnn.formats.tables.writing import columns_of, encode_table, to_text, write_table

__all__ = [
    "TABLE_SUFFIXES",
    "TEXT_COLUMN",
    "Dialect",
    "Table",
    "columns_of",
    "encode_table",
    "find_table",
    "is_table",
    "read_rows",
    "read_table",
    "to_text",
    "write_table",
]
