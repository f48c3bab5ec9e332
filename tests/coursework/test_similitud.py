import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

NAME = "similitud"


def test_another_correct_solution_is_accepted(grade):
    masked = """
def ppmi(M):
    M /= M.sum()
    pmi = np.log(M) - np.log(M.sum(0)) - np.log(M.sum(1, keepdims=True))
    return np.where(pmi > 0, pmi, 0).tolist()
"""
    result = grade(NAME, {"ppmi": masked})
    assert result.points == 70 and "✗" not in result.output


@given(st.integers(0, 1000))
def test_no_rotation_or_reflection_beats_align(solved, seed):
    X, Y = np.random.default_rng(seed).normal(size=(2, 6, 2))
    error = np.linalg.norm(solved.namespace["align"](X, Y, list(range(6))) - Y)
    turned = np.outer(np.exp(1j * np.linspace(0, 2 * np.pi, 2000)), X @ [1, 1j])
    errors = np.linalg.norm(np.vstack([turned, turned.conj()]) - Y @ [1, 1j], axis=1)
    assert error == pytest.approx(errors.min(), abs=1e-4)


def test_the_model_answers_agree_with_the_code(solved, toy):
    names, words = solved.namespace, sorted(set().union(*toy))
    M = names["cooccurrences"]([[words.index(w) for w in s] for s in toy], len(words), 1)
    el, perro, la, cuerda = map(words.index, ["el", "perro", "la", "cuerda"])
    assert names["ppmi"](M)[[el, la], [perro, cuerda]] == pytest.approx(
        [1.204, 2.996], abs=5e-4
    )
    for figure in ["0.36", "0.05", "2102", "41.4%", "18.6%", "22.4%", "japón → méxico"]:
        assert figure in solved.output
