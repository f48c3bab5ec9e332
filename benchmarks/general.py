"""Mide el modelo `general`. El método y las cifras están en docs/resultados.md."""

import argparse
import csv
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path

import numpy as np
from quality import quijote_chapters
from scipy.stats import spearmanr

import birnn
from birnn.results.natural_pairs import natural_pairs

Sentences = list[list[str]]


def genres(folder: Path, model: birnn.LanguageModel) -> Sentences:
    """Las líneas de todos los géneros. Cada una es una oración, y no se vuelve a partir."""
    files = sorted(folder.glob("*.txt"))
    lines = [line for file in files for line in file.read_text("utf-8").splitlines()]
    return model.vocabulary.tokenize_all(lines)


def held_out(data: Path, part: str) -> None:
    """Lo que da `birnn evaluate`: con --passages, salvo en los géneros."""
    model = birnn.load("general")
    print("géneros", birnn.evaluate(model, genres(data / "general" / part, model)), flush=True)
    for name in ("noticias-mx", "wikipedia"):
        documents = birnn.read_passages(data / name / f"{part}.txt", max_length=5000)
        print(name, birnn.evaluate(model, documents), flush=True)


def lengths(data: Path, part: str) -> None:
    """El tiempo y la memoria de puntuar un pasaje, según su longitud."""
    model = birnn.load("general")
    sentences = birnn.read_sentences(data / f"noticias-mx/{part}.txt")
    for count in (10, 100):
        passage = birnn.Passage(sentences[:count])
        tracemalloc.start()
        start = time.process_time()
        birnn.log_probability(model, passage)
        seconds = time.process_time() - start
        megabytes = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        size = len(passage.encode(model.vocabulary))
        print(f"{size} piezas: {seconds:.2f} s de procesador, {megabytes:.0f} MB")


def agreement(data: Path, part: str) -> None:
    """La fracción de pares en que la oración gramatical, con su punto, es la más probable."""
    model = birnn.load("general")
    for kind, pairs in natural_pairs().items():
        good, bad = (
            np.array([birnn.log_probability(model, getattr(p, side)) for p in pairs])
            for side in ("good", "bad")
        )
        print(f"{kind}: {(good > bad).sum()} de {len(pairs)}")


def similarity(data: Path, part: str) -> None:
    from gensim.models import Word2Vec

    model = birnn.load("general")
    with (data / "multisimlex/SPA.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.reader(file))[1:]
    corpus = genres(data / "general/train", model)
    rival = Word2Vec(corpus, vector_size=128, window=5, sg=1, epochs=5, workers=1, seed=0).wv
    known = [row for row in rows if row[1] in rival and row[2] in rival]
    ratings = [np.mean([float(rating) for rating in row[4:]]) for row in known]
    a, b = ([row[i] for row in known] for i in (1, 2))
    ours = birnn.cosine(birnn.embeddings(model, a), birnn.embeddings(model, b))
    theirs = birnn.cosine(rival[a], rival[b])
    print(
        f"{len(known)} pares: general {spearmanr(ours, ratings)[0]:.3f}, "
        f"skip-gram {spearmanr(theirs, ratings)[0]:.3f}"
    )


def _on_quijote(
    data: Path, part: str, learn: Callable[[birnn.Corpus], birnn.LanguageModel]
) -> None:
    corpus, start, cpu = quijote_chapters(data), time.monotonic(), time.process_time()
    model = learn(corpus)
    print(f"{time.monotonic() - start:.0f} s de reloj, {time.process_time() - cpu:.0f} de CPU")
    bits = birnn.bits_per_character(model, corpus.test if part == "test" else corpus.validation)
    print(f"{model}: {bits:.3f} bits por carácter")


def adaptation(data: Path, part: str) -> None:
    def adapted(corpus: birnn.Corpus) -> birnn.LanguageModel:
        model = birnn.load("general")
        print(birnn.adapt(model, corpus.train, corpus.validation).validation_perplexity)
        return model

    _on_quijote(data, part, lambda _: birnn.load("general"))
    _on_quijote(data, part, adapted)


def from_nothing(data: Path, part: str) -> None:
    def trained(corpus: birnn.Corpus) -> birnn.LanguageModel:
        vocabulary = birnn.Vocabulary.build(corpus.train, tokenizer=birnn.PieceTokenizer())
        model = birnn.LanguageModel(vocabulary)
        history = birnn.train(model, corpus.train, corpus.validation, epochs=6, samples=1280)
        print(history.validation_perplexity)
        return model

    _on_quijote(data, part, trained)


BENCHMARKS = {
    f.__name__: f for f in (held_out, lengths, agreement, similarity, adaptation, from_nothing)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="la carpeta de datos")
    parser.add_argument("--only", nargs="+", choices=BENCHMARKS, help="solo estas pruebas")
    parser.add_argument("--part", choices=("dev", "test"), default="test", help="la partición")
    arguments = parser.parse_args()
    for name in arguments.only or BENCHMARKS:
        print(f"== {name}")
        BENCHMARKS[name](arguments.data, arguments.part)
