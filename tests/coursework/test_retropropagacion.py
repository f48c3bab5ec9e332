import numpy as np
import pytest

import birnn

NAME = "retropropagacion"


def test_handing_back_the_inherited_code_gets_nothing(grade):
    functions = {
        "contextos": "contexts",
        "entropia": "cross_entropy",
        "celda": "cell_backward",
        "embeddings": "embedding_gradient",
    }
    result = grade(NAME, {key: f"{f} = old_{f}" for key, f in functions.items()}, blank=True)
    assert result.points == 0
    assert result.output.count("✗") == 4


def test_another_correct_solution_is_accepted(grade):
    in_place = """
def directional_check(loss, weights, grads, direction, epsilon=1e-5):
    losses = []
    for size in (epsilon, -2 * epsilon, epsilon):
        for name in direction:
            weights[name] += size * direction[name]
        losses.append(loss(weights))
    predicted = sum(np.vdot(grads[name], direction[name]) for name in direction)
    return [(losses[0] - losses[1]) / (2 * epsilon), predicted]
"""
    product = "def embedding_gradient(ids, dx, N): return dx.T @ np.eye(N)[ids]"
    result = grade(NAME, {"direccional": in_place, "embeddings": product})
    assert result.points == 70 and "✗" not in result.output


def test_the_mended_model_has_true_gradients_and_no_leak(solved, vocabulary):
    names = solved.namespace
    run, mended = names["run"], names["models"]["reparado"]
    weights = names["initial_weights"](len(vocabulary), seed=5, d=2, m=3)
    ids = vocabulary.encode("el gato el perro")
    _, grads, z = run(mended, weights, ids)
    errors = birnn.check_gradients(lambda: run(mended, weights, ids)[0], weights, grads)
    assert max(errors.values()) < 1e-6
    for t in range(1, 5):
        other = np.where(np.arange(6) == t, vocabulary.index("hueso"), ids)
        changed = (run(mended, weights, other)[2] != z).any(axis=1)
        assert changed.tolist() == [position != t for position in range(1, 5)]


def test_the_model_answers_agree_with_the_code(solved):
    names = solved.namespace
    errors = {
        name: list(names["gradient_errors"](model, "el gato come el hueso"))
        for name, model in names["models"].items()
    }
    assert min(errors["heredado"]) > 0.01 and max(errors["a medias"]) < 1e-6
    inherited, half, mended = np.mean(list(names["results"].values()), axis=1)
    assert inherited[0] < 1 and half[0] < mended[0]
    assert half[1] == 27 and 11 < half[2] < 16
    assert mended[1] == mended[2] == pytest.approx(24, abs=1)
