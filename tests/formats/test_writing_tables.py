import csv
import datetime
import io

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from birnn.formats.tables import Dialect, columns_of, read_table, to_text, write_table
from birnn.formats.tables.formulas import guard, unguard

TRICKY = st.text("=+-@,;\t\n \"'a1", max_size=7)


@settings(derandomize=True, max_examples=500)
@given(TRICKY)
def test_the_guard_is_undone(text):
    assert unguard(guard(text)) == text


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.lists(st.tuples(TRICKY, TRICKY), min_size=1, max_size=3),
    st.sampled_from(["t.csv", "t.tsv", "t.xlsx"]),
    st.sampled_from([Dialect(), Dialect(";", decimal_comma=True, bom=True, newline="\r\n")]),
)
def test_what_we_write_we_read_back(tmp_path_factory, cells, name, dialect):
    path = tmp_path_factory.getbasetemp() / name
    rows = [[first, second, "x"] for first, second in cells]
    write_table(path, [["a", "texto", "c"], *rows], dialect)
    assert read_table(path).rows == rows
    assert columns_of(path) == ["a", "texto", "c"]


@pytest.mark.parametrize("opened_with", ",;\t")
@pytest.mark.parametrize("before", ["", " ", "a,", "a;", "a\t", "a\n", 'a;"'])
def test_no_text_becomes_a_formula_with_any_separator(opened_with, before):
    text = to_text([["x", f"{before}{sign}SUMA(A1)"] for sign in "=+-@"], Dialect())
    cells = [c for row in csv.reader(io.StringIO(text), delimiter=opened_with) for c in row]
    assert not any(cell.strip().startswith(tuple("=+-@")) for cell in cells)


@pytest.mark.parametrize("text", ["-", "-3,5", "+2", "sí, @ana", "bien; -1 punto", "l'eau"])
def test_what_is_no_formula_is_left_alone(text):
    assert guard(text) == text


@pytest.mark.parametrize(
    "given, expected",
    [
        ("id;texto\r\n1;año\r\n", "\ufefftexto;p\r\naño;0,5000\r\n"),
        ("peso;texto\n1.5;año\n", "\ufefftexto;p\naño;0.5000\n"),
        ("id,texto\n1,año\n", "texto,p\naño,0.5000\n"),
        ("\ufeffid,texto\n1,año\n", "\ufefftexto,p\naño,0.5000\n"),
    ],
)
def test_the_output_opens_where_the_input_did(tmp_path, given, expected):
    (tmp_path / "a.csv").write_bytes(given.encode())
    dialect = read_table(tmp_path / "a.csv").dialect
    write_table(tmp_path / "b.csv", [["texto", "p"], ["año", 0.5]], dialect)
    assert (tmp_path / "b.csv").read_bytes().decode() == expected


def test_a_workbook_keeps_its_numbers_dates_and_texts(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Léeme"])
    sheet = book.create_sheet("datos")
    day = datetime.datetime(2024, 2, 1)
    for row in ["Título"], [], ["id", "día", "peso", "texto"], [7, day, 0.1 + 0.2, "hola"]:
        sheet.append(row)
    sheet["A4"].number_format = "000"
    book.save(tmp_path / "a.xlsx")
    table = read_table(tmp_path / "a.xlsx")
    assert (table.rows, table.lines) == ([["007", "2024-02-01", "0.3", "hola"]], [4])
    assert columns_of(tmp_path / "a.xlsx") is None  # sus dos hojas no son obra nuestra

    write_table(tmp_path / "b.xlsx", [table.columns, table.rows[0], ["=1+1", "a\x1bb", 0.5]])
    _, first, second = openpyxl.load_workbook(tmp_path / "b.xlsx").active
    assert [cell.value for cell in first[:2]] == [7, day]
    assert (second[0].value, second[0].data_type, second[2].value) == ("=1+1", "s", 0.5)
    assert read_table(tmp_path / "b.xlsx").rows[1][1] == "a\x1bb"


def test_a_text_too_long_for_excel_is_not_cut(tmp_path):
    with pytest.raises(ValueError, match=r"fila 2.*40000 caracteres"):
        write_table(tmp_path / "a.xlsx", [["texto"], ["a" * 40_000]])
