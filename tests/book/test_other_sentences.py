"""Las celdas del capítulo 2 que comparan dos posiciones, con la oración que ponga el lector."""

import re
from contextlib import suppress
from pathlib import Path

import nbformat
import numpy as np
import pytest

import birnn

CHAPTER = Path(__file__).parents[2] / "book/02-celdas.ipynb"
CELLS = [cell.source for cell in nbformat.read(CHAPTER, 4).cells if cell.cell_type == "code"]
EDITABLE = [source for source in CELLS if "= two_places(sentence)" in source]


@pytest.fixture(scope="module")
def names():
    """Lo que dejan definido las celdas anteriores."""
    names = {}
    for source in CELLS[: CELLS.index(EDITABLE[0])]:
        exec(source, names)
    return names


@pytest.mark.parametrize(
    ("sentence", "places"),
    [("perro", (1, 1)), ("el gato", (1, 2)), ("come el gato come el perro come", (1, 4))],
)
def test_any_sentence_shows_its_own_positions(names, capsys, sentence, places):
    assert len(EDITABLE) >= 4
    for source in EDITABLE:
        source = source.replace("el gato el perro", sentence).replace("epochs=600", "epochs=1")
        with suppress(AssertionError):  # lo que afirma el texto es de su oración
            exec(source, names)
        assert (names["i"], names["j"]) == places
    h = birnn.states(names["model"], sentence, "left")
    printed = re.search(r"left: (\S+)", capsys.readouterr().out)[1]
    assert float(printed) == pytest.approx(
        np.linalg.norm(h[places[0]] - h[places[1]]), rel=0.05
    )
