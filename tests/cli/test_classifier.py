"""Las órdenes del clasificador."""

import csv
import re
from pathlib import Path

import openpyxl
import pytest

import birnn
from birnn.cli import run

SMALL = "--embedding-dim 8 --hidden-dim 8"
ROWS = [(f"{a} {s}, {v}", s) for a in ("el", "un") for s in ("perro", "ñu") for v in "abcd"]
HEADER = ("texto", "etiqueta")


def write_table(name, rows, delimiter=",", encoding="utf-8"):
    with Path(name).open("w", newline="", encoding=encoding) as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)


def contents(name):
    model = birnn.load(name)
    return model.header(), {key: p.value.tolist() for key, p in model.stored().items()}


@pytest.fixture
def table(cli):
    write_table("a.csv", [HEADER, *ROWS])
    return cli


@pytest.fixture(scope="module")
def trained():
    model = birnn.Classifier(ROWS, embedding_dim=8, hidden_dim=8)
    birnn.train(model, ROWS, epochs=2, progress=False)
    return model


@pytest.fixture
def classify(table, trained):
    trained.save("c")
    return table


def test_training_gives_the_model_of_python_and_ends_with_an_estimate(classify):
    result = classify(f"classifier train a.csv -o d --epochs 2 {SMALL}")
    assert contents("d") == contents("c")
    assert re.search(
        r"exactitud del 100 % \(entre 77 y 100\).*macro-F1.* 16 textos", result.err
    )
    answers = classify("classifier predict 'un ñu' '???' --model d --json")
    known, empty = (answer["probabilidad"] for answer in answers.json)
    assert 0.7 < known < 0.99 and empty == pytest.approx(0.5, abs=0.01) and not answers.err


def test_a_table_as_people_type_it_trains_the_same_classifier(classify, caplog):
    rows = [(f" {y}", x) for x, y in ROWS]
    rows[0] = ("PERRO", rows[0][1])
    rows += [("ñu", " "), ("", "sin clase"), ("NA", "de R")]
    write_table("b.csv", [("Clase", "Frase"), *rows], ";", "cp1252")
    names = "--column frase --label-column clase --encoding cp1252"
    classify(f"classifier train b.csv -o d --epochs 2 {SMALL} {names}")
    assert "que se omiten: 18, 19, 20." in caplog.text and "«PERRO» con «perro»" in caplog.text
    assert contents("c") == contents("d")


def test_exact_labels_stay_apart_in_training_and_in_evaluate(cli):
    write_table("b.csv", [HEADER, ("si llueve", "si"), ("claro que sí", "sí"), ("ohio", "NA")])
    cli(f"classifier train b.csv -o d --epochs 1 --exact-labels {SMALL}")
    assert birnn.load("d").labels == ("NA", "si", "sí")
    found = cli("classifier evaluate b.csv --model d --json").json
    assert found == {"accuracy": 1, "macro_f1": 1, "examples": 3}


def test_another_spelling_is_the_same_class_in_evaluate_and_in_validation(classify, caplog):
    write_table("b.csv", [HEADER, ("perro, e", "Perro"), ("ñu, e", "ÑÚ")])
    assert classify("classifier evaluate b.csv --model c --json").json["accuracy"] == 1
    assert "«Perro» con «perro»; «ÑÚ» con «ñu»" in caplog.text
    result = classify(f"classifier train a.csv --validation b.csv -o d --epochs 1 {SMALL}")
    assert "exactitud 100.00 % en validación" in result.err


def test_evaluate_counts_a_new_label_as_a_miss(classify):
    write_table("b.tsv", [HEADER, *ROWS[:3], ("un ñu", "loro")], "\t")
    result = classify("classifier evaluate b.tsv --model c --json")
    assert result.json == {"accuracy": 0.75, "macro_f1": pytest.approx(1 / 3), "examples": 4}
    assert "errores: loro" in result.err
    assert "loro (1 como ñu)" in classify("classifier evaluate b.tsv --model c").out


def test_predictions_go_beside_the_rows_and_text_stays_text(classify):
    write_table("b.csv", [("id", "texto", "prediccion"), (7, "=un ñu", "x"), (8, "", "y")])
    for _ in range(2):  # su propia salida sí se reemplaza
        result = classify("classifier predict --file b.csv --explain --model c -o p.csv")
        assert result.code == 0
    header, first, empty = csv.reader(Path("p.csv").read_text("utf-8").splitlines())
    assert " ".join(header) == "id texto input_prediccion prediccion probabilidad palabras"
    assert first[:4] == ["7", "'=un ñu", "x", "ñu"] and first[5].startswith("ñu")
    assert empty == ["8", "", "y", "", "", ""]
    assert "se perdería" in classify("classifier predict ñu --model c -o a.csv").err


def test_a_semicolon_table_comes_back_as_excel_saved_it(classify):
    write_table("b.csv", [("texto", "nota"), ("un ñu, a", "1,5")], ";", "utf-8-sig")
    classify("classifier predict --file b.csv --model c -o p.csv")
    expected = "\ufefftexto;nota;prediccion;probabilidad\r\nun ñu, a;1,5;ñu;0,\\d+\r\n"
    assert re.fullmatch(expected, Path("p.csv").read_bytes().decode())


@pytest.mark.parametrize("name", ["p.csv", "p.tsv", "p.xlsx"])
def test_what_predict_writes_is_read_back_unchanged(cli, name):
    rows = [("-¿Vienes?", "+animado"), ("=la mesa", "-animado")]
    birnn.Classifier(rows, embedding_dim=2, hidden_dim=2).save("d")
    book = openpyxl.Workbook()
    for cells in [("texto", "id"), (rows[0][0], 1), (rows[1][0], 2)]:
        book.active.append(cells)
    book.active["A3"].data_type = "s"
    book.save("b.xlsx")
    assert cli(f"classifier predict --file b.xlsx --model d -o {name}").code == 0
    assert birnn.read_labelled(name, label_column="prediccion") == rows


def test_a_table_without_header_keeps_its_first_row(classify):
    write_table("b.csv", ROWS)
    assert "por su número" in classify("classifier evaluate b.csv --model c").err
    by_number = "--column 1 --model c --json"
    assert (
        classify(f"classifier evaluate b.csv --label-column 2 {by_number}").json["examples"]
        == 16
    )
    found = classify(f"classifier predict --file b.csv {by_number}").json
    assert [(row["1"], row["prediccion"]) for row in found] == ROWS


@pytest.mark.parametrize(
    ("text", "flag", "limit"),
    [("x " * 501, "--explain", 500), ("x " * 5001, "", 5000), ("ñ" * 25_001, "", 50_000)],
    ids=range(3),
)
def test_a_long_row_is_refused_with_its_line_before_the_model_is_read(cli, text, flag, limit):
    write_table("b.csv", [HEADER, *ROWS[:2], (text, "ñu")])
    result = cli(f"classifier predict --file b.csv --model no-existe {flag}")
    assert re.search(f"línea 4 .* límite es {limit}\\.", result.err)


def interrupt(cli, monkeypatch, command, owner, method):
    def stop(*_, **__):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(owner, method, stop)
        assert cli(command).code == 130


@pytest.mark.parametrize(
    "moment",
    [(run._Reporter, "__call__"), (birnn.Classifier, "replica")],
    ids=["red", "réplica"],
)
def test_an_interrupted_run_is_not_calibrated_until_it_is_resumed(table, monkeypatch, moment):
    train = "classifier train a.csv --from m --unlabelled 'mi año.txt' --epochs 2 --seed 3"
    table(f"{train} -o alone")
    interrupt(table, monkeypatch, f"{train} -o d", *moment)
    assert birnn.load("d").calibration is None
    assert "no está calibrado" in table("classifier predict ñu --model d").err
    result = table("classifier train a.csv -o d --resume")
    assert contents("d") == contents("alone") and birnn.load("d").transferred
    assert "sin etiquetar" not in result.err and not list(Path().glob("d.*"))


def test_resuming_with_other_unlabelled_text_is_refused_by_name(table, monkeypatch):
    train = "classifier train a.csv --from m --unlabelled 'mi año.txt' --epochs 2 -o d"
    interrupt(table, monkeypatch, train, run._Reporter, "__call__")
    with Path("mi año.txt").open("a", encoding="utf-8") as file:
        file.write("El loro habla.\n")
    result = table(f"{train} --resume")
    assert result.code and "--unlabelled es otro" in result.err


def test_unlabelled_text_changes_where_the_network_starts(table):
    train = "classifier train a.csv --from m --epochs 1"
    assert table(f"{train} -o d").code == table(f"{train} --unlabelled a.csv -o e").code == 0
    assert contents("d")[1]["left.0.V"] != contents("e")[1]["left.0.V"]


@pytest.mark.parametrize(
    ("text", "flags", "message"),
    [
        ("texto,etiqueta\nuno,a\ndos,A\n", "", "hacen falta dos clases"),
        ("texto,tema\nuno,a\ndos,b\n", "", "ninguna columna «etiqueta».*--label-column"),
        ("texto\nuno\ndos\n", "", "ninguna columna «etiqueta»"),
        ("etiqueta\na\nb\n", "", "falta la columna de los textos"),
        ("texto,etiqueta\n,a\n", "", "ninguna fila con texto"),
        ("texto,etiqueta\nuno,a\n" + "x " * 5001 + ",b\n", "", "línea 3 .* 5000"),
        ("texto,etiqueta\n" + "".join(f"x,{i}\n" for i in range(301)), "", "300 clases"),
        ("texto,etiqueta\n" + "".join(f"x,{i}.5\n" for i in range(20)), "", "son cantidades"),
        ("", "--unlabelled toy", "--from general"),
        ("", "--from m --cell gru", "quita --cell"),
    ],
    ids=range(10),
)
def test_what_cannot_be_learned_is_explained(cli, text, flags, message):
    Path("b.csv").write_text(text, encoding="utf-8")
    result = cli(f"classifier train b.csv -o d {flags}")
    assert result.code and re.search(message, result.err) and not Path("d").exists()
