import pytest

from birnn.plots import agreement, generation, scoring, vocabulary


@pytest.mark.parametrize(
    "draw",
    [
        generation.loop,
        lambda tokens: scoring.suffix_tree([tokens]),
        lambda tokens: vocabulary.prefix_tree([tokens]),
        lambda tokens: agreement.dependency(tokens, 0, 1, 2),
    ],
)
def test_a_token_is_never_read_as_a_formula(draw):
    figure = draw(["$_$", "b", "c"])
    figure.draw_without_rendering()  # como fórmula, «$_$» es un error
    assert "$_$" in [text.get_text() for text in figure.axes[0].texts]
