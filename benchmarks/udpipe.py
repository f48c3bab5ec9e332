"""La exactitud de UDPipe 1 con los datos de `tagging.py`: entrena con dev y mide en prueba.

Necesita `pip install ufal.udpipe`. La cifra está en docs/etiquetado.md.
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np
from ufal import udpipe

import birnn

OPTIONS = (  # solo las etiquetas UPOS
    "iterations=12;use_lemma=0;provide_lemma=0;use_xpostag=0;provide_xpostag=0;"
    "use_feats=0;provide_feats=0"
)


def untagged(sentence: birnn.Tagged) -> udpipe.Sentence:
    converted = udpipe.Sentence()
    for word in sentence.words:
        converted.addWord(word)
    return converted


def trained(sentences: list[birnn.Tagged]) -> udpipe.Model:
    examples = udpipe.Sentences()
    for sentence in sentences:
        example = untagged(sentence)
        for position, tag in enumerate(sentence.tags, start=1):  # la palabra 0 es la raíz
            example.words[position].upostag = tag
        examples.append(example)
    error = udpipe.ProcessingError()
    model = udpipe.Trainer.train(
        "morphodita_parsito", examples, udpipe.Sentences(), "none", OPTIONS, "none", error
    )
    if error.occurred():
        raise RuntimeError(error.message)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "modelo")
        file.write_bytes(model)
        return udpipe.Model.load(str(file))


def predict(model: udpipe.Model, sentence: birnn.Tagged) -> list[str]:
    example = untagged(sentence)
    model.tag(example, udpipe.Model.DEFAULT)
    return [word.upostag for word in example.words][1:]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="la carpeta de datos")
    folder = parser.parse_args().data / "ud-ancora"
    model = trained(birnn.read_treebank(folder / "es_ancora-ud-dev.conllu"))
    test = birnn.read_treebank(folder / "es_ancora-ud-test.conllu")
    predicted = np.concatenate([predict(model, sentence) for sentence in test])
    right = predicted == np.concatenate([sentence.tags for sentence in test])
    print(f"exactitud {100 * right.mean():.2f} en {len(right)} palabras")
