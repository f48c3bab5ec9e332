import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from birnn.formats.tables import find_table, is_table, read_rows, read_table, write_table

ROWS = [["007", "Sí, ya voy; espera."], ["2", 'Dijo "no"\ny se fue.'], ["3", " =1+1"]]


def written(rows, **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(rows)
    return text.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(text, name="tabla.csv", encoding="utf-8", **options):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return read_table(tmp_path / name, encoding=encoding, **options)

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
        ("# de la encuesta\ntexto\nhola\n", ["hola"]),
        ("Datos,,Notas\nid,texto,a\n1,hola,b\n", ["hola"]),
        ("texto,etiqueta\nhola\nadiós\n", ["hola", "adiós"]),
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


@pytest.mark.parametrize(
    "texts",
    [['"Ven', "aquí", 'ya"'], ['"Ven', 'ya"'], ['"Ven"', "dijo"], ['"Ven', "", 'ya" dijo']],
)
@pytest.mark.parametrize("layout", ["{}\tx", "x\t{}", "x\t{}\ty"])
def test_quotes_in_a_plain_tsv_join_no_rows(read, texts, layout):
    text = "".join(layout.format(cell) + "\n" for cell in ["texto", *texts])
    assert read(text, "tabla.tsv").column() == texts


@pytest.mark.parametrize("text", ['id,texto\n1,"Ven\n2,ya"\n', 'texto\n"Ven\nya"\n'])
def test_where_quotes_may_join_rows_the_line_is_named(read, caplog, text):
    assert len(read(text).rows) == 1
    assert "una sola celda: 2." in caplog.text


@pytest.mark.parametrize(
    "text, column, expected",
    [
        ("El perro come.\nEl gato no.\n", None, ["El perro come.", "El gato no."]),
        ("Sí, voy.\nNo, no.\n", None, ["Sí, voy.", "No, no."]),
        ("perro\ngato\n", None, ["perro", "gato"]),
        ("Oración\ngato\n", None, ["gato"]),
        ("queja\ngato\n", "queja", ["gato"]),
        ("1;hola\n2;adiós\n", "2", ["hola", "adiós"]),
        ("manda un sms,texto\nllama,voz\n", "1", ["manda un sms", "llama"]),
        ("id;frase\n2;adiós\n", "2", ["adiós"]),
        ("sep=|\nid|texto\n1|a,b\n", None, ["a,b"]),
    ],
)
def test_the_first_row_is_kept_unless_it_is_a_header(read, text, column, expected):
    assert read(text, column=column).column(column) == expected


def test_several_columns_without_a_header_ask(read):
    with pytest.raises(ValueError, match="no tiene encabezado, por su número"):
        read("hola,saludo\nadiós,despedida\n").column()


def test_an_optional_header(read):
    assert read("Ve.\tGo.\n", "a.tsv", names=["es"]).rows == [["Ve.", "Go."]]
    assert read("ES,EN\nVe.,Go.\n", names=["es"]).rows == [["Ve.", "Go."]]


@pytest.mark.parametrize("separator", "\t;")
def test_a_sentence_or_a_word_is_not_an_optional_header(read, separator):
    rows = [["Hola.", "Hi."], ["Sé ruso, inglés, francés.", "Yes."], ["inglés", "English"]]
    text = "\n\n".join(separator.join(row) for row in rows)
    assert read(text, names=["inglés"]).rows == rows


def test_without_its_optional_header_rows_may_differ_in_width(read):
    table = read("Ve.\tGo.\nSí.\tYes.\tCC-BY\n", "a.tsv", names=["es"])
    assert table.rows == [["Ve.", "Go.", ""], ["Sí.", "Yes.", "CC-BY"]]


def test_a_header_found_by_its_names(tmp_path):
    path = tmp_path / "lista.csv"
    path.write_text("Curso;PLN;2024\nNombre;Matrícula\nPaz, Ana;007\n", encoding="utf-8")
    table = find_table(path, lambda cells: "Nombre" in cells)
    assert (table.rows, table.lines) == ([["Paz, Ana", "007"]], [3])
    assert table.find("correo", "matricula") == 1
    assert find_table(path, lambda cells: "correo" in cells) is None


@pytest.mark.parametrize(
    "text, table, expected",
    [
        ('id\ttexto\r\n1\t"a\nb"\r\n2\tc\r\n', True, [(2, "a\nb"), (4, "c")]),
        ("texto\r\na\r\n", True, [(2, "a")]),
        ("Texto\t1\na\nb", False, [(1, "Texto\t1"), (2, "a"), (3, "b")]),
        ("a\u2028b\x0cc\n\n\td\n", False, [(1, "a\u2028b\x0cc"), (2, ""), (3, "\td")]),
    ],
)
def test_a_text_for_each_row_or_line(tmp_path, text, table, expected):
    (tmp_path / "a.txt").write_bytes(text.encode("utf-16"))
    assert is_table(tmp_path / "a.txt", encoding="utf-16") == table
    assert read_rows(tmp_path / "a.txt", encoding="utf-16").numbered() == expected


def test_a_workbook_that_cannot_be_read_names_the_cause(tmp_path):
    (tmp_path / "a.xlsx").write_text("texto\nhola\n")
    with pytest.raises(ValueError, match="no es un libro de Excel"):
        read_table(tmp_path / "a.xlsx")
    write_table(tmp_path / "a.xlsx", [["texto"], [None] * 1000 + ["hola"]])
    with pytest.raises(ValueError, match=r"fila 2 .* 1000 columnas"):
        read_table(tmp_path / "a.xlsx")
