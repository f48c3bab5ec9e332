import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import birnn

NAME = "puntuacion"


def test_another_correct_solution_is_accepted(grade):
    loops = """
def sentence_scores(log_p, ids, lengths):
    return [log_p[i, range(n - 1), ids[i, 1:n]].sum() for i, n in enumerate(lengths)]
"""
    product = """
def channel(typed, intended, epsilon):
    p = float(len(typed) == len(intended))
    for y, w in zip(typed, intended):
        p *= epsilon * (y == without_accent(w)) + (1 - epsilon) * (y == w)
    return np.log(p)
"""
    result = grade(NAME, {"oraciones": loops, "canal": product})
    assert result.points == 70 and "✗" not in result.output


def test_the_scores_are_the_packages(solved):
    names, words = solved.namespace, ["sé", "que", "se", "fue", "."]
    expected = birnn.log_probability(names["model"], words)
    assert names["from_left"]([words]) == pytest.approx([expected], abs=1e-4)


def test_the_model_answers_agree_with_the_code(solved):
    for claim in ["pasado: acierta 22 de 28", "entera: acierta 28", "mezcla: acierta 28"]:
        assert claim in solved.output
    assert "pone «si» con p = 0.91" in solved.output
    assert solved.namespace["vocabulary"].unknown("habló con mi madre.") == []


@given(st.lists(st.sampled_from(["el", "él", "sí", "año"]), max_size=3), st.floats(0.01, 0.99))
def test_the_channel_is_a_distribution(solved, intended, epsilon):
    outputs = itertools.product(["el", "él", "si", "sí", "año"], repeat=len(intended))
    log_p = [solved.namespace["channel"](typed, intended, epsilon) for typed in outputs]
    assert np.exp(log_p).sum() == pytest.approx(1)
