"""El codificador que comparten los modelos: de la entrada a los estados [h→; h←]."""

from typing import Any, Self

import numpy as np

from birnn import nn
from birnn.models.architecture import RecurrentArchitecture
from birnn.nn.core import Array, Backward, Rng, collect
from birnn.text.vocabulary import Ids, Vocabulary

DIRECTIONS = ("left", "right")


class Encoder:
    """Una capa de entrada y, encima, las celdas recurrentes de cada dirección.

    Hay dos formas de apilarlas, y cada una tiene su constructor: `levels` y `towers`.

    Attributes:
        inputs: la capa de entrada, como un `nn.Embedding`.
        cells: las celdas de cada dirección, de abajo arriba.
        dropout: el que se aplica antes de cada celda.
        width: el tamaño de la salida: m por cada dirección.
    """

    def __init__(
        self,
        inputs: nn.Layer,
        recurrence: nn.Layer,
        cells: dict[str, list[nn.Cell]],
        dropout: nn.Dropout,
    ) -> None:
        self.inputs = inputs
        self.cells = cells
        self.dropout = dropout
        self.width = sum(stack[-1].m for stack in cells.values())
        self.network = nn.Stack(inputs, recurrence)

    @classmethod
    def levels(
        cls,
        a: RecurrentArchitecture,
        inputs: nn.Layer,
        input_dim: int,
        rng: Rng,
        *,
        layers: int = 1,
        view: str = "both",
    ) -> Self:
        """Por niveles: cada uno lee lo que dieron las dos direcciones del anterior.

        Con `view` igual a "left" o a "right", solo existe esa dirección.
        """
        sides = DIRECTIONS if view == "both" else (view,)
        dropout = nn.Dropout(a.dropout)
        cells: dict[str, list[nn.Cell]] = {side: [] for side in sides}
        stack: list[nn.Layer] = []
        for _ in range(layers):
            level = {side: _new_cell(a, input_dim, rng) for side in sides}
            stack += [dropout, _oriented(level)]
            for side in sides:
                cells[side].append(level[side])
            input_dim = len(sides) * a.hidden_dim
        return cls(inputs, nn.Stack(*stack), cells, dropout)

    @classmethod
    def towers(
        cls,
        a: RecurrentArchitecture,
        inputs: nn.Layer,
        input_dim: int,
        rng: Rng,
        *,
        layers: int = 1,
        shifted: bool = False,
    ) -> Self:
        """En dos torres: cada dirección se apila aparte, y solo se juntan al final.

        Con `shifted`, la posición t recibe [h→_{t-1}; h←_{t+1}], que no han leído w_t. Es lo
        que necesita un modelo de lenguaje; por niveles, w_t le llegaría por la otra dirección.
        """
        dropout = nn.Dropout(a.dropout)
        input_dims = [input_dim] + [a.hidden_dim] * (layers - 1)
        cells = {side: [_new_cell(a, d, rng) for d in input_dims] for side in DIRECTIONS}
        towers = []
        for side in DIRECTIONS:
            tower: list[nn.Layer] = []
            for cell in cells[side]:
                tower += [dropout, nn.Recurrent(cell)]
            if shifted:
                tower += [dropout, nn.Shift()]
            towers.append(nn.Stack(*tower))
        return cls(inputs, nn.Bidirectional(*towers), cells, dropout)

    def parameters(self) -> dict[str, nn.Parameter]:
        """Los de la entrada y los de cada celda: "C", "left.0.U", "right.0.V"…"""
        parts: dict[str, object] = {"": self.inputs}
        for side, stack in self.cells.items():
            for k, cell in enumerate(stack):
                parts[f"{side}.{k}"] = cell
        return collect(parts)

    def __call__(
        self, x: Any, mask: Array | None = None, rng: Rng | None = None
    ) -> tuple[Array, Backward]:
        return self.network(x, mask, rng)


def _new_cell(a: RecurrentArchitecture, input_dim: int, rng: Rng) -> nn.Cell:
    return nn.CELLS[a.cell](input_dim, a.hidden_dim, rng, a.dtype)


def _oriented(level: dict[str, nn.Cell]) -> nn.Layer:
    """La capa que pasa cada celda de un nivel por la oración, en su dirección."""
    if "right" not in level:
        return nn.Recurrent(level["left"])
    if "left" not in level:
        return nn.Reversed(nn.Recurrent(level["right"]))
    return nn.Bidirectional(nn.Recurrent(level["left"]), nn.Recurrent(level["right"]))


def word_states(vocabulary: Vocabulary, ids: Ids, h: Array) -> Array:
    """De un [h→; h←] por token a uno por palabra: el de cada lado tras leerla entera."""
    first, last = vocabulary.spans(ids)
    m = h.shape[1] // 2
    return np.hstack([h[last, :m], h[first, m:]])
