"""El F1 de CRFsuite, un CRF sin red, en las entidades con que se mide `birnn tagger --crf`.

Necesita `pip install python-crfsuite`. Los datos y las cifras están en docs/tareas.md.
"""

import argparse
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import pycrfsuite

import birnn
from birnn.text.entities import entity_scores
from birnn.text.features import shape

ITERATIONS = {"meddocan": 50, "ancora": 100}
REGULARIZATION = {"c1": 0.1, "c2": 0.1}


def features(words: Sequence[str]) -> list[list[str]]:
    """Los afijos de cada palabra, y el texto y la forma de ella y de dos vecinas por lado."""
    padded = ["<BOS>", "<BOS>", *words, "<EOS>", "<EOS>"]
    lower = [word.lower() for word in padded]
    shapes = [shape(word) for word in padded]
    rows = []
    for t in range(2, len(words) + 2):
        row = ["sesgo"]
        for k in range(1, 4):
            row += [f"prefijo{k}={lower[t][:k]}", f"sufijo{k}={lower[t][-k:]}"]
        for step in range(-2, 3):
            row += [f"palabra{step:+}={lower[t + step]}", f"forma{step:+}={shapes[t + step]}"]
        rows.append(row)
    return rows


def predict(
    train: list[birnn.Tagged], test: list[birnn.Tagged], iterations: int
) -> list[list[str]]:
    """Entrena con L-BFGS, y da las etiquetas de cada oración de prueba."""
    trainer = pycrfsuite.Trainer("lbfgs", verbose=False)
    trainer.set_params(
        REGULARIZATION | {"max_iterations": iterations, "feature.possible_transitions": True}
    )
    for sentence in train:
        trainer.append(features(sentence.words), sentence.tags)
    with tempfile.TemporaryDirectory() as folder:
        model = str(Path(folder, "modelo"))
        trainer.train(model)
        tagger = pycrfsuite.Tagger()
        with tagger.open(model):
            return [tagger.tag(features(sentence.words)) for sentence in test]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="la carpeta de datos")
    parser.add_argument("corpus", choices=ITERATIONS, help="la que tiene train.bio y test.bio")
    arguments = parser.parse_args()
    train = birnn.read_bio(arguments.data / arguments.corpus / "train.bio")
    test = birnn.read_bio(arguments.data / arguments.corpus / "test.bio")
    start = time.process_time()
    predicted = predict(train, test, ITERATIONS[arguments.corpus])
    precision, recall, f1 = entity_scores([sentence.tags for sentence in test], predicted)
    print(
        f"precisión {100 * precision:.2f}, exhaustividad {100 * recall:.2f}, F1 {100 * f1:.2f}"
    )
    print(f"{time.process_time() - start:.0f} s de CPU")
