import numpy as np
from hypothesis import given
from hypothesis import strategies as st

NAME = "celdas"

SWAPPED = {"(1 - alpha) * h + alpha *": "alpha * h + (1 - alpha) *"}


def test_another_correct_solution_is_accepted(grade):
    one_by_one = """
def read_batch(x, lengths, left_cell, right_cell, m):
    states = np.zeros((2, *x.shape[:2], m))
    for i, n in enumerate(lengths):
        left, right = np.zeros((2, 1, m))
        for t in range(n):
            left = left_cell(left, x[i, t][None])
            right = right_cell(right, x[i, n - 1 - t][None])
            states[0, i, t], states[1, i, n - 1 - t] = left[0], right[0]
    return list(states)
"""
    weights = "def question_weights(): return [[3]], [[6, -6, -0.7]], [0]"
    result = grade(NAME, {"lectura": one_by_one, "pregunta": weights})
    assert result.points == 70 and "✗" not in result.output


def test_swapped_mix_is_not_blamed_on_the_matrices(grade):
    assert all("α" in hint for hint in grade(NAME, {"paso": SWAPPED}).lost.values())


def test_visible_checks_accept_what_the_graded_ones_accept(grade):
    vectors = """
def footprint(cell, x, other, m):
    def read():
        h = np.zeros(m)
        return np.array([h := cell(h, row) for row in x])
    first = read()
    x[0] = other
    return np.linalg.norm(first - read(), axis=1)
"""
    result = grade(NAME, {"huella": vectors})
    assert result.points == 70 and "✗" not in result.output
    assert "Un consejo: modificas `x`" in result.output


def test_the_model_answers_agree_with_the_code(solved):
    curves = solved.namespace["curves"]
    assert curves[0.5, 1][40] < 1e-13 and round(curves[0.5, 0.1][40], 2) == 0.01
    assert [curves[0.5, alpha][0].round(2) for alpha in (1, 0.1)] == [1.92, 0.19]
    assert curves[1, 1][40] < 0.01 and round(curves[3, 1][40]) == 7


@given(st.floats(-2, 2), st.floats(0.05, 1), st.integers(0, 100))
def test_the_bound_to_be_derived_holds(solved, v, alpha, seed):
    def cell(h, x):
        return solved.namespace["step"](h, x, np.array([[v]]), np.ones((1, 1)), 0.1, alpha)

    x = np.random.default_rng(seed).normal(size=(12, 1))
    e = solved.namespace["footprint"](cell, x, -x[0], 1)
    assert all(e <= (1 - alpha + alpha * abs(v)) ** np.arange(12) * e[0] + 1e-12)
