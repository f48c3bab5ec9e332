import csv
import math
from pathlib import Path

import pytest

import birnn

TABLE = (
    'ítem;condición;token;oración\r\n007;=1+1;a;"El perro; come"\r\n'
    "2;-3,5;b;\r\n3;c;c;un gato\r\n"
)


def test_rows_are_the_python_values_in_bits(cli, toy):
    Path("a.txt").write_text("el perro come\n\nun gato\n")
    rows = cli("surprisal a.txt --model m --json").json
    assert [(r["sentence_id"], r["token_id"], r["token"]) for r in rows][2:4] == [
        (1, 3, "come"),
        (2, 1, "un"),
    ]
    for key, view in ("", "left"), ("_right", "right"), ("_both", "both"):
        nats = dict(birnn.surprisal(toy, "el perro come", view))
        expected = [nats[row["token"]] / math.log(2) for row in rows[:3]]
        assert [row[f"surprisal{key}"] for row in rows[:3]] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("encoding", "flag"), [("utf-8-sig", ""), ("cp1252", "--encoding cp1252")]
)
def test_an_excel_table_keeps_its_columns_as_text(cli, caplog, encoding, flag):
    Path("e.csv").write_bytes(TABLE.encode(encoding))
    result = cli(f"surprisal e.csv --column oración --model m -o s.csv {flag}")
    assert "«;»" in result.err and "ninguna fila: 3" in caplog.text
    with Path("s.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file, delimiter=";"))  # como la tabla de entrada
    assert [row["sentence_id"] for row in rows] == [*"111133"]
    assert list(rows[2].items())[2:] == [
        ("token", ";"),
        *dict.fromkeys(["surprisal", "surprisal_right", "surprisal_both"], "").items(),
        ("unknown", "True"),
        *{"word_id": "2", "word": "perro;", "region": "1"}.items(),
        ("ítem", "007"),
        ("condición", "'=1+1"),
        ("input_token", "a"),
        ("oración", "El perro; come"),
    ]


@pytest.mark.parametrize(
    ("text", "message"), [(" \n", "vacío"), ("el\n" + "el " * 1001, "línea 2.*límite")]
)
def test_bad_input_is_explained(cli, text, message):
    Path("a.txt").write_text(text)
    result = cli("surprisal a.txt --model m")
    assert result.code == 1 and all(part in result.err for part in message.split(".*"))


@pytest.fixture
def reader(cli, random_model):
    """Un modelo de piezas que lee pasajes, guardado como `p`."""
    known = birnn.Vocabulary.build(["El perro come."] * 2, tokenizer=birnn.PieceTokenizer())
    model = random_model(known, passages=True)
    birnn.save(model, "p")
    return model


ITEM = "—¿Vino | Ana de EE. UU.? | Sí,|ayer."


def test_every_token_leads_back_to_its_typed_word_and_region(cli, reader):
    Path("a.txt").write_text(ITEM, encoding="utf-8")
    rows = cli("surprisal a.txt --model p --json").json
    assert [(r["token"], r["word_id"], r["word"], r["region"]) for r in rows] == [
        *((token, 1, "—¿Vino", 1) for token in ("—", "¿", "vino")),
        *[
            ("ana", 2, "Ana", 2),
            ("de", 3, "de", 2),
            ("ee.uu.", 4, "EE.", 2),
            ("?", 5, "UU.?", 2),
        ],
        *[
            ("sí", 6, "Sí,", 3),
            (",", 6, "Sí,", 3),
            ("ayer", 7, "ayer.", 4),
            (".", 7, "ayer.", 4),
        ],
    ]
    plain = birnn.surprisal(reader, ITEM.replace("|", " "))
    bits = [value / math.log(2) for token, value in plain if token != "<EOS>"]
    assert [row["surprisal"] for row in rows] == pytest.approx(bits)


def test_words_and_regions_sum_the_same_bits(cli, reader):
    Path("a.txt").write_text(ITEM, encoding="utf-8")
    tokens, words, regions = (
        cli(f"surprisal a.txt --model p --json --by {by}").json
        for by in ("token", "word", "region")
    )
    assert [row["word"] for row in words] == ITEM.replace("|", " ").split()
    assert [row["text"] for row in regions] == ["—¿Vino", "Ana de EE. UU.?", "Sí,", "ayer."]
    for name in "surprisal", "surprisal_right":
        totals = [sum(row[name] for row in rows) for rows in (tokens, words, regions)]
        assert totals == pytest.approx(totals[:1] * 3)


def test_another_sign_can_mark_the_regions(cli, reader):
    Path("a.txt").write_text("el | perro / come", encoding="utf-8")
    rows = cli("surprisal a.txt --model p --json --by region --region-mark /").json
    assert [row["text"] for row in rows] == ["el | perro", "come"]
    assert cli("score 'el | perro' --model p --json").json[0]["tokens"] == ["el", "perro"]


@pytest.mark.parametrize(
    "context, text, whole",
    [
        ("Ana vino.", "El perro come.", "Ana vino. El perro come."),
        ("Ana vino", "El perro come.", birnn.Passage(["Ana vino", "El perro come."])),
        ("Ana dice que", "el perro come.", "Ana dice que el perro come."),
        ("Es de", "El perro come.", "Es de El perro come."),
        ("Compró", "3 perros caros.", "Compró 3 perros caros."),
        ("", "El perro come.", "El perro come."),
    ],
)
def test_the_context_is_read_and_given_no_rows(cli, reader, context, text, whole):
    Path("a.csv").write_text(f"antes,texto\n{context},{text}\n", encoding="utf-8")
    rows = cli("surprisal a.csv --context-column antes --model p --json").json
    assert [(row["token_id"], row["antes"]) for row in rows] == [
        (t, context) for t in (1, 2, 3, 4)
    ]
    bits = [value / math.log(2) for _, value in birnn.surprisal(reader, whole)[-5:-1]]
    assert [row["surprisal"] for row in rows] == pytest.approx(bits)


def test_a_huge_word_is_refused_with_its_line(cli, reader):
    Path("a.txt").write_text("el perro\n" + "a" * 100_000, encoding="utf-8")
    for command in "surprisal a.txt", "score --file a.txt":
        assert "La línea 2 de «a.txt» ocupa 100000 bytes" in cli(f"{command} --model p").err
