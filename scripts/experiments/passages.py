"""Rehace passages.json: cuánto vale la oración anterior, en noticias (capítulo 14).

DATOS contiene noticias-mx/test.txt: una oración por línea, y una línea vacía entre noticias.
"""

import argparse
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

import birnn
from birnn import results
from birnn.scoring import word_surprisals

SETTINGS: dict[str, Any] = {"model": "general", "pairs": 200, "seed": 0}
RECIPE = results.Recipe("python scripts/experiments/passages.py DATOS", SETTINGS)

Words = list[str]


def consecutive_pairs(data: Path) -> list[tuple[Words, Words]]:
    """Pares de oraciones seguidas, al azar. El titular de cada noticia no cuenta."""
    documents = birnn.read_passages(data / "noticias-mx/test.txt")
    pairs = [(list(a), list(b)) for d in documents for a, b in pairwise(d.sentences[1:])]
    order = np.random.default_rng(SETTINGS["seed"]).permutation(len(pairs))
    return [pairs[i] for i in order[: SETTINGS["pairs"]]]


def measure(data: Path) -> dict[str, dict[str, float]]:
    """Los bits de la segunda oración, y los de su primera palabra, tras cada contexto."""
    model = birnn.LanguageModel.load(SETTINGS["model"])
    firsts, seconds = zip(*consecutive_pairs(data), strict=True)
    others = firsts[1:] + firsts[:1]  # el control: una oración de otro par
    texts = {
        "nada": [[b] for b in seconds],
        "la anterior": [[a, b] for a, b in zip(firsts, seconds, strict=True)],
        "otra cualquiera": [[a, b] for a, b in zip(others, seconds, strict=True)],
        "la anterior, sin marcas": [[a + b] for a, b in zip(firsts, seconds, strict=True)],
    }
    found, alone = {}, None
    for name, passages in texts.items():
        encoded = [birnn.Passage(sentences).encode(model.vocabulary) for sentences in passages]
        nats = word_surprisals(model, encoded, "left")
        bits = [x[-len(b) :] / np.log(2) for x, b in zip(nats, seconds, strict=True)]
        totals = np.array([x.sum() for x in bits])
        alone = totals if alone is None else alone
        found[name] = {
            "sentence": round(float(totals.mean()), 3),
            "first_word": round(float(np.mean([x[0] for x in bits])), 3),
            "better": float((totals < alone).mean()),
        }
    return found


def sample(stored: Any, data: Path) -> list[tuple[float, float]]:
    """Todo, que tarda menos de un minuto."""
    return [(x["sentence"], stored[name]["sentence"]) for name, x in measure(data).items()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATOS")
    results.save("passages", measure(parser.parse_args().data), RECIPE)


if __name__ == "__main__":
    main()
