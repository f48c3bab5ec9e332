"""Los estados que tendría un texto sin cada una de sus palabras, en tiempo lineal."""

from collections.abc import Iterator, Sequence

import numpy as np

from birnn.models.encoder import Encoder
from birnn.nn.core import Array
from birnn.text.batches import group_by_length, pad
from birnn.text.vocabulary import Ids

REACH = 32  # hasta cuántos tokens de distancia se sigue el efecto de quitar una palabra
WORDS_PER_WINDOW = 16


def states_without(encoder: Encoder, ids: Ids, words: Sequence[range]) -> Iterator[Array]:
    """Para cada palabra, dada por sus posiciones en `ids`, los estados del texto sin ella.

    Releer el texto entero por cada palabra costaría el cuadrado de su longitud. Se relee solo
    una ventana a su alrededor, con ella y sin ella, y la diferencia se suma a los estados del
    texto completo. Si la ventana lo abarca todo, el resultado es exacto.
    """
    (whole,) = _states(encoder, [ids])
    for first in range(0, len(words), WORDS_PER_WINDOW):
        group = words[first : first + WORDS_PER_WINDOW]
        start = max(0, group[0].start - REACH)
        window = ids[start : group[-1].stop + REACH]
        places = [np.array(word) - start for word in group]  # dentro de la ventana
        shortened = [np.delete(window, place) for place in places]
        before, *afters = _states(encoder, [window, *shortened])
        for word, place, after in zip(group, places, afters, strict=True):
            h = np.delete(whole, word, axis=0)
            h[start : start + len(after)] += after - np.delete(before, place, axis=0)
            yield h


def _states(encoder: Encoder, texts: Sequence[Ids]) -> list[Array]:
    """Los de cada texto, de (tiempo, 2m) y sin relleno."""
    found = {}
    for group in group_by_length([len(ids) for ids in texts], 2048):
        batch = pad([texts[i] for i in group])
        for i, h in zip(group, encoder(batch.ids, batch.mask)[0], strict=True):
            found[i] = h[: len(texts[i])]
    return [found[i] for i in range(len(texts))]
