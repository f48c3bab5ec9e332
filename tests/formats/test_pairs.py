import csv

import openpyxl
import pytest

import birnn

PAIRS = [("Llueve.", "It rains."), ('Di "sí".', 'Say "yes".'), ('"Hola".', '"Hello."')]


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_the_quotes_of_a_spreadsheet_are_not_text(tmp_path, quoting):
    with (tmp_path / "p.tsv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter="\t", quoting=quoting).writerows(PAIRS)
    assert birnn.read_pairs(tmp_path / "p.tsv") == PAIRS


def test_the_quotes_of_a_plain_file_are_text(tmp_path):
    pairs = [*PAIRS, ('"Ven."', '"Come."')]
    (tmp_path / "p.tsv").write_text("\n".join(map("\t".join, pairs)), "utf-8")
    assert birnn.read_pairs(tmp_path / "p.tsv") == pairs


def table(tmp_path, name, rows, **options):
    if name.endswith(".xlsx"):
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(tmp_path / name)
    else:
        with (tmp_path / name).open("w", newline="", encoding="utf-8-sig") as file:
            csv.writer(file, **options).writerows(rows)
    return tmp_path / name


@pytest.mark.parametrize("header", [[], [("Español", "Inglés")], [("source", "target")]])
@pytest.mark.parametrize(
    ("name", "delimiter"), [("p.tsv", "\t"), ("p.csv", ","), ("p.csv", ";"), ("p.xlsx", "")]
)
def test_any_table_gives_the_same_pairs(tmp_path, name, delimiter, header):
    pairs = [("Sí, llueve.", "Yes, it rains."), *PAIRS]
    assert birnn.read_pairs(table(tmp_path, name, header + pairs, delimiter=delimiter)) == pairs


@pytest.mark.parametrize(
    ("header", "options"),
    [
        (("n", "traducción", "nota", "original"), {}),
        (("n", "inglés", "nota", "español"), {"source_column": "español"}),
        (("n", "B", "nota", "A"), {"source_column": "a", "target_column": "b"}),
        ((), {"source_column": "4", "target_column": "2"}),
    ],
)
def test_columns_are_chosen_by_name_or_by_number(tmp_path, header, options):
    rows = [header, *((i, target, "ojo", source) for i, (source, target) in enumerate(PAIRS))]
    assert birnn.read_pairs(table(tmp_path, "p.csv", rows), **options) == PAIRS


def test_the_credit_of_manythings_and_row_numbers_are_no_language(tmp_path):
    credit = "CC-BY 2.0 (France) Attribution: tatoeba.org #1 (a) & #2 (b)"
    (tmp_path / "spa.txt").write_text(
        f"Go.\tVe.\t{credit}\nHi, Al.\tHola.\t{credit}\n", "utf-8"
    )
    found = birnn.read_pairs(tmp_path / "spa.txt", source_column="2")
    assert found == [("Ve.", "Go."), ("Hola.", "Hi, Al.")]
    rows = [(7, "Ve.", 12, "Go.")]
    assert birnn.read_pairs(table(tmp_path, "p.csv", rows)) == [("Ve.", "Go.")]


def test_an_unknown_header_is_pointed_out(tmp_path, caplog):
    file = table(tmp_path, "p.csv", [("lengua1", "lengua2"), *PAIRS])
    assert len(birnn.read_pairs(file)) == 4 and "--source-column" in caplog.text
    assert birnn.read_pairs(file, source_column="lengua1") == PAIRS


@pytest.mark.parametrize(
    "line",
    ["hola", "hola\t", "\thello", "a\tb\tc", "a " * 201 + "\tb", "a" * 601 + "\tb"],
    ids=range(6),
)
def test_a_line_that_is_no_pair_is_named(tmp_path, line):
    (tmp_path / "p.tsv").write_text(f"sí\tyes\n{line}\n", "utf-8")
    with pytest.raises(ValueError, match="línea 2"):
        birnn.read_pairs(tmp_path / "p.tsv")


def test_a_sentence_about_languages_is_no_header(tmp_path):
    pairs = [("Hola.", "Hi."), ("Hablo español, inglés, francés.", "I speak three.")]
    text = "\t".join(pairs[0]) + "\n" + "\t".join(pairs[1]) + "\tCC-BY 2.0\n\ninglés\tEnglish\n"
    (tmp_path / "p.tsv").write_text(text, "utf-8")
    assert birnn.read_pairs(tmp_path / "p.tsv") == [*pairs, ("inglés", "English")]
