"""Mide el etiquetador. El método y las cifras están en docs/etiquetado.md."""

import argparse
import time
from collections import Counter
from dataclasses import asdict
from pathlib import Path

import numpy as np
from sklearn.metrics import confusion_matrix

import birnn
from birnn import results
from birnn.text.features import shape

TREEBANKS = ("ancora", "gsd")
SETTINGS = {
    "releases": {"ancora": "r2.8", "gsd": "r2.16"},
    "parts": ["dev", "test"],
    "network": {"cell": "lstm", "embedding_dim": 64, "layers": 1, "dropout": 0.3, "seed": 0},
    "views": {
        "both": {"view": "both", "hidden_dim": 96},
        "left": {"view": "left", "hidden_dim": 96},
        "left_matched": {"view": "left", "hidden_dim": 147},  # los parámetros de «both»
    },
    "training": {
        "epochs": 25,
        "batch_tokens": 512,
        "learning_rate": 0.006,
        "weight_decay": 0.1,
        "seed": 0,
    },
}
RECIPE = results.Recipe("python benchmarks/tagging.py DATOS --update", SETTINGS)
Sentences = list[birnn.Tagged]


def read(data: Path, name: str, part: str) -> Sentences:
    return birnn.read_treebank(data / f"ud-{name}/es_{name}-ud-{part}.conllu")


def pairs(sentences: Sentences) -> list[tuple[str, str]]:
    return [pair for s in sentences for pair in zip(s.words, s.tags, strict=True)]


def most_frequent_tag(train: Sentences, test: Sentences) -> dict:
    """La etiqueta más frecuente de cada palabra; para una desconocida, la del corpus."""
    best = dict(pair for pair, _ in reversed(Counter(pairs(train)).most_common()))
    default = Counter(tag for _, tag in pairs(train)).most_common(1)[0][0]
    right = np.array([best.get(word, default) == tag for word, tag in pairs(test)])
    unknown = np.array([word not in best for word, _ in pairs(test)])
    result = birnn.TaggerEvaluation(right.mean(), right[unknown].mean(), len(right))
    return asdict(result) | {"unknown_rate": unknown.mean()}


def without_stop(s: birnn.Tagged) -> birnn.Tagged:
    end = -1 if len(s.words) > 1 and shape(s.words[-1]) == "." else None
    return birnn.Tagged(s.words[:end], s.tags[:end])


def lowercase(s: birnn.Tagged) -> birnn.Tagged:
    return birnn.Tagged([word.lower() for word in s.words], s.tags)


def errors(tagger: birnn.Tagger, test: Sentences) -> dict:
    predicted = tagger.predict([s.words for s in test])
    words, gold = zip(*pairs(test), strict=True)
    guessed = np.concatenate(predicted)
    tags = sorted({*gold, *guessed.tolist()})
    wrong = Counter(w.lower() for w, a, b in zip(words, gold, guessed, strict=True) if a != b)
    return {
        "exact": np.mean([s.tags == p for s, p in zip(test, predicted, strict=True)]),
        "worst_words": dict(wrong.most_common(5)),
        "tags": tags,
        "confusion": confusion_matrix(gold, guessed, labels=tags).tolist(),
    }


def untrained(train: Sentences, view: str) -> birnn.Tagger:
    return birnn.Tagger(train, **SETTINGS["views"][view], **SETTINGS["network"])


def trained(train: Sentences, view: str) -> birnn.Tagger:
    tagger = untrained(train, view)
    wall = time.monotonic()
    cpu = time.process_time()
    history = birnn.train_tagger(tagger, train, **SETTINGS["training"], progress=False)
    wall = time.monotonic() - wall
    cpu = time.process_time() - cpu
    print(f"{tagger}: {history.epochs} épocas en {wall:.0f} s, con {cpu:.0f} s de CPU")
    return tagger


def measure(data: Path, name: str, models: Path | None) -> dict:
    train, test = (read(data, name, part) for part in SETTINGS["parts"])
    (other,) = (read(data, each, "test") for each in TREEBANKS if each != name)
    tagger = trained(train, "both")
    if models:
        models.mkdir(parents=True, exist_ok=True)
        tagger.save(models / f"{name}.safetensors")
    trials = {
        "both": (tagger, test),
        "no_stop": (tagger, [without_stop(s) for s in test]),
        "no_stop_lowercase": (tagger, [lowercase(without_stop(s)) for s in test]),
        "other_treebank": (tagger, other),
    }
    if name == "ancora":
        trials |= {view: (trained(train, view), test) for view in ("left", "left_matched")}
    found = {"baseline": most_frequent_tag(train, test)}
    found |= {key: asdict(birnn.evaluate_tagger(*trial)) for key, trial in trials.items()}
    for key, result in found.items():
        print(
            f"{key}: {result['accuracy']:.2%}; desconocidas: {result['unknown_accuracy']:.2%}"
        )
    return found | {"errors": errors(tagger, test), "other_errors": errors(tagger, other)}


def sample(stored: dict, data: Path) -> list[tuple[float, float]]:
    """La línea base de AnCora. Un etiquetador tarda minutos: se comprueba con la orden."""
    found = most_frequent_tag(*(read(data, "ancora", part) for part in SETTINGS["parts"]))
    return [(value, stored["ancora"]["baseline"][key]) for key, value in found.items()]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="la carpeta de datos")
    parser.add_argument("--only", nargs="+", choices=TREEBANKS, help="solo estos treebanks")
    parser.add_argument("--save", type=Path, help="una carpeta donde dejar los etiquetadores")
    parser.add_argument(
        "--update", action="store_true", help="reescribe los resultados que lee el capítulo 10"
    )
    arguments = parser.parse_args()
    stored = results.load("tagging") if "tagging" in results.names() else {}
    for name in arguments.only or TREEBANKS:
        print(f"== {name}")
        stored[name] = measure(arguments.data, name, arguments.save)
        if arguments.update:
            results.save("tagging", stored, RECIPE)
