"""La ley exacta para un hueco: se relee el texto con cada candidata en su lugar.

Desde la izquierda, p(w | antes, después) ∝ p(w | antes) · p(después | antes, w), y desde la
derecha, lo simétrico. Cada dirección de la red lo estima a su manera, y se promedian.
"""

from collections.abc import Sequence

import numpy as np

from birnn.models.language_model import LanguageModel
from birnn.nn import log_softmax
from birnn.nn.core import Array
from birnn.text.passages import Marked
from birnn.words import Reader

SHORTLIST = 16  # cuántas de las mejores según `both` se releen
MAX_REREAD_TOKENS = 50_000  # las candidatas, por los tokens del texto


def reread(
    model: LanguageModel, before: Marked, after: Marked, candidates: Sequence[Sequence[str]]
) -> Array:
    """log p de cada candidata, que es una lista de tokens, entre las que se comparan."""
    size = len(before.words) + len(after.words) + 1
    if size * len(candidates) > MAX_REREAD_TOKENS:
        raise ValueError(
            f"Se releen hasta {MAX_REREAD_TOKENS} tokens en total, y serían {len(candidates)} "
            f"textos de {size}. Acorta el texto o compara menos palabras."
        )
    vocabulary = model.vocabulary
    spellings = [vocabulary.encode(words)[1:-1] for words in candidates]
    following = after.encode(vocabulary)[1:]
    preceding = before.encode(vocabulary)[:-1]
    left = Reader(model, before, "left").sequences([np.r_[w, following] for w in spellings])
    right = Reader(model, after, "right").sequences([np.r_[preceding, w] for w in spellings])
    return log_softmax((left + right) / 2)
