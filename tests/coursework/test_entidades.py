import re
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from birnn.course.checks import entidades as checks

NAME = "entidades"


@given(st.integers(1, 4), st.integers(0, 1000))
def test_an_entity_has_the_mass_of_the_paths_that_hold_it(solved, T, seed):
    z, A = checks.random_chain(T, 3, seed)
    z[0, 2] = A[0, 2] = -np.inf
    paths, names = checks.all_paths(z, A), solved.namespace
    for start, end in product(range(T), range(1, T + 1)):
        if start < end:
            mass = sum(
                np.exp(s) for y, s in paths.items() if (start, end) in checks.entities(y)
            )
            found = names["log_mass"](names["restrict"](z, start, end), A)
            assert np.exp(found) == pytest.approx(mass)


def test_the_model_answers_agree_with_the_code(solved):
    assert all(x in solved.output for x in ("0.27       0.70", "el 55 %", "el 38 %", "el 41 %"))
    assert re.findall(r"sin proponer (\d+)", solved.output) == ["331", "124", "28"]
    z, A = np.zeros((5, 3)), np.zeros((3, 3))
    z[0, 2] = A[0, 2] = -np.inf
    assert np.exp(solved.namespace["count_entities"](z, A)).sum() == pytest.approx(89)


@given(st.integers(1, 4), st.integers(1, 30), st.integers(0, 1000))
def test_the_solutions_agree_with_enumeration(solved, T, k, seed):
    z, A = checks.random_chain(T, 3, seed)
    z[0, 2] = A[0, 2] = -np.inf
    masses = solved.namespace["count_entities"](z, A)
    assert masses == pytest.approx(checks.masses_by_count(z, A))
    got, wanted = solved.namespace["best_paths"](z, A, k), checks.ranking(z, A, k)
    assert [score for _, score in got] == pytest.approx([score for _, score in wanted])


def test_a_restrict_that_also_forbids_a_first_i_is_accepted(grade):
    result = grade(NAME, {"entidad": {"return kept": "kept[0, 2] = -np.inf\n    return kept"}})
    assert result.points == 70 and "✗" not in result.output


@pytest.mark.parametrize(
    ("turn", "said"), [(np.asarray, "✓"), (np.transpose, "✗ Lees A al revés")]
)
def test_the_viterbi_of_old_copies_is_told_of_a_transposed_matrix(capsys, turn, said):
    def viterbi(z, A):
        return checks.ranking(z, turn(A), 1)[0]

    checks.viterbi(viterbi)
    assert capsys.readouterr().out.startswith(said)
