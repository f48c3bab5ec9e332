"""Rehace representations.json y representations.safetensors, en birnn/results.

Son los experimentos del capítulo «Representaciones contextuales». CARPETA contiene
es_ancora-ud-dev.conllu y es_ancora-ud-test.conllu; si se omite, se descargan.
"""

import argparse
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import birnn
from birnn import results
from birnn.contextual import all_levels, word_vectors
from birnn.formats.download import fetch_treebank
from birnn.models.skipgram import SkipGram
from birnn.results import representations as lab
from birnn.text import grammar
from birnn.training.skipgram import train_skipgram

SEEDS = [0, 1, 2]
GRAMMAR_SIZES = [5, 15, 50, 150, 500]
ANCORA_SIZES = [10, 30, 100, 300]
# Los ajustes del etiquetador están en `lab.tagger_accuracy`, que el capítulo muestra.
SETTINGS: dict[str, Any] = {
    "seeds": SEEDS,
    "network": {"embedding_dim": 32, "hidden_dim": 32, "layers": 2, "dropout": 0.1},
    "training": {"epochs": 4, "learning_rate": 0.02},
    "grammar": {"sizes": GRAMMAR_SIZES},
    # De la prueba basta una oración de cada cuatro: unas 13 000 palabras.
    "ancora": {"sizes": ANCORA_SIZES, "model": "elotl", "test_step": 4},
}
RECIPE = results.Recipe("python scripts/experiments/representations.py", SETTINGS)

Sentences = list[birnn.Tagged]


def curve(
    train: Sentences,
    test: Sentences,
    vectorize: lab.Vectorize | None,
    sizes: list[int],
    seed: int,
) -> list[float]:
    """La exactitud con cada cantidad de oraciones. La semilla decide también cuáles son."""
    train = [train[i] for i in np.random.default_rng(seed).permutation(len(train))[: sizes[-1]]]
    if vectorize:
        train, test = lab.attach(train, vectorize), lab.attach(test, vectorize)
    return [round(lab.tagger_accuracy(train[:size], test, seed), 4) for size in sizes]


def pretrain(
    text: list[Sequence[str]], seed: int
) -> tuple[birnn.LanguageModel, dict[str, lab.Vectorize]]:
    """El modelo de dos capas, y las maneras de dar un vector a cada palabra."""
    vocabulary = birnn.Vocabulary.build(text)
    options = SETTINGS["network"] | {"seed": seed}
    model, untrained = (birnn.LanguageModel(vocabulary, **options) for _ in range(2))
    birnn.train(model, text, **SETTINGS["training"], seed=seed, progress=False)
    skipgram = SkipGram(vocabulary, seed=seed)
    train_skipgram(skipgram, text, seed=seed, progress=False)
    return model, {
        "skip-gram": lambda sentences: [skipgram.vectors(s) for s in sentences],
        "red sin entrenar": partial(word_vectors, untrained, level=1),
        "nivel 1": partial(word_vectors, model, level=1),
        "nivel 2": partial(word_vectors, model, level=2),
    }


def corpus() -> list[Sentences]:
    return [[birnn.Tagged(e.tokens, e.tags) for e in part] for part in grammar.splits()]


def on_grammar() -> dict[str, Any]:
    train, _, test = corpus()
    probes, mixtures, accuracy = defaultdict(list), defaultdict(list), defaultdict(list)
    for seed in SEEDS:
        model, vectors = pretrain([s.words for s in train], seed)
        if seed == SEEDS[0]:
            birnn.save(model, lab.MODEL)
        for name, vectorize in vectors.items():
            row = [lab.probe(word, train, test, vectorize) for word in lab.AMBIGUOUS]
            probes[name].append(np.round(row, 4).tolist())
        r = all_levels(model, [s.words for s in train[:500]])
        for name, labels in lab.tasks(train[:500]).items():
            mixtures[name].append(lab.fit_mixture(r, labels).round(4).tolist())
        for name in ("sin vectores", "red sin entrenar", "skip-gram", "nivel 1"):
            accuracy[name].append(curve(train, test, vectors.get(name), GRAMMAR_SIZES, seed))
        print(dict(probes), dict(mixtures), dict(accuracy), flush=True)
    return {
        "probes": probes,
        "mixtures": mixtures,
        "grammar": {"sizes": GRAMMAR_SIZES, "accuracy": accuracy},
    }


def on_ancora(train: Sentences, test: Sentences) -> dict[str, Any]:
    model = birnn.load(SETTINGS["ancora"]["model"])

    def vectorize(sentences: list[list[str]], level: int) -> Any:
        return word_vectors(model, [[word.lower() for word in s] for s in sentences], level)

    vectors = {
        "sin vectores": None,
        "nivel 0": partial(vectorize, level=0),
        "nivel 1": partial(vectorize, level=1),
    }
    accuracy = {}
    for name, each in vectors.items():
        accuracy[name] = [curve(train, test, each, ANCORA_SIZES, seed) for seed in SEEDS]
        print(name, accuracy[name], flush=True)
    unknown = np.mean([word.lower() not in model.vocabulary for s in test for word in s.words])
    return {"sizes": ANCORA_SIZES, "accuracy": accuracy, "unknown": round(unknown, 4)}


def sample(stored: Any) -> list[tuple[float, float]]:
    """El primer punto de dos curvas: sin vectores, y con los del modelo guardado."""
    train, _, test = corpus()
    vectors = {
        "sin vectores": None,
        "nivel 1": partial(word_vectors, birnn.load(lab.MODEL), level=1),
    }
    accuracy = stored["grammar"]["accuracy"]
    return [
        (curve(train, test, each, GRAMMAR_SIZES[:1], SEEDS[0])[0], accuracy[name][0][0])
        for name, each in vectors.items()
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, metavar="CARPETA")
    folder = parser.parse_args().folder
    train, test = (
        birnn.read_treebank(
            folder / f"es_ancora-ud-{part}.conllu" if folder else fetch_treebank("ancora", part)
        )
        for part in ("dev", "test")
    )
    test = test[:: SETTINGS["ancora"]["test_step"]]
    result = {"seeds": SEEDS, **on_grammar(), "ancora": on_ancora(train, test)}
    results.save("representations", result, RECIPE)


if __name__ == "__main__":
    main()
