import numpy as np
import pytest

import birnn

NAME = "proyecto"


def settings(path):
    return {
        "ajustes": {"PATH = None": f"PATH = {str(path)!r}"},
        "abrir-prueba": "OPEN_TEST = True",
    }


@pytest.fixture
def corpus(tmp_path):
    animals, actions = ["gato", "perro", "loro", "pez"], ["come", "mira", "busca", "quiere"]
    lines = [f"El {a} {v} al {b}." for a in animals for v in actions for b in animals]
    path = tmp_path / "mi corpus.txt"
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def test_grading_neither_reads_the_corpus_nor_trains(grade, corpus, monkeypatch):
    calls = []
    for name in ("read_sentences", "train"):
        monkeypatch.setattr(birnn, name, lambda *args, **kwargs: calls.append(args))
    result = grade(NAME, settings(corpus), experiments=True)
    assert result.points == 30 and not calls
    assert result.output.count("no se ejecuta al calificar") == 3


def test_the_students_copy_runs_the_whole_project(grade, corpus):
    answers = settings(corpus) | {"entrenamiento": {"epochs=8": "epochs=1"}}
    result = grade(NAME, answers, hidden=False, experiments=True)
    names = result.namespace
    assert "✗" not in result.output and "Pendiente" not in result.output
    assert sum(len(names[part]) for part in ("train", "validation", "test")) == 64
    for cell, part in [("validacion", "validation"), ("prueba", "test")]:
        a, b = (birnn.perplexity(names["models"][v, 2], names[part]) for v in "AB")
        assert f"2 {a:8.1f} {b:8.1f}" in result.printed[f"experimento-{cell}"]


def test_a_blank_copy_with_a_corpus_says_what_is_pending(grade, corpus):
    result = grade(NAME, settings(corpus), blank=True, hidden=False, experiments=True)
    assert result.output.count("Pendiente") == 6 and "✗" not in result.output


def test_the_model_answers_agree_with_the_code(solved):
    arguments = map(np.array, ([6, 10], [4, 14], [2, 4], [[0, 0], [0, 1], [1, 1]]))
    assert solved.namespace["bootstrap"](*arguments) == pytest.approx(
        [2.718, 0.717, 0.368], abs=5e-4
    )
