import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from birnn.formats.tables import read_table

ROWS = [["007", "Sí, ya voy; espera."], ["2", 'Dijo "no"\ny se fue.'], ["3", " =1+1"]]


def written(rows, **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(rows)
    return text.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(text, name="tabla.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return read_table(tmp_path / name, encoding=encoding)

    return read


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    "before", ["", "\ufeff", "sep=@\r\n", "\r\n@\r\n", "Mi tabla@\r\n", "Ana, 2024\r\n\r\n"]
)
def test_a_table_as_spreadsheets_save_it(read, delimiter, before):
    if delimiter == "," and "," in before:  # el título llevaría comillas
        before = '"Ana, 2024"\r\n'
    text = written([["id", "texto"], *ROWS, ["", ""]], delimiter=delimiter)
    table = read(before.replace("@", delimiter) + text)
    assert (table.columns, table.rows) == (["id", "texto"], ROWS)
    assert [line - before.count("\n") for line in table.lines] == [2, 3, 5]


@pytest.mark.parametrize(
    "text, expected",
    [
        ("texto\nSí, voy\nNo, no\n3,5 y 2,5\n1,5\n", ["Sí, voy", "No, no", "3,5 y 2,5", "1,5"]),
        ('frase\nSí, voy\n"No; no"\nYa, ya\n', ["Sí, voy", "No; no", "Ya, ya"]),
        ("Texto ;;\nhola;;\n", ["hola"]),
        ("```csv\nid,texto\n1,hola\n```\n", ["hola", ""]),
        (",texto\n0,hola\n", ["hola"]),
        ('id, texto\n1, "sí, voy"\n', ["sí, voy"]),
        ("peso, kg;texto\n3;hola\n4;sí, voy, ya\n", ["hola", "sí, voy, ya"]),
        ('id\ttexto\n1\t"Ven", dijo.\n2\t"Y yo\n', ['"Ven", dijo.', '"Y yo']),
        ("id,texto\n1\n2,a\u2028b\n", ["", "a\u2028b"]),
    ],
)
def test_the_text_column(read, text, expected):
    assert read(text).column(None) == expected


def test_excel_unicode_text_and_decomposed_names(read):
    table = read("id\toracio\u0301n\r\n1\tañil\r\n", "tabla.txt", "utf-16")
    assert table.column("Oración") == ["añil"]


@pytest.mark.parametrize(
    "text, cause",
    [
        ("", "vacío"),
        ("id,texto\n", "vacío"),
        ("id,frase\n1,a\n", "«texto».*«id», «frase».*--column"),
        ("texto,texto\na,b\n", "varias columnas"),
        ("id,texto\n1,a\n2,sí, voy\n", "línea 3.*3 celdas"),
        ('id,texto\n1,a\n2,"sí\n3,no\n', "línea 3.*comillas"),
        ("PK\x03\x04", "Excel.*csv"),
    ],
)
def test_bad_tables_name_their_cause(read, text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text).column(None)


def test_a_sentence_taken_for_the_header_is_announced(read, caplog):
    assert read("El perro come.\nEl gato no.\n").column(None) == ["El gato no."]
    assert "El perro come." in caplog.text


def test_a_dash_is_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("texto\naño".encode())))
    assert read_table("-").rows == [["año"]]


@settings(derandomize=True, deadline=None, max_examples=100)
@given(
    st.lists(st.lists(st.text('añ ,;\t"\n'), min_size=2, max_size=2), min_size=1, max_size=5),
    st.sampled_from(",;\t"),
)
def test_what_the_csv_module_writes_comes_back(tmp_path_factory, rows, delimiter):
    rows = [[str(i), *row] for i, row in enumerate(rows)]
    path = tmp_path_factory.getbasetemp() / "tabla.csv"
    path.write_bytes(written([["a", "b", "c"], *rows], delimiter=delimiter).encode())
    assert read_table(path).rows == rows
