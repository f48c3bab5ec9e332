"""Lo que lee `general`: sus fuentes, cuánto pesa cada una y cómo se agrupa en pasajes."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import conllu
import numpy as np
from stock_names import PLACES, REPLACEMENTS, vary

import birnn
from birnn.text.passages import Passage, pack
from birnn.text.sentences import split_sentences

Document = list[list[str]]


class Share(NamedTuple):
    """El papel de una fuente en una época."""

    times: float  # cuántas veces se lee; con 0.8, esa parte de sus documentos
    alone: float  # qué parte de sus ejemplos es una oración sola


MIXTURE = {
    "novela-americana": Share(0.8, 0.7),
    "novela-espanola": Share(0.8, 0.7),
    "parlamento": Share(0.7, 0.7),
    "ciencia": Share(2, 0.7),
    "cotidiano": Share(3, 1),  # las oraciones de Tatoeba no forman un documento
    "wikipedia": Share(2, 0.25),
    "ancora": Share(3, 0.25),
}
PIECES = 32_000
STRETCH = 500  # los géneros no marcan dónde acaba un documento: se cortan cada tantas oraciones


def read_genre(file: Path) -> list[Document]:
    """Un archivo con una oración por línea."""
    sentences = [birnn.tokenize(line) for line in file.read_text("utf-8").splitlines()]
    return [sentences[i : i + STRETCH] for i in range(0, len(sentences), STRETCH)]


def read_articles(file: Path) -> list[Document]:
    """Un archivo con un párrafo por línea, y una línea vacía entre artículos."""
    return [
        [
            birnn.tokenize(s)
            for paragraph in article.splitlines()
            for s in split_sentences(paragraph)
        ]
        for article in file.read_text("utf-8").strip().split("\n\n")
    ]


def read_news(file: Path) -> list[Document]:
    """El texto de un CoNLL-U, con «del» y «decirlo» enteros."""
    documents: list[Document] = []
    for sentence in conllu.parse(file.read_text("utf-8"), fields=("id", "form")):
        if "newdoc id" in sentence.metadata:
            documents.append([])
        forms, covered = [], 0
        for word in sentence:
            if isinstance(word["id"], tuple):
                covered = word["id"][-1]
                forms.append(word["form"])
            elif word["id"] > covered:
                forms.append(word["form"])
        documents[-1].append(birnn.tokenize(" ".join(forms)))
    return documents


def read_sources(data: Path, part: str) -> dict[str, list[Document]]:
    """Los documentos de cada fuente en una partición: "train", "dev" o "test"."""
    genres = sorted((data / "general" / part).glob("*.txt"))
    sources = {file.stem: read_genre(file) for file in genres}
    sources["wikipedia"] = read_articles(data / "wikipedia" / f"{part}.txt")
    sources["ancora"] = read_news(data / "ancora" / f"{part}.conllu")
    return sources


def mix(
    sources: Mapping[str, list[Document]],
    mixture: Mapping[str, Share],
    rng: np.random.Generator,
) -> Iterator[tuple[Document, float]]:
    """Los documentos de una época, cada uno con el `alone` de su fuente."""
    for name, share in mixture.items():
        documents = sources[name]
        order = rng.permutation(len(documents))
        for i in np.resize(order, round(share.times * len(documents))):
            document = documents[i]
            if name == "cotidiano":
                document = [vary(sentence, REPLACEMENTS, rng) for sentence in document]
            yield document, share.alone


def prepare(sources: Mapping[str, list[Document]]) -> tuple[birnn.Vocabulary, list[Passage]]:
    """Las piezas que salen de la mezcla, y sus pasajes."""
    rng = np.random.default_rng(0)
    documents = list(mix(sources, MIXTURE, rng))
    sentences = (sentence for document, _ in documents for sentence in document)
    tokenizer = birnn.PieceTokenizer()
    vocabulary = birnn.Vocabulary.build(sentences, max_size=PIECES, tokenizer=tokenizer)
    passages: list[Passage] = []
    for document, alone in documents:
        passages += pack(document, vocabulary, rng, alone)
    return vocabulary, passages


def final_touches(
    sources: Mapping[str, list[Document]], passages: list[Passage]
) -> list[list[Passage]]:
    """Dos pasadas breves, cada una con una muestra de los pasajes para no olvidarlos.

    La primera iguala los lugares entre sí, con ocho variantes de cada oración de Tatoeba que
    nombra uno. Tras ella el modelo ve lugares en cualquier hueco, y la segunda les devuelve
    su frecuencia.
    """
    rng = np.random.default_rng(1)

    def varied(sentences: Document) -> list[Passage]:
        return [Passage([vary(s, REPLACEMENTS | PLACES, rng)]) for s in sentences]

    everyday = [sentence for document in sources["cotidiano"] for sentence in document]
    with_places = [sentence for sentence in everyday if not PLACES.keys().isdisjoint(sentence)]
    return [varied(with_places * 8) + passages[::60], varied(everyday[::12]) + passages[30::60]]
