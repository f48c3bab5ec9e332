import itertools
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

import birnn
from birnn.cli.preparation import hold_out, matching_tokenizer
from birnn.training import loop

BASE = "train 'mi año.txt' --embedding-dim 6 --hidden-dim 5 --epochs 3"
TRAIN = f"{BASE} --tokenizer words"


@pytest.fixture
def fail_at(monkeypatch):
    """Lanza un error, una sola vez, en ese paso. Cada época de `TRAIN` tiene cuatro."""

    def arm(step, error):
        steps, update = itertools.count(1), loop._update

        def failing(*args):
            if next(steps) == step:
                raise error
            update(*args)

        monkeypatch.setattr(loop, "_update", failing)

    return arm


def suggested(result):
    return [line[8:] for line in result.err.splitlines() if line.startswith("  birnn ")]


def test_training_reports_saves_and_suggests_commands_that_work(cli):
    result = cli(f'{TRAIN} -o "l\'año $x" --cell gru --layers 2 --dropout 0 --max-vocab 9')
    assert (result.code, result.out) == (0, "")
    assert "Validación: 8 oraciones." in result.err
    assert "época 1/3" in result.err and "en validación; faltan" in result.err
    assert "\r" not in result.err
    model = birnn.load("l'año $x")
    a = model.architecture
    assert (a.cell, a.embedding_dim, a.hidden_dim, a.layers, a.dropout) == ("gru", 6, 5, 2, 0)
    assert len(model.vocabulary) == 9
    assert not list(Path().glob("*.checkpoint*"))
    assert {cli(line).code for line in suggested(result)} == {0}


def test_it_is_the_librarys_training_with_the_librarys_defaults(cli):
    assert "Sin validación" in cli("train toy -o a --epochs 2").err
    sentences = birnn.load_corpus("toy").train
    model = birnn.LanguageModel(
        birnn.Vocabulary.build(sentences, tokenizer=birnn.PieceTokenizer())
    )
    birnn.train(model, sentences, epochs=2, progress=False)
    birnn.save(model, "b")
    assert Path("a").read_bytes() == Path("b").read_bytes()


def test_given_validation_holds_nothing_out_and_warns_of_overlap(cli):
    err = cli(f"{TRAIN} -o a --validation 'mi año.txt'").err
    assert "Entrenamiento: 80 oraciones" in err and "80 están también" in err


def test_ctrl_c_keeps_the_best_model_and_its_command_resumes_exactly(cli, fail_at):
    cli(f"{TRAIN} -o whole")
    fail_at(7, KeyboardInterrupt)
    result = cli(f"{TRAIN} -o 'a medias'")
    assert result.code == 130 and "época 1, está en «a medias»" in result.err
    assert cli("generate --model 'a medias'").code == 0
    assert Path("a medias").read_bytes() != Path("whole").read_bytes()
    [command] = suggested(result)
    resumed = cli(command)
    assert "época 1/3" not in resumed.err and "época 2/3" in resumed.err
    assert Path("a medias").read_bytes() == Path("whole").read_bytes()


@pytest.mark.parametrize("step", [1, 7])
@pytest.mark.parametrize("error", [KeyboardInterrupt, MemoryError, FloatingPointError("nan")])
def test_an_existing_model_survives_a_failed_run(cli, fail_at, step, error):
    before = Path("m").read_bytes()
    fail_at(step, error)
    assert cli(f"{TRAIN} -o m").code in (1, 130)
    assert Path("m").read_bytes() == before


def test_an_unfinished_run_is_not_lost_to_other_settings(cli, fail_at):
    fail_at(7, MemoryError)
    assert "No hay memoria" in cli(f"{TRAIN} -o a").err
    before = Path("a.checkpoint").read_bytes()
    assert "--seed era 0 y ahora es 1" in cli(f"{TRAIN} -o a --seed 1 --resume").err
    fail_at(1, KeyboardInterrupt)
    cli(f"{TRAIN} -o a --seed 1")
    assert Path("a.checkpoint.old").read_bytes() == before


def test_too_little_text_is_refused(cli):
    Path("poco.txt").write_text("hola mundo\n" * 100)
    result = cli("train poco.txt -o a")
    assert result.code == 1 and "muy poco texto" in result.err


@pytest.mark.parametrize("distinct, held", [(49, 0), (50, 5), (1500, 100), (4000, 200)])
def test_hold_out_shares_nothing_and_keeps_frequent_sentences(distinct, held):
    sentences = [[str(i)] for i in range(distinct - 1)] * 2 + [["sí"]] * 30
    train, validation = hold_out(sentences)
    assert len(validation) == held
    assert train == [s for s in sentences if s not in validation]
    assert train.count(["sí"]) == 30


@pytest.mark.parametrize("lowercase", [True, False])
@pytest.mark.parametrize("compounds", [True, False])
def test_the_rules_of_a_tokenized_text_are_recovered(lowercase, compounds):
    rules = birnn.Tokenizer(lowercase, compounds)
    assert matching_tokenizer([[*rules("Vino la Sra."), "<unk>"]], birnn.Tokenizer()) == rules


def test_a_model_with_capitals_understands_typed_queries(cli):
    text = Path("mi año.txt").read_text("utf-8").replace(".", " .")
    Path("mi año.txt").write_text(text, "utf-8")
    cli(f"{TRAIN} -o a --format tokens")
    result = cli("score 'El perro come.' 'el PERRO come.' --model a --json")
    assert [row["tokens"] for row in result.json] == [["El", "perro", "come", "."]] * 2
    assert not result.err


@pytest.mark.parametrize(
    "options, kind",
    [("", "pieces"), ("--min-count 1", "words"), ("--format tokens", "words")]
    + [("--tokenizer words", "words"), ("--min-count 1 --tokenizer pieces", "pieces")],
)
def test_it_reads_pieces_unless_an_option_speaks_of_words(cli, options, kind):
    cli(f"{BASE} -o a {options}")
    assert birnn.load("a").vocabulary.tokenizer.kind == kind


@pytest.mark.parametrize("format, passages", [("lines", False), ("prose", True)])
def test_only_prose_joins_its_lines_into_passages(cli, format, passages):
    cli(f"{BASE} -o a --format {format}")
    assert birnn.load("a").architecture.passages is passages


@pytest.mark.parametrize(
    "options",
    [
        "--format prose --cell gru --seed 3 --hidden-dim 5",
        "--from m --dropout 0.3 --format prose",
    ],
)
def test_resume_takes_the_unsaid_options_from_the_checkpoint(cli, fail_at, options):
    begin = f"train 'mi año.txt' --epochs 3 --batch-tokens 200 {options}"
    cli(f"{begin} -o whole")
    fail_at(4, KeyboardInterrupt)
    assert cli(f"{begin} -o a").code == 130
    assert (
        "--layers era 1 y ahora es 2" in cli("train 'mi año.txt' -o a --resume --layers 2").err
    )
    assert "empezó sin --max-vocab" in cli("train 'mi año.txt' -o a --resume --max-vocab 9").err
    assert cli("train 'mi año.txt' -o a --resume").code == 0
    assert Path("a").read_bytes() == Path("whole").read_bytes()


@pytest.mark.parametrize("command", ["train 'mi año.txt'", "tagger train a.bio"])
def test_every_trainer_refuses_what_does_not_fit(cli, monkeypatch, command):
    Path("a.bio").write_text("Ana\tB-PER\nvino\tO\n\n", encoding="utf-8")
    assert "hasta 100 capas" in cli(f"{command} -o a --layers 100000 --hidden-dim 1").err
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=10**8))
    result = cli(f"{command} -o a --hidden-dim 700")
    assert result.code == 1 and "Este entrenamiento necesita unos" in result.err
