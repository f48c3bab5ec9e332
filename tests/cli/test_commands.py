import json
import os
import re
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

import click
import pytest

import birnn
from birnn.cli import COMMANDS, app

PROGRAM = [sys.executable, "-m", "birnn"]


def test_fill(cli, toy):
    expected = birnn.fill(toy, "el ___ come", top=2)
    result = cli("fill 'El ___ come' --model m --top 2 --json")
    assert result.json == [{"text": c.text, "score": c.score} for c in expected]
    assert not result.err
    first = cli("fill 'el ___ come' --model m").out.splitlines()[0]
    assert re.fullmatch(rf" *\d+\.\d %  {expected[0].text}", first)


def test_the_default_model_is_the_bundled_one(cli):
    best = birnn.fill(birnn.load("general"), "los niños ___ en la casa")[0]
    assert cli("fill 'los niños ___ en la casa' --json").json[0]["text"] == best.text


def test_score(cli, toy):
    result = cli("score 'el perro come' 'un ñu' --model m --json")
    assert result.json == [
        {
            "tokens": text.split(),
            "log_probability": birnn.log_probability(toy, text),
            "pseudo_log_likelihood": birnn.pseudo_log_likelihood(toy, text),
        }
        for text in ("el perro come", "un ñu")
    ]
    assert "«ñu»" in result.err


def test_generate(cli, toy):
    texts = cli("generate el --model m --seed 3 --count 8 --json").json
    assert texts[0] == {"text": birnn.generate(toy, "el", seed=3)}
    assert len(texts) == 8 and len({row["text"] for row in texts}) > 1
    backward = birnn.generate(toy, "come", view="right", temperature=0)
    assert cli("generate come --model m --backward --temperature 0").out == backward + "\n"


def test_similar(cli, toy):
    expected = [{"word": w, "similarity": s} for w, s in birnn.neighbors(toy, "perro", top=3)]
    assert cli("similar Perro --model m --top 3 --json").json == expected


def test_evaluate(cli, toy):
    result = cli("evaluate toy --model m --json").json
    assert result == asdict(birnn.evaluate(toy, birnn.load_corpus("toy").train))
    keys = ["perplexity", "pseudo_perplexity", "gap_accuracy", "tokens", "unknown_rate"]
    assert list(result) == [*keys, "bits_per_character", "word_gap_accuracy"]
    assert cli("evaluate toy --model m").out.split()[-1] == "34"


def test_evaluate_uses_the_models_rules_and_keeps_long_sentences_whole(cli):
    rules = birnn.Tokenizer(lowercase=False, compounds=False)
    birnn.save(birnn.LanguageModel(birnn.Vocabulary.build("Son 3,5", tokenizer=rules)), "n")
    Path("a.txt").write_text("Son 3,5 " * 100)
    result = cli("evaluate a.txt --model n --json").json
    assert (result["tokens"], result["unknown_rate"]) == (401, 0)


def test_tokenize_reads_back_unchanged(cli):
    Path("a.txt").write_text("La Sra. Paz fue a EE. UU. en 2.º lugar. ¿Y <unk>?", "utf-8")
    out = cli("tokenize a.txt").out
    assert out == "la sra. paz fue a ee.uu. en 2.º lugar .\n¿ y <unk> ?\n"
    Path("b.txt").write_text(out, "utf-8")
    assert cli("tokenize b.txt --format tokens").out == out


def test_export(cli):
    assert cli("export --model m -o v.txt").code == 0
    assert Path("v.txt").read_text("utf-8").startswith("12 8\n")
    assert cli("export --model m -o p --format projector").code == 0
    assert len(Path("p/metadata.tsv").read_text("utf-8").split()) == 12


@pytest.mark.parametrize(
    "line, code, message",
    [
        ("fil", 2, "¿Querías decir «fill»?"),
        ("fill", 2, "Falta ORACIÓN"),
        ("fill el ___ come", 2, "entre comillas"),
        ("fill '-hola, ___'", 2, "después de «--»"),
        ("fill x --tpo 1", 2, "¿Querías decir «--top»?"),
        ("fill x --top", 2, "--top necesita un valor"),
        ("fill x --top 0", 2, "--top debe ser un entero mayor o igual que 1"),
        ("fill x --json=1", 2, "--json no lleva valor"),
        ("train toy", 2, "Falta -o/--output"),
        ("train toy -o x --cell rnn", 2, "elman, gru, lstm"),
        ("train toy -o x --dropout 0,3", 2, "punto decimal"),
        ("fill 'el perro' --model m", 1, "ningún hueco"),
        (f"score '{'a ' * 1001}' --model m", 1, "el límite es 1000"),
        ("score '' --model m", 1, "vacía"),
        ("similar pero --model m", 1, "«perro»"),
        ("similar 'el perro' --model m", 1, "una sola palabra"),
        ("generate --model falta", 1, "cotidiano"),
        ("generate --model 'mi año.txt'", 1, "no es un modelo"),
        ("tokenize falta.txt", 1, "No existe"),
        (f"tokenize {'x' * 300}", 1, "xxx»"),
        ("export --model m -o m", 1, "se perdería"),
        ("train 'mi año.txt' -o './mi año.txt'", 1, "se perdería"),
        ("train . -o 'mi año.txt'", 1, "se perdería"),
        ("train toy --validation 'mi año.txt' -o 'mi año.txt'", 1, "se perdería"),
        ("train toy -o falta/x", 1, "no existe la carpeta"),
        ("train toy -o .", 1, "es una carpeta"),
        ("train toy -o m --hidden-dim 1000000", 1, "millones de parámetros"),
        ("train toy -o m --resume", 1, "nada que retomar"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_an_error_is_one_line_and_touches_no_file(cli, line, code, message):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = cli(line)
    assert (result.code, result.out, result.err.count("\n")) == (code, "", 1)
    assert message in result.err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.parametrize("name", ["", *COMMANDS])
def test_help_is_spanish_and_has_examples(cli, name):
    result = cli(f"{name} --help")
    assert result.code == 0 and result.out.startswith("Uso: birnn") and "Ejemplo" in result.out
    english = r"\b(Usage|Options|OPTIONS|Commands|Show|default|required|TEXT|INTEGER|ARGS)\b"
    assert not re.search(english, result.out)


def test_the_manual_names_every_option():
    book = Path(__file__).parents[2] / "book"
    pages = [book / "linea-de-comandos.md", *book.glob("manual-*.md")]
    manual = "".join(page.read_text("utf-8") for page in pages)
    for name in COMMANDS:
        assert f"birnn {name}" in manual
        for option in app.get_command(None, name).params:
            assert isinstance(option, click.Argument) or option.opts[-1] in manual


def test_json_survives_a_console_that_cannot_show_it(cli):
    done = subprocess.run(
        [*PROGRAM, "score", "ñu 😀", "--model", "m", "--json"],
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        capture_output=True,
        check=True,
    )
    assert json.loads(done.stdout.decode("ascii"))[0]["tokens"] == ["ñu", "😀"]


def test_a_closed_pipe_ends_quietly():
    read_end, write_end = os.pipe()
    os.close(read_end)
    done = subprocess.run(
        [*PROGRAM, "tokenize", "toy"], stdout=write_end, stderr=subprocess.PIPE
    )
    os.close(write_end)
    assert (done.returncode, done.stderr) == (141, b"")


def test_a_query_imports_nothing_heavy():
    code = "import sys, birnn.cli as c; c.main(['fill', '___']); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code]).decode().split()
    assert "birnn.gaps" in modules
    assert not {"matplotlib", "sklearn", "sentencex", "conllu", "psutil"} & set(modules)
