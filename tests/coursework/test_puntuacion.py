import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import birnn

NAME = "puntuacion"

# El ejercicio, el error, las pruebas que pierde, sus puntos y la pista visible.
MISTAKES = [
    (
        "oraciones",
        {"t < lengths[:, None]": "t < lengths[:, None] - 1"},
        {"oraciones-final"},
        5,
        "factor de <EOS>",
    ),
    (
        "oraciones",
        {"t - 1, ids": "t, ids"},
        {"oraciones-palabras", "oraciones-final"},
        11,
        "desfasado",
    ),
    (
        "oraciones",
        {"np.where(t < lengths[:, None], factors, 0)": "factors"},
        {"oraciones-relleno", "oraciones-imposibles"},
        7,
        "Puntúas el relleno",
    ),
    (
        "oraciones",
        {"np.where(t < lengths[:, None], factors, 0)": "((t < lengths[:, None]) * factors)"},
        {"oraciones-imposibles"},
        3,
        "Multiplicar por 0",
    ),
    (
        "canal",
        {"if word != plain:": "if True:", "seen == plain": "seen != word"},
        {"canal-intactas"},
        5,
        "ningún riesgo",
    ),
    (
        "canal",
        {"seen not in (word, plain)": "without_accent(seen) != plain"},
        {"canal-imposibles"},
        5,
        "nunca las pone",
    ),
    ("posterior", {" - log_joint.max()": ""}, {"posterior-largo"}, 5, "se redondean a cero"),
    (
        "decision",
        {"totals.get(word, 0) + p": "max(totals.get(word, 0), p)"},
        {"decision-repartida", "decision-confianza"},
        12,
        "candidata entera",
    ),
    (
        "mezcla",
        {"np.logaddexp(": "(lambda a, b: np.log(np.exp(a) + np.exp(b)))("},
        {"mezcla-largo"},
        3,
        "se redondea a cero",
    ),
]


@pytest.fixture(scope="module")
def solved(grade):
    return grade(NAME)


def test_the_solution_gets_every_point(solved):
    assert solved.points == solved.maximum == 70
    assert solved.output.count("✓") == 5 and "✗" not in solved.output


def test_the_blank_copy_runs_to_the_end_and_gets_nothing(grade):
    blank = grade(NAME, blank=True)
    assert blank.points == 0
    assert blank.output.count("Pendiente") == 6


@pytest.mark.parametrize(("exercise", "change", "lost", "points", "hint"), MISTAKES)
def test_a_mistake_loses_its_points_and_gets_its_hint(
    grade, exercise, change, lost, points, hint
):
    result = grade(NAME, {exercise: change})
    assert set(result.lost) == lost
    assert result.points == 70 - points
    assert hint in result.printed[f"{exercise}-comprobacion"]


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
