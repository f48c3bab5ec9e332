import numpy as np
import pytest

from birnn import History
from birnn.plots import training

HISTORY = History(np.log([40, 20, 10]).tolist(), np.log([30, 25, 28]).tolist(), best_epoch=2)


def lines(figure):
    return {line.get_label(): line for line in figure.axes[0].lines}


def test_learning_curves_draw_perplexities_by_epoch_with_floor_and_best_epoch():
    drawn = lines(training.learning_curves(HISTORY, floor=9))
    assert np.allclose(drawn["entrenamiento"].get_xydata(), [[1, 40], [2, 20], [3, 10]])
    assert np.allclose(drawn["validación"].get_ydata(), [30, 25, 28])
    assert set(drawn["mejor época"].get_xdata()) == {2}
    assert set(drawn["piso de entropía"].get_ydata()) == {9}


def test_without_validation_only_the_training_loss_is_drawn():
    figure = training.learning_curves(History([2.0, 1.0], best_epoch=2), perplexity=False)
    (line,) = figure.axes[0].lines
    assert list(line.get_ydata()) == [2.0, 1.0]
    assert figure.axes[0].get_ylabel() == "pérdida"


@pytest.mark.parametrize(("losses", "scale"), [([3.0, 2.9], "linear"), ([5.0, 1.0], "log")])
def test_only_a_wide_range_of_perplexities_gets_a_log_axis(losses, scale):
    assert training.learning_curves(History(losses)).axes[0].get_yscale() == scale


def test_compare_draws_the_chosen_split_with_a_stroke_per_run():
    runs = {"a": HISTORY, "b": History([1.0], [0.0])}
    drawn = lines(training.compare(runs, validation=True))
    assert np.allclose(drawn["a"].get_ydata(), [30, 25, 28])
    assert np.allclose(drawn["b"].get_ydata(), [1])
    assert drawn["a"].get_linestyle() != drawn["b"].get_linestyle()
    assert np.allclose(lines(training.compare(runs))["a"].get_ydata(), [40, 20, 10])


def test_a_missing_curve_is_an_error_that_names_it():
    with pytest.raises(ValueError, match="«sola»"):
        training.compare({"sola": History([1.0])}, validation=True)


def test_gradient_by_distance_starts_at_distance_zero():
    figure = training.gradient_by_distance({"mitad": [1, 0.5, 0.25]})
    assert np.allclose(lines(figure)["mitad"].get_xydata(), [[0, 1], [1, 0.5], [2, 0.25]])
    assert figure.axes[0].get_yscale() == "log"


def test_the_last_state_has_no_gradient_path():
    with pytest.raises(ValueError, match="entre 0 y 1"):
        training.gradient_paths(["<BOS>", "sí", "<EOS>"], 2)


def test_each_error_is_drawn_over_its_step():
    (ax,) = training.error_by_step({1e-1: 1e-3, 1e-5: 1e-10}).axes
    assert ax.lines[0].get_xydata().tolist() == [[1e-1, 1e-3], [1e-5, 1e-10]]
    assert ax.get_xscale() == ax.get_yscale() == "log"
