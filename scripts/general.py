"""Entrena `general` desde cero, en tres fases. Si se interrumpe, se retoma solo.

python scripts/general.py DATOS CARPETA

DATOS contiene general/, wikipedia/ y ancora/, que describe la ficha del modelo. En CARPETA
quedan los puntos de control. La primera fase lee el corpus de géneros, oración por oración; la
segunda aprende otras piezas y lee, en pasajes, la mezcla de `general_corpus`; la tercera, de
unos minutos, reparte entre muchos lugares lo que Tatoeba dice de unos pocos.
"""

import sys
import time
from pathlib import Path
from typing import Any

from bundle import finish
from general_corpus import PIECES, final_touches, prepare, read_sources
from transplant import transplant

import birnn
from birnn.training.fit import fit
from birnn.training.settings import Settings

GENRES = {  # cuántas veces se lee cada uno en una época de la primera fase
    "ciencia": 2,
    "cotidiano": 2,
    "novela-americana": 1,
    "novela-espanola": 1,
    "parlamento": 1,
}
NETWORK: dict[str, Any] = {"hidden_dim": 384, "dropout": 0.0}
FIRST = Settings(2, 4096, learning_rate=0.005, weight_decay=0.05, samples=1280)
SECOND = Settings(1, 4096, learning_rate=0.003, weight_decay=0.05, samples=1280)
THIRD = Settings(1, 4096, learning_rate=0.0003, weight_decay=0.0, samples=1280)


def main(data: Path, folder: Path) -> None:
    start = time.monotonic()
    sources = read_sources(data, "train")

    sentences = []
    for name, times in GENRES.items():
        sentences += [sentence for document in sources[name] for sentence in document] * times
    pieces = birnn.Vocabulary.build(
        sentences, max_size=PIECES, tokenizer=birnn.PieceTokenizer()
    )
    first = birnn.LanguageModel(pieces, **NETWORK)
    checkpoint = folder / "primera.checkpoint"
    fit(first, sentences, None, FIRST, checkpoint=checkpoint, resume=checkpoint.exists())
    birnn.save(first, folder / "primera.safetensors", half=True)

    vocabulary, passages = prepare(sources)
    model = birnn.LanguageModel(vocabulary, passages=True, **NETWORK)
    transplant(birnn.load(folder / "primera.safetensors"), model)
    checkpoint = folder / "segunda.checkpoint"
    fit(model, passages, None, SECOND, checkpoint=checkpoint, resume=checkpoint.exists())

    for touch in final_touches(sources, passages):
        history = fit(model, touch, None, THIRD)
    finish("general", model, history, start)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
