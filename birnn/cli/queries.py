"""Las órdenes que preguntan a un modelo: fill, generate, similar y export."""

import math
from pathlib import Path
from typing import Any

import click
import numpy as np

import birnn
from birnn.cli import options
from birnn.cli.console import note, print_json
from birnn.cli.options import default
from birnn.cli.spanish import Command
from birnn.formats.embeddings import EXPORT_FORMATS
from birnn.stimuli import MAX_TOKENS
from birnn.text.vocabulary import Sentence, Vocabulary

_HOW_MANY = click.IntRange(1, 10_000)


def _known_case(vocabulary: Vocabulary, token: str) -> str:
    """Si el modelo distingue mayúsculas, «Perro» vale por «perro» cuando solo conoce este."""
    spellings = () if vocabulary.spelled else (token, token.lower(), token.capitalize())
    return next((word for word in spellings if word in vocabulary), token)


def read_typed(vocabulary: Vocabulary, *texts: Sentence, gaps: bool = False) -> list[list[str]]:
    """Los tokens de cada texto de la orden, con un aviso si hay desconocidos."""
    tokenized = [[_known_case(vocabulary, w) for w in vocabulary.tokenize(t)] for t in texts]
    if (longest := max(map(len, tokenized))) > MAX_TOKENS:
        raise ValueError(
            f"El texto tiene {longest} tokens, y el límite es {MAX_TOKENS}. "
            "Para medir un archivo, usa birnn evaluate."
        )
    words = [w for tokens in tokenized for w in tokens if not gaps or set(w) != {"_"}]
    if message := vocabulary.unknown_message(words):
        note(message)
    return tokenized


@click.command(cls=Command)
@click.argument("sentence", metavar="ORACIÓN")
@options.model
@click.option("--top", type=_HOW_MANY, default=default(birnn.fill, "top"), help="Cuántas da.")
@options.as_json
def fill(sentence: str, source: str, top: int, as_json: bool) -> None:
    """Rellena los huecos (___) de una oración.

    Cada hueco es una palabra o un signo. Con uno, da la probabilidad de cada una según los dos
    lados; con varios, la media del log p de la oración entera en las dos direcciones.

    \b
    Ejemplos:
      birnn fill "el ___ ladró toda la noche" --model general
      birnn fill "¿___ está mi ___?" --top 3
    """
    model = options.load_model(source, birnn.LanguageModel)
    (tokens,) = read_typed(model.vocabulary, sentence, gaps=True)
    candidates = birnn.fill(model, tokens, top=top)
    if as_json:
        print_json([{"text": c.text, "score": c.score} for c in candidates])
        return
    for c in candidates:
        score = f"{100 * math.exp(c.score):5.1f} %" if len(c.words) == 1 else f"{c.score:7.2f}"
        print(f"{score}  {c.text}")


@click.command(cls=Command)
@click.argument("prompt", metavar="[COMIENZO]", default="")
@options.model
@click.option("--count", type=_HOW_MANY, default=1, help="Cuántas oraciones escribe.")
@click.option("--seed", type=options.SEED, help="Con la misma semilla, el mismo texto.")
@click.option(
    "--temperature",
    type=click.FloatRange(0),
    metavar="T",
    default=default(birnn.generate, "temperature"),
    help="Más baja, más previsible; con 0, siempre el token más probable.",
)
@click.option("--top-k", type=options.POSITIVE, help="Muestrea solo entre los N más probables.")
@click.option(
    "--top-p",
    type=click.FloatRange(0, 1, min_open=True),
    metavar="P",
    default=default(birnn.generate, "top_p"),
    help="Muestrea solo entre los más probables que suman P.",
)
@click.option(
    "--max-length",
    type=_HOW_MANY,
    default=default(birnn.generate, "max_length"),
    help="El máximo de palabras y signos que añade.",
)
@click.option("--backward", is_flag=True, help="Escribe hacia atrás: el texto es el final.")
@options.as_json
def generate(
    prompt: str,
    source: str,
    count: int,
    seed: int | None,
    backward: bool,
    as_json: bool,
    **sampling: Any,
) -> None:
    """Escribe una oración, o continúa la que empieces.

    \b
    Ejemplos:
      birnn generate "mañana vamos a" --count 3 --seed 1 --model general
      birnn generate "en la cocina." --backward --temperature 0.7
    """
    model, rng = options.load_model(source, birnn.LanguageModel), np.random.default_rng(seed)
    (tokens,), view = read_typed(model.vocabulary, prompt), "right" if backward else "left"
    texts = (
        birnn.generate(model, tokens, view=view, seed=rng, **sampling) for _ in range(count)
    )
    if as_json:
        print_json([{"text": text} for text in texts])
        return
    for text in texts:
        print(text)


@click.command(cls=Command)
@click.argument("word", metavar="PALABRA")
@options.model
@click.option(
    "--top", type=_HOW_MANY, default=default(birnn.neighbors, "top"), help="Cuántas da."
)
@options.as_json
def similar(word: str, source: str, top: int, as_json: bool) -> None:
    """Busca las palabras de embedding más parecido.

    La medida es la similitud coseno, de -1 a 1.

    \b
    Ejemplo:
      birnn similar lunes --top 5 --model general
    """
    model = options.load_model(source, birnn.LanguageModel)
    if word not in model.vocabulary:
        tokens = model.vocabulary.tokenize(word)
        if len(tokens) != 1:
            raise ValueError(f"Escribe una sola palabra: «{word}» son {len(tokens)} tokens.")
        word = _known_case(model.vocabulary, tokens[0])
    pairs = birnn.neighbors(model, word, top=top)
    if as_json:
        print_json([{"word": other, "similarity": value} for other, value in pairs])
        return
    for other, value in pairs:
        print(f"{value:6.3f}  {other}")


@click.command(cls=Command)
@options.output("RUTA", "El archivo o, con projector, la carpeta.")
@options.model
@click.option(
    "--format",
    type=click.Choice(EXPORT_FORMATS),
    default=default(birnn.export_embeddings, "format"),
    help="word2vec: el texto que lee gensim; projector: los dos TSV del Embedding Projector.",
)
def export(output: str, source: str, format: str) -> None:
    """Exporta los embeddings para otras herramientas.

    \b
    Ejemplos:
      birnn export -o vectores.txt
      birnn export -o proyector --format projector --model novela.safetensors
    """
    path = Path(output).expanduser()
    if format == "word2vec":
        options.writable_file(output, options.starts_like(rb"\d+ \d+\r?\n\S+ -?\d"), source)
    elif path.is_dir():
        options.writable_file(str(path / "vectors.tsv"), options.starts_like(rb"[-+.e\d\t]+\n"))
        options.writable_file(
            str(path / "metadata.tsv"), lambda _: (path / "vectors.tsv").exists()
        )
    model = options.load_model(source, birnn.LanguageModel)
    files = birnn.export_embeddings(model, path, format=format)
    names = " y ".join(f"«{file}»" for file in files)
    note(f"Escritos {len(model.vocabulary.words)} embeddings en {names}.")
