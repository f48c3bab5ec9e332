from birnn.plots import subwords


def test_tokens_are_counted_and_stay_text():
    rows = {"palabras": [["<unk>"], ["$a$"]], "piezas": [["ladr", "ó▁"], ["$a$▁"]]}
    figure = subwords.segmentations(["ladró", "$a$"], rows)
    figure.draw_without_rendering()
    (ax,) = figure.axes
    assert [text.get_text() for text in ax.texts if text.get_parse_math()] == [
        "palabras: 2 tokens",
        "piezas: 3 tokens",
    ]


def test_the_spelling_ends_the_first_bar():
    bits = {"otomí": {"palabras": 3.5, "piezas": 2.5}}
    ax = subwords.bits_by_language(bits, {"otomí": 1}).axes[0]
    assert [(p.get_x(), p.get_width()) for p in ax.patches] == [(0, 3.5), (0, 2.5), (2.5, 1)]


def test_inclusion_goes_by_rank():
    (line,) = subwords.inclusion([0.1, 1, 0.5]).axes[0].lines
    assert line.get_xydata().tolist() == [[1, 1], [2, 0.5], [3, 0.1]]
