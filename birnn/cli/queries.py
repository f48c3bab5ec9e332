"""Las órdenes que preguntan a un modelo: fill, generate, similar y export."""

import math
from collections.abc import Sequence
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
from birnn.text.marking import mark
from birnn.text.passages import Marked
from birnn.text.vocabulary import Vocabulary

MAX_TOKENS = 1000  # en una pregunta o en un estímulo
MAX_BYTES = 15_000  # un modelo de piezas puede gastar una en cada byte
_HOW_MANY = click.IntRange(1, 10_000)


def _known_case(vocabulary: Vocabulary, token: str) -> str:
    """Si el modelo distingue mayúsculas, «Perro» vale por «perro» cuando solo conoce este."""
    spellings = () if vocabulary.spelled else (token, token.lower(), token.capitalize())
    return next((word for word in spellings if word in vocabulary), token)


def check_size(vocabulary: Vocabulary, passage: Marked, where: str = "El texto") -> None:
    """Rechaza un texto demasiado largo para una pregunta."""
    advice = "Pártelo o, para medir un archivo entero, usa birnn evaluate."
    words = passage.words
    if len(words) > MAX_TOKENS:
        raise ValueError(
            f"{where} tiene {len(words)} tokens, y el límite es {MAX_TOKENS}. {advice}"
        )
    size = sum(len(word.encode(errors="replace")) for word in words)
    if vocabulary.spelled and size > MAX_BYTES:
        raise ValueError(f"{where} ocupa {size} bytes, y el límite es {MAX_BYTES}. {advice}")


def in_known_case(vocabulary: Vocabulary, passage: Marked) -> Marked:
    return passage.with_words([_known_case(vocabulary, word) for word in passage.words])


def note_unknown(vocabulary: Vocabulary, words: Sequence[str]) -> None:
    if message := vocabulary.unknown_message(words):
        note(message)


def read_typed(vocabulary: Vocabulary, text: str) -> Marked:
    """Las oraciones de un texto de la orden, con un aviso si hay palabras desconocidas."""
    passage = in_known_case(vocabulary, mark(vocabulary, text))
    check_size(vocabulary, passage)
    note_unknown(vocabulary, [word for word in passage.words if set(word) != {"_"}])
    return passage


@click.command(cls=Command)
@click.argument("sentence", metavar="ORACIÓN")
@options.model
@click.option("--top", type=_HOW_MANY, help="Cuántas da: 5, o todas las de --candidates.")
@click.option(
    "--reread", is_flag=True, help="Ordena las 16 mejores releyendo el texto con cada una."
)
@click.option(
    "--candidates",
    metavar="A,B,…",
    help="Compara solo estas palabras, sean las que sean, separadas por comas.",
)
@options.as_json
def fill(
    sentence: str,
    source: str,
    top: int | None,
    reread: bool,
    candidates: str | None,
    as_json: bool,
) -> None:
    """Rellena los huecos (___) de una oración, o de varias seguidas.

    Cada hueco es una palabra o un signo. Con uno, da la probabilidad de cada una según los dos
    lados; con varios, la media del log p de la oración entera en las dos direcciones. Con
    --reread o --candidates, el 100 % se reparte entre las palabras que se comparan.

    \b
    Ejemplos:
      birnn fill "el ___ ladró toda la noche"
      birnn fill "¿___ está mi ___?" --top 3
      birnn fill "El ___ vive en el hielo." --candidates oso,jirafa,pingüino
    """
    model = options.load_model(source, birnn.LanguageModel)
    passage = read_typed(model.vocabulary, sentence)
    words = None if candidates is None else candidates.split(",")
    found = birnn.fill(model, passage, top=top, reread=reread, candidates=words)
    if as_json:
        print_json([{"text": c.text, "score": c.score} for c in found])
        return
    for c in found:
        one_gap = words is not None or len(c.words) == 1
        score = f"{100 * math.exp(c.score):5.1f} %" if one_gap else f"{c.score:7.2f}"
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
      birnn generate "mañana vamos a" --count 3 --seed 1
      birnn generate "en la cocina." --backward --temperature 0.7
    """
    model = options.load_model(source, birnn.LanguageModel)
    passage = read_typed(model.vocabulary, prompt)
    view = "right" if backward else "left"
    rng = np.random.default_rng(seed)
    texts = (
        birnn.generate(model, passage, view=view, seed=rng, **sampling) for _ in range(count)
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
      birnn similar lunes --top 5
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
