"""Las órdenes del traductor."""

from pathlib import Path

import pytest

PAIRS = 'El perro come.\tThe dog eats.\r\n\r\n"Di ""sí""."\t"Say ""yes""."\r\n'
TEXTS = ["Ximena tiene 4 gatos. ¿Dónde están?", "No me gusta el café. Quiero agua."]


def write(name, text):
    Path(name).write_bytes(text.encode())


def test_a_translator_trains_translates_each_text_and_is_scored(cli):
    write("p.tsv", PAIRS)
    flags = "--embedding-dim 64 --hidden-dim 16 --decoder-dim 64 --dropout 0 --epochs 500"
    assert "de «El perro come.» a «The dog" in cli(f"translator train p.tsv -o t {flags}").err
    found = cli("translator translate 'El perro come. El perro come.' '' --model t --json").json
    assert found == [{"text": "the dog eats. the dog eats."}, {"text": ""}]
    scores = cli("translator evaluate p.tsv --model t --json").json
    assert scores == {"bleu": pytest.approx(100), "chrf": 100, "sentences": 2}
    assert "no un traductor" in cli("translator translate hola --model m").err


@pytest.mark.filterwarnings("default")
def test_evaluate_scores_what_translate_prints_whichever_language_comes_first(cli):
    write("a.txt", "\n".join(TEXTS))
    pairs = list(
        zip(TEXTS, cli("translator translate --file a.txt").out.splitlines(), strict=True)
    )
    write("p.tsv", "".join(f"{source}\t{target}\n" for source, target in pairs))
    write("r.tsv", "".join(f"{target}\t{source}\n" for source, target in pairs))
    straight, crossed = (cli(f"translator evaluate {name}.tsv --json") for name in "pr")
    assert straight.json == {"bleu": pytest.approx(100), "chrf": 100, "sentences": 2}
    assert crossed.json == straight.json
    assert "al revés" in crossed.err and not straight.err


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", 'id,texto\n1,"Tengo\nhambre."\n2,\n3,Es\u2028tarde.\n'),
        ("a.txt", "Tengo\x0chambre.\n\nEs\u2028tarde.\n"),
    ],
)
def test_there_is_one_answer_a_row(cli, name, text):
    write(name, text)
    assert cli(f"translator translate --file {name}").out == "i'm hungry.\n\nit's late.\n"


@pytest.mark.parametrize("long", ["a " * 201, "x" * 100_000], ids=["palabras", "letras"])
def test_a_row_over_the_limit_is_named(cli, long):
    write("a.txt", f"Hola.\n\n{long}\n")
    result = cli("translator translate --file a.txt")
    assert (result.code, result.out) == (1, "") and "línea 3 de «a.txt»" in result.err
