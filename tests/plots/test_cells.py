import numpy as np
import pytest

from birnn.plots import cells, style

TOKENS = ["<BOS>", "el", "perro", "come", "<EOS>"]


def tokens_read(ax):
    return [text.get_text() for text in ax.texts if text.get_color() == style.INK]


def test_no_view_reads_its_target():
    left, right, both = cells.alignment(TOKENS, 2).axes
    assert tokens_read(left) == ["<BOS>", "el"]
    assert tokens_read(right) == ["come", "<EOS>"]
    assert tokens_read(both) == ["<BOS>", "el", "come", "<EOS>"]


@pytest.mark.parametrize("t", [0, 4])
def test_a_mark_is_not_a_gap(t):
    with pytest.raises(ValueError, match="de 1 a 3"):
        cells.alignment(TOKENS, t)


def test_curves_are_the_units_of_each_direction():
    states = np.random.default_rng(0).uniform(-1, 1, (2, 5, 4))
    for ax, expected in zip(
        cells.state_curves(TOKENS, *states, "el").axes, states, strict=True
    ):
        np.testing.assert_array_equal([line.get_ydata() for line in ax.lines], expected.T)


def test_paths_keep_the_distances_of_states_that_lie_on_a_plane():
    rng = np.random.default_rng(0)
    states = rng.normal(size=(2, 5, 2)) @ rng.normal(size=(2, 6))
    for ax, h in zip(cells.state_paths(TOKENS, *states, "el").axes, states, strict=True):
        points = ax.collections[0].get_offsets()
        np.testing.assert_allclose(
            np.linalg.norm(points - points[0], axis=1), np.linalg.norm(h - h[0], axis=1)
        )


def test_bars_end_at_each_perplexity():
    (ax,) = cells.perplexities({"a": 1.5, "b": 60}).axes
    assert [bar.get_x() + bar.get_width() for bar in ax.patches] == [1.5, 60]


def test_only_the_diagonal_is_marked_as_a_leak():
    matrix = np.array([[False, True], [False, True]])
    mesh, crosses = cells.dependence(["el", "gato"], {"red": matrix}).axes[0].collections
    assert mesh.get_array().tolist() == [[0, 1], [0, 2]]
    assert crosses.get_offsets().tolist() == [[1.5, 1.5]]


def test_a_token_is_never_read_as_a_formula():
    tokens, h = ["<BOS>", r"$\nada$", "<EOS>"], np.eye(3)
    for figure in (cells.unrolled(tokens), cells.state_paths(tokens, h, h, "el")):
        assert figure._repr_png_()[0].startswith(b"\x89PNG")
