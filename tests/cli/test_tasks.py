"""Las órdenes del clasificador y de las entidades."""

import csv
import re
from pathlib import Path

import pytest

import birnn

SMALL = "--embedding-dim 8 --hidden-dim 8"
ROWS = [(f"{a} {s}, {v}", s) for a in ("el", "un") for s in ("perro", "ñu") for v in "abcd"]
BIO = "".join(
    f"{verb}\tO\nen\tO\n{place}\n#\tO\n\n"
    for verb in ("Vivo", "Estoy")
    for place in ("Perú\tB-LUG", "La\tB-LUG\nPaz\tI-LUG", "casa\tO")
)


def write(name, text, encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))


def write_table(name, rows, delimiter=",", encoding="utf-8"):
    with Path(name).open("w", newline="", encoding=encoding) as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)


def weights(name):
    return {key: p.value.tolist() for key, p in birnn.load(name).stored().items()}


@pytest.fixture
def classify(cli):
    write_table("a.csv", [("texto", "etiqueta"), *ROWS])
    assert cli(f"classifier train a.csv -o c --epochs 2 {SMALL}").code == 0
    return cli


def test_a_table_as_excel_saves_it_trains_the_same_classifier(classify, caplog):
    rows = [
        ("Clase", "Frase"),
        *((f" {y}", x) for x, y in ROWS),
        ("ñu", " "),
        ("", "sin clase"),
    ]
    write_table("b.csv", rows, ";", "cp1252")
    names = "--column frase --label-column clase --encoding cp1252"
    classify(f"classifier train b.csv -o d --epochs 2 {SMALL} {names}")
    assert "que se omiten: 18, 19." in caplog.text and weights("c") == weights("d")


def test_evaluate_counts_a_new_label_as_a_miss(classify):
    write_table("b.tsv", [("texto", "etiqueta"), *ROWS[:3], ("un ñu", "loro")], "\t")
    result = classify("classifier evaluate b.tsv --model c --json")
    assert result.json == {"accuracy": 0.75, "macro_f1": pytest.approx(1 / 3), "examples": 4}
    assert "errores: loro" in result.err
    assert "loro (1 como ñu)" in classify("classifier evaluate b.tsv --model c").out


def test_predictions_go_beside_the_rows_and_text_stays_text(classify):
    write_table("b.csv", [("id", "texto", "prediccion"), (7, "=un ñu", "x"), (8, "", "y")])
    for _ in range(2):  # su propia salida sí se reemplaza
        assert (
            classify("classifier predict --file b.csv --explain --model c -o p.csv").code == 0
        )
    header, first, empty = csv.reader(Path("p.csv").read_text("utf-8").splitlines())
    assert header == [
        "id",
        "texto",
        "input_prediccion",
        "prediccion",
        "probabilidad",
        "palabras",
    ]
    assert first[:4] == ["7", "'=un ñu", "x", "ñu"] and first[5].startswith("ñu")
    assert empty == ["8", "", "y", "", "", ""]
    assert "se perdería" in classify("classifier predict ñu --model c -o a.csv").err
    assert (
        classify("classifier predict 'el perro' --model c --json").json[0]["prediccion"]
        == "perro"
    )


def test_unlabelled_text_changes_where_the_network_starts(classify):
    train = "classifier train a.csv --from m --epochs 1"
    assert (
        classify(f"{train} -o d").code == classify(f"{train} --unlabelled a.csv -o e").code == 0
    )
    assert weights("d")["left.0.V"] != weights("e")["left.0.V"]


@pytest.mark.parametrize(
    ("table", "flags", "message"),
    [
        ("texto,etiqueta\nuno,a\ndos,a\n", "", "hacen falta dos clases"),
        ("texto,tema\nuno,a\ndos,b\n", "", "ninguna columna «etiqueta».*--label-column"),
        ("texto\nuno\ndos\n", "", "ninguna columna «etiqueta»"),
        ("texto,etiqueta\n,a\n", "", "ninguna fila con texto"),
        ("texto,etiqueta\nuno,a\n" + "x " * 5001 + ",b\n", "", "línea 3 .* 5000"),
        ("texto,etiqueta\n" + "".join(f"x,{i}\n" for i in range(301)), "", "300 clases"),
        ("", "--unlabelled toy", "--from general"),
        ("", "--from m --cell gru", "quita --cell"),
    ],
    ids=range(8),
)
def test_what_cannot_be_learned_is_explained(cli, table, flags, message):
    write("b.csv", table)
    result = cli(f"classifier train b.csv -o d {flags}")
    assert result.code and re.search(message, result.err) and not Path("d").exists()


@pytest.fixture(scope="module")
def finder(tmp_path_factory):
    file = tmp_path_factory.mktemp("bio") / "a.bio"
    write(file, BIO)
    sentences = birnn.read_bio(file)
    model = birnn.Tagger(sentences, crf=True, embedding_dim=8, hidden_dim=8, dropout=0)
    birnn.train_tagger(model, sentences, epochs=60, learning_rate=0.05, progress=False)
    return model


@pytest.fixture
def find(cli, finder):
    write("a.bio", BIO)
    finder.save("t")
    return cli


def test_entities_come_with_their_place_in_each_line(find):
    write("texto.txt", "Vivo en casa #\r\n\r\n  Estoy en La  Paz#\r\nVivo en Peru\u0301 #")
    assert find("tagger tag --file texto.txt --model t --json").json == [
        {"line": 3, "start": 11, "end": 18, "type": "LUG", "text": "La  Paz"},
        {"line": 4, "start": 8, "end": 13, "type": "LUG", "text": "Peru\u0301"},
    ]
    assert find("tagger tag 'Vivo en casa #' --model t").out == "line\tstart\tend\ttype\ttext\n"
    assert find("tagger tag --file a.bio --model t").out == BIO


def test_offsets_run_through_a_text_of_several_lines(finder):
    text = "Vivo en Perú #\r\n\nEstoy en La Paz #"
    assert [(e.start, e.end) for e in finder.entities(text)] == [(8, 12), (26, 32)]


def test_evaluate_adds_the_scores_over_whole_entities(find):
    write(
        "b.bio", BIO.replace("Paz\tI-LUG", "Paz\tO", 1).replace("casa\tO", "casa\tB-NUEVA", 1)
    )
    result = find("tagger evaluate b.bio --model t --json")
    scores = [result.json[key] for key in ("precision", "recall", "f1")]
    assert scores == pytest.approx([3 / 4, 3 / 5, 6 / 9]) and "B-NUEVA" in result.err


def test_a_tagger_carries_its_language_model_unchanged(find):
    flags = f"--crf --from m --validation a.bio --epochs 2 {SMALL}"
    assert "F1" in find(f"tagger train a.bio -o u {flags}").err
    inner = {k[11:]: v for k, v in weights("u").items() if k.startswith("pretrained.")}
    assert inner == weights("m")
    Path("m").unlink()
    assert find("tagger evaluate a.bio --model u --json").json["words"] == 26


def test_a_crf_trains_on_stray_inside_tags_and_never_writes_one():
    data = [birnn.Tagged(["a", "b", "c"], ["O", "I-X", "I-X"])]
    model = birnn.Tagger(data, crf=True, embedding_dim=4, hidden_dim=4)
    birnn.train_tagger(model, data, epochs=2, progress=False)
    model.output.b.value[model.tags.index("I-X")] = 50
    assert model.predict([["a", "b", "c"]]) == [["B-X", "I-X", "I-X"]]
