"""Rehace classification.json: las intenciones de MASSIVE, en el capítulo 15.

DATOS contiene massive/train.tsv, train-10.tsv y test.tsv; docs/tareas.md dice cómo son.
"""

import argparse
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC

import birnn
from birnn import results
from birnn.training.classification import ClassifierEvaluation, adapted_to, compare_labels

# Los ajustes de la red y de su entrenamiento son los de `birnn classifier train`. El modelo de
# lenguaje se adapta una sola vez, y de cada tamaño solo se calibra la primera semilla.
SETTINGS: dict[str, Any] = {
    "model": "general",
    "seeds": [0],
    "sizes": [3, 10, 30],
    "draws": [0, 1, 2],
    "draw": {"classes": 6, "texts": 300},
}
RECIPE = results.Recipe("python scripts/experiments/classification.py DATOS", SETTINGS)
SCRATCH, GENERAL, ADAPTED = STARTS = ("desde cero", "desde general", "general adaptado")

Examples = list[tuple[str, str]]
Scores = dict[str, float]


@cache
def read(data: Path, name: str) -> Examples:
    return birnn.read_labelled(data / "massive" / f"{name}.tsv")


def first(data: Path, size: int) -> Examples:
    """Los primeros `size` ejemplos de cada clase."""
    if size == 10:  # los mismos, pero en el orden de su archivo
        return read(data, "train-10")
    seen = Counter[str]()
    kept = []
    for text, label in read(data, "train"):
        seen[label] += 1
        if seen[label] <= size:
            kept.append((text, label))
    return kept


def draw(data: Path, seed: int) -> tuple[Examples, Examples]:
    """Una tabla pequeña, de unas clases al azar entre las que tienen su parte, y su prueba."""
    classes = SETTINGS["draw"]["classes"]
    size = SETTINGS["draw"]["texts"]
    counts = Counter(label for _, label in read(data, "train"))
    rng = np.random.default_rng(seed)
    common = sorted(label for label, count in counts.items() if count >= size / classes)
    chosen = set(rng.choice(common, classes, replace=False))
    pool = [pair for pair in read(data, "train") if pair[1] in chosen]
    test = [pair for pair in read(data, "test") if pair[1] in chosen]
    return [pool[i] for i in rng.choice(len(pool), size, replace=False)], test


@cache
def start(data: Path, name: str) -> birnn.LanguageModel | None:
    """El modelo de lenguaje del que parte la red."""
    if name == SCRATCH:
        return None
    model = birnn.LanguageModel.load(SETTINGS["model"])
    if name == GENERAL:
        return model
    return adapted_to(model, [text for text, _ in read(data, "train")], progress=False)


def scores(found: ClassifierEvaluation) -> Scores:
    return {"accuracy": round(found.accuracy, 4), "macro_f1": round(found.macro_f1, 4)}


def svm(train: Examples, test: Examples) -> Scores:
    """El rival, escrito solo con scikit-learn."""
    words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)
    letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True)
    model = make_pipeline(make_union(words, letters), LinearSVC(random_state=0))
    model.fit(*zip(*train, strict=True))
    texts, labels = zip(*test, strict=True)
    return scores(compare_labels(labels, model.predict(texts).tolist()))


def run(
    data: Path, train: Examples, test: Examples, name: str, seed: int, calibrate: bool = False
) -> dict[str, Scores]:
    """Lo que acierta la red sumada al modelo lineal, lo que acierta sola, y su calibración."""
    model = birnn.Classifier(train, pretrained=start(data, name), seed=seed)
    birnn.train(model, train, seed=seed, calibrate=calibrate, progress=False)
    both = birnn.evaluate(model, test)
    found = {"both": scores(both)}
    if calibration := model.calibration:
        model.calibration = None
        found["calibration"] = {
            "before": round(birnn.evaluate(model, test).calibration_error, 4),
            "after": round(both.calibration_error, 4),
            "temperature": round(calibration.temperature, 2),
            "estimate": round(calibration.accuracy, 4),
        }
    model.bag = None
    return found | {"network": scores(birnn.evaluate(model, test))}


def comparison(data: Path, train: Examples, name: str) -> dict[str, Any]:
    test = read(data, "test")
    runs = [run(data, train, test, name, seed, seed == 0) for seed in SETTINGS["seeds"]]
    return {
        "svm": svm(train, test),
        "network": [each["network"] for each in runs],
        "both": [each["both"] for each in runs],
        "calibration": runs[0]["calibration"],
    }


def alone(data: Path, size: int, name: str, seed: int) -> float:
    """La exactitud de la red sola, con `size` ejemplos por clase."""
    return run(data, first(data, size), read(data, "test"), name, seed)["network"]["accuracy"]


def sample(stored: Any, data: Path) -> list[tuple[float, float]]:
    """La SVM y la red desde cero, con el menor número de etiquetas."""
    size = SETTINGS["sizes"][0]
    curves = stored["curve"]["accuracy"]
    rival = svm(first(data, size), read(data, "test"))["accuracy"]
    network = alone(data, size, SCRATCH, 0)
    return [(rival, curves["TF-IDF y SVM"][0][0]), (network, curves[SCRATCH][0][0])]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATOS")
    data = parser.parse_args().data
    sizes = SETTINGS["sizes"]
    seeds = SETTINGS["seeds"]

    result: dict[str, Any] = {
        "few": comparison(data, first(data, 10), ADAPTED),
        "full": comparison(data, read(data, "train"), GENERAL),
    }
    result["draws"] = {
        name: [run(data, *draw(data, k), name, 0, True) for k in SETTINGS["draws"]]
        for name in (SCRATCH, GENERAL)
    }
    curves = {
        "TF-IDF y SVM": [[svm(first(data, n), read(data, "test"))["accuracy"] for n in sizes]]
    }
    for name in STARTS:
        curves[name] = [[alone(data, n, name, seed) for n in sizes] for seed in seeds]
    result["curve"] = {"sizes": sizes, "accuracy": curves}
    results.save("classification", result, RECIPE)


if __name__ == "__main__":
    main()
