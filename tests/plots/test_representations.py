import numpy as np

from birnn.plots import representations as plots


def test_senses_draws_each_occurrence_and_keeps_a_tag_color():
    x = np.random.default_rng(0).normal(size=(3, 4))
    first, second = plots.senses({"a": (x, ["N", "V", "V"]), "b": (x, ["V", "V", "V"])}).axes
    assert [len(dots.get_offsets()) for dots in first.collections] == [1, 2]
    assert (first.collections[1].get_facecolor() == second.collections[0].get_facecolor()).all()


def test_curves_and_bars_show_the_mean_of_the_seeds():
    runs = {"a": [[0.2, 0.8], [0.4, 0.6]]}
    curve = plots.label_curves([5, 50], runs, "Curva").axes[0].lines[0]
    np.testing.assert_allclose(curve.get_xydata(), [[5, 0.3], [50, 0.7]])
    floor, curve = plots.leak_curves(runs, 10).axes[0].lines
    np.testing.assert_allclose([floor.get_ydata(), curve.get_ydata()], [[10, 10], [0.3, 0.7]])
    bars = plots.mixture_weights(runs).axes[0].patches
    np.testing.assert_allclose([bar.get_height() for bar in bars], [0.3, 0.7])
