import numpy as np
import pytest

from birnn.plots import classification


def test_each_direction_marks_its_winner_and_ends_in_its_summary():
    figure = classification.pooling(["$a$", "b", "c"], [[1, 6], [5, -3], [3, 0]])
    figure.draw_without_rendering()
    boxes = [t for t in figure.axes[0].texts if t.get_bbox_patch()]
    thick = [t.get_text() for t in boxes if t.get_bbox_patch().get_linewidth() > 2]
    assert thick == ["5", "5", "6", "6"]


def test_the_reliability_diagram_has_a_point_for_each_bin_with_answers():
    answers = [0.52, 0.58, 0.95], [True, False, True]
    (ax,) = classification.reliability_diagram({"a": answers}).axes
    assert np.allclose(ax.collections[-1].get_offsets(), [[0.55, 0.5], [0.95, 1]])


def test_confusion_writes_counts_and_colours_shares_even_with_an_empty_row():
    (ax,) = classification.confusion([[3, 1], [0, 0]], ["a", "b"], "").axes
    assert np.array_equal(ax.images[0].get_array(), [[0.75, 0.25], [0, 0]])
    assert {t.get_position(): t.get_text() for t in ax.texts}[1, 0] == "1"


def test_a_repeated_word_keeps_its_own_bar_in_reading_order():
    weights = [("el", 2.0), ("sol", -1.0), ("el", 0.5)]
    (ax,) = classification.word_weights([("día", weights)]).axes
    assert [label.get_text() for label in ax.get_yticklabels()] == ["el", "sol", "el"]
    assert [bar.get_width() for bar in ax.patches] == [2, -1, 0.5]
    first, second, third = (bar.get_facecolor() for bar in ax.patches)
    assert first == third != second and ax.yaxis_inverted()


def test_the_curve_is_the_mean_of_the_seeds():
    (ax,) = classification.label_curves([3, 10], {"red": [[0.2, 0.5], [0.4, 0.7]]}).axes
    assert ax.lines[0].get_ydata() == pytest.approx([0.3, 0.6])
    assert "por clase" in ax.get_xlabel()
