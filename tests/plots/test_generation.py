import numpy as np
import pytest

from birnn.generation import Candidate
from birnn.plots import generation, style


def labels(texts):
    return [text.get_text() for text in texts]


def test_reshaped_sorts_the_tokens_and_adds_up_the_tail():
    p, q = np.array([0.1, 0.5, 0.15, 0.25]), np.array([0.05, 0.7, 0.05, 0.2])
    ax = generation.reshaped("abcd", p, {"fría": q, "igual": p}, top=2).axes[0]
    assert labels(ax.get_yticklabels()) == ["b", "d", "(el resto)"]
    assert [bar.get_width() for bar in ax.patches] == pytest.approx([0.7, 0.2, 0.1])
    assert ax.lines[0].get_xdata() == pytest.approx([0.5, 0.25, 0.25])


def test_tradeoff_puts_each_measure_in_its_panel():
    variety, surprise = generation.tradeoff({"voraz": (0.1, 1.5), "muestreo": (1, 3)}).axes
    assert labels(variety.texts) == ["10 %", "100 %"]
    assert [bar.get_width() for bar in surprise.patches] == [1.5, 3]


@pytest.mark.parametrize(
    ("view", "order", "mark"), [("left", 1, "<EOS>"), ("right", -1, "<BOS>")]
)
def test_beam_tree_joins_children_to_parents_and_marks_the_winner(view, order, mark):
    def found(text, score):
        return Candidate([], text.split()[::order], score)

    steps = [
        ([found("a", -1), found("b", -2)], []),
        ([found("b c", -3)], [found("a", -5)]),
        ([], [found("b c", -4)]),
    ]
    (ax,) = generation.beam_tree("x", steps, view).axes
    at = {text.get_position(): text.get_text().split()[0] for text in ax.texts}
    edges = {
        tuple(at[x, round(y)] for x, y in line.get_xydata()): line.get_color()
        for line in ax.lines
    }
    winner = [("x", "b"), ("b", "c"), ("c", mark)]
    assert edges == {
        **dict.fromkeys(winner, style.CONTEXT_COLORS[view]),
        **dict.fromkeys([("x", "a"), ("a", mark)], style.NEUTRAL),
    }


def test_gap_shows_the_favorites_of_every_view_in_all_panels():
    views = {"left": np.array([0.1, 0.2, 0.7]), "right": np.array([0.6, 0.3, 0.1])}
    left, right = generation.gap("x ___", "abc", views, top=1).axes
    assert labels(right.get_xticklabels()) == ["c", "a"]
    assert [bar.get_height() for bar in left.patches] == [0.7, 0.1]
    assert [bar.get_height() for bar in right.patches] == [0.1, 0.6]


def test_accuracies_gives_each_view_its_own_bars():
    groups = {"comunes": {"both": 0.6, "left": 0.4, "right": 0.5}}
    (ax,) = generation.accuracies(groups).axes
    drawn = {bars.get_label().split()[0]: bars[0].get_height() for bars in ax.containers}
    assert drawn == groups["comunes"]
