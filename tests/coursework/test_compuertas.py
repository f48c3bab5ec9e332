import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import birnn

NAME = "compuertas"


def test_other_weights_that_follow_the_quotes_are_accepted(grade):
    weights = (
        "def quote_weights(): return [[0, 0], [30, -9], [0, 4]], [[0], [0], [-16]], [0] * 3"
    )
    result = grade(NAME, {"comillas": weights})
    assert result.points == 70 and "✗" not in result.output


@given(st.integers(1, 6), st.integers(0, 1000))
def test_backward_agrees_with_finite_differences(solved, steps, seed):
    forward, backward = solved.namespace["forward"], solved.namespace["backward"]
    f, g, dh = np.random.default_rng(seed).uniform(0.1, 0.9, (3, steps, 2))
    df, dg = backward(f, g, forward(f, g), dh)
    errors = birnn.check_gradients(
        lambda: (forward(f, g) * dh).sum(), {"f": f, "g": g}, {"f": df, "g": dg}
    )
    assert max(errors.values()) < 1e-6


def test_the_model_answers_agree_with_the_code(solved):
    assert "True" in solved.output and "10, con 8977" in solved.output
    for bias, _, accuracy, subject, noise in solved.namespace["results"]:
        assert accuracy == pytest.approx(1 if bias == 3 else 0.25, abs=0.06)
        assert bias != 3 or 0.8 < subject < 0.9 < noise
