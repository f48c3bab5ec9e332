"""Las órdenes del traductor: translator train, translate y evaluate."""

from pathlib import Path
from typing import Any

import click

import birnn
from birnn.cli import options, run
from birnn.cli.console import Call, note, number, print_json
from birnn.cli.spanish import Group
from birnn.formats.readers import read_texts
from birnn.models.translator import MAX_WIDTH
from birnn.text.sentences import split_sentences
from birnn.text.tokenizer import normalize

_using = options.group(
    click.option(
        "--model",
        metavar="MODELO",
        default="traductor",
        help="El archivo de birnn translator train. El incluido traduce al inglés.",
    ),
    click.option(
        "--width", type=click.IntRange(1, MAX_WIDTH), help="La anchura del haz; por omisión, 5."
    ),
    options.encoding,
    options.as_json,
)


@click.group(cls=Group)
def translator() -> None:
    """Traduce oraciones cortas. El modelo incluido va del español al inglés.

    \b
    Ejemplos:
      birnn translator translate "¿Dónde está la estación?"
      birnn translator train pares.tsv -o mio.safetensors
      birnn translator evaluate prueba.tsv --model mio.safetensors
    """


@translator.command()
@click.argument("pairs", metavar="PARES")
@click.option(
    "--validation",
    metavar="PARES",
    help="Los pares con que se elige la mejor época. Sin ellos, se guarda la última.",
)
@options.encoding
@options.training(birnn.PieceTranslator)
@click.pass_obj
def train(
    call: Call,
    /,
    pairs: str,
    output: str,
    validation: str | None,
    encoding: str,
    epochs: int | None,
    resume: bool,
    **network: Any,
) -> None:
    """Entrena un traductor.

    PARES es un TSV sin encabezado: en cada línea, una oración, un tabulador y su traducción.

    \b
    Ejemplo:
      birnn translator train pares.tsv --validation otros.tsv -o mio.safetensors
    """
    with run.start(call, birnn.PieceTranslator, output, resume, pairs, validation) as this:
        found = birnn.read_pairs(pairs, encoding=encoding)
        held_out = birnn.read_pairs(validation, encoding=encoding) if validation else None
        model = birnn.PieceTranslator(found, **network)
        note(f"Entrenamiento: {number(len(found))} pares, {number(model.size)} parámetros.")
        if len(found) < 10_000:
            note("Con tan pocos pares, el modelo memorizará más de lo que generalice.")
        this.train(
            birnn.train_translator, model, found, held_out, epochs=epochs, seed=network["seed"]
        )
        this.suggest("translator", "translate", found[0][0].lstrip("-"))


@translator.command()
@click.argument("texts", metavar="[TEXTO]...", nargs=-1)
@click.option("--file", metavar="ARCHIVO", help="Traduce cada línea. Con -, lee de stdin.")
@options.group(options.column, _using)
def translate(
    texts: tuple[str, ...],
    file: str | None,
    model: str,
    width: int | None,
    as_json: bool,
    **reading: Any,
) -> None:
    """Traduce unos textos, oración por oración, y da una línea por cada uno.

    Escribe en minúsculas, y con la misma soltura cuando se equivoca: no te fíes sin revisarlo.

    \b
    Ejemplo:
      birnn translator translate "Mi hermana toca el piano."
    """
    options.texts_or_file(texts, file)
    network = options.load_model(model, birnn.Translator)
    if file is not None:
        texts = tuple("\n".join(read_texts(Path(file).expanduser(), **reading)).split("\n"))
    tokenized = (map(network.source.tokenize, split_sentences(normalize(x))) for x in texts)
    sentences = [[words for words in text if words] for text in tokenized]
    if not any(sentences):
        raise ValueError("El texto está vacío: no hay nada que traducir.")
    found = iter(network.translate_all([s for text in sentences for s in text], width=width))
    lines = [" ".join(next(found).text for _ in text) for text in sentences]
    if as_json:
        print_json([{"text": line} for line in lines])
    else:
        print("\n".join(lines))


@translator.command()
@click.argument("pairs", metavar="PARES")
@_using
def evaluate(pairs: str, model: str, width: int | None, encoding: str, as_json: bool) -> None:
    """Mide el BLEU y el chrF, con sacreBLEU, en minúsculas y de 0 a 100.

    \b
    Ejemplo:
      birnn translator evaluate prueba.tsv
    """
    network = options.load_model(model, birnn.Translator)
    found = birnn.read_pairs(pairs, encoding=encoding)
    scores = birnn.translation_scores(network, found, width=width)
    if as_json:
        print_json(scores)
    else:
        print(f"oraciones: {number(len(found))}")
        print(f"BLEU: {scores['bleu']:.1f}\nchrF: {scores['chrf']:.1f}")
