import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

NAME = "generacion"


def test_another_way_of_sampling_is_accepted(grade):
    gumbel = {
        "rng.choice(len(p), p=p / p.sum())": "np.argmax(np.log(p) + rng.gumbel(size=len(p)))"
    }
    result = grade(NAME, {"sorteo": gumbel})
    assert result.points == 70 and "✗" not in result.output


def test_the_weights_turn_masking_into_rejection(solved, toy):
    vocabulary = solved.namespace["birnn"].Vocabulary.build(toy)
    encoded = [ids.tolist() for ids in vocabulary.encode_all(toy)]

    def next_p(ids):
        following = [s[len(ids)] for s in encoded if s[: len(ids)] == ids]
        return np.bincount(following, minlength=len(vocabulary)) / len(following)

    allowed, rng = np.array(vocabulary.tokens) != "perro", np.random.default_rng(0)
    found = [solved.namespace["sample_allowed"](next_p, allowed, rng, 9) for _ in range(1000)]
    starts = np.array([ids[0] == vocabulary.index("el") for ids, _ in found])
    log_weights = np.array([log_weight for _, log_weight in found])
    assert np.exp(log_weights) == pytest.approx(np.where(starts, 1 / 2, 2 / 3))
    assert starts.mean() == pytest.approx(4 / 7, abs=0.03)
    assert solved.namespace["estimate"](log_weights, starts)[0] == pytest.approx(
        1 / 2, abs=0.03
    )


@given(st.lists(st.sampled_from("ab"), max_size=8), st.integers(1, 5))
def test_banned_agrees_with_brute_force(solved, tokens, n):
    text = "".join(tokens)
    repeats = {w for w in "ab" if len(text) >= n and (text + w)[-n:] in text}
    assert solved.namespace["banned"](tokens, n) == repeats


def test_the_model_answers_agree_with_the_code(solved):
    for figure in ["quedan 58", "a tom no gusta", "6.6 sin pesos y 4.2", "0.026", "23 de 150"]:
        assert figure in solved.output
