"""Las órdenes del traductor: translator train, translate y evaluate."""

from typing import Any

import click

import birnn
from birnn.cli import options, run
from birnn.cli.console import Call, note, number, print_json
from birnn.cli.spanish import Group
from birnn.formats.tables import Table, read_rows
from birnn.models.translator import MAX_WIDTH

_pairs = options.group(
    click.option(
        "--source-column",
        metavar="COLUMNA",
        help="El nombre o el número de la columna que se traduce. Por omisión, la primera.",
    ),
    click.option("--target-column", metavar="COLUMNA", help="La de las traducciones."),
    options.encoding,
)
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
@_pairs
@options.training(birnn.PieceTranslator)
@click.pass_obj
def train(
    call: Call,
    /,
    pairs: str,
    output: str,
    validation: str | None,
    epochs: int | None,
    resume: bool,
    **network: Any,
) -> None:
    """Entrena un traductor.

    PARES es un TSV, un CSV o un .xlsx, con una oración y su traducción en cada fila.

    \b
    Ejemplo:
      birnn translator train pares.tsv --validation otros.tsv -o mio.safetensors
    """
    reading = {
        name: network.pop(name) for name in ("source_column", "target_column", "encoding")
    }
    with run.start(call, birnn.PieceTranslator, output, resume, pairs, validation) as this:
        found = birnn.read_pairs(pairs, **reading)
        held_out = birnn.read_pairs(validation, **reading) if validation else None
        model = birnn.PieceTranslator(found, **network)
        note(f"Entrenamiento: {number(len(found))} pares, {number(model.size)} parámetros.")
        note(
            f"Aprenderá a pasar de «{found[0][0]:.40}» a «{found[0][1]:.40}». Si lo quieres al "
            "revés, elige la otra columna con --source-column."
        )
        if len(found) < 10_000:
            note("Con tan pocos pares, el modelo memorizará más de lo que generalice.")
        this.train(
            birnn.train_translator, model, found, held_out, epochs=epochs, seed=network["seed"]
        )
        this.suggest("translator", "translate", found[0][0].lstrip("-"))


@translator.command()
@click.argument("texts", metavar="[TEXTO]...", nargs=-1)
@click.option(
    "--file", metavar="ARCHIVO", help="Traduce cada línea o fila. Con -, lee de stdin."
)
@options.group(options.column, options.encoding, _using)
def translate(
    texts: tuple[str, ...],
    file: str | None,
    model: str,
    width: int | None,
    as_json: bool,
    column: str | None,
    encoding: str,
) -> None:
    """Traduce unos textos, oración por oración, y da una línea por cada uno.

    Conserva los números y los nombres propios. Lo demás lo escribe en minúsculas, y con la
    misma soltura cuando se equivoca: no te fíes sin revisarlo.

    \b
    Ejemplo:
      birnn translator translate "Mi hermana toca el piano."
    """
    options.texts_or_file(texts, file)
    network = options.load_model(model, birnn.Translator)
    if file is None:
        table = Table.of_texts(texts)
    else:
        table = read_rows(file, encoding=encoding, column=column)
    rows = table.numbered(column if file else None)
    filled = {line: text for line, text in rows if network.source.tokenize(text)}
    if not filled:
        raise ValueError("El texto está vacío: no hay nada que traducir.")
    for line, text in filled.items():
        try:
            network.sentences(text)
        except ValueError as error:
            raise ValueError(f"En la línea {line} de «{table.source}»: {error}") from error
    found = dict(zip(filled, network.translate_all(filled.values(), width=width), strict=True))
    lines = [found[line].text if line in found else "" for line, _ in rows]
    if as_json:
        print_json([{"text": line} for line in lines])
    else:
        print("\n".join(lines))


@translator.command()
@click.argument("pairs", metavar="PARES")
@options.group(_pairs, _using)
def evaluate(pairs: str, model: str, width: int | None, as_json: bool, **reading: Any) -> None:
    """Mide el BLEU y el chrF de lo que da translate: en minúsculas, y de 0 a 100.

    \b
    Ejemplo:
      birnn translator evaluate prueba.tsv
    """
    network = options.load_model(model, birnn.Translator)
    found = birnn.read_pairs(pairs, **reading)
    scores = birnn.translation_scores(network, found, width=width)
    if as_json:
        print_json(scores)
    else:
        print(f"oraciones: {number(len(found))}")
        print(f"BLEU: {scores['bleu']:.1f}\nchrF: {scores['chrf']:.1f}")
