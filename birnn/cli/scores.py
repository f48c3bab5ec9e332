"""Las órdenes que puntúan oraciones: score y surprisal."""

from typing import Any

import click

import birnn
from birnn import stimuli
from birnn.cli import options, tables
from birnn.cli.console import note, print_json
from birnn.cli.queries import read_typed
from birnn.cli.spanish import Command


@click.command(cls=Command)
@click.argument("sentences", metavar="[ORACIÓN]...", nargs=-1)
@click.option(
    "--file",
    metavar="ARCHIVO",
    help="Puntúa cada línea de un texto, o cada fila de un CSV o un TSV. Con -, lee de stdin.",
)
@options.group(options.encoding, options.column, options.model, options.as_json)
def score(
    sentences: tuple[str, ...], file: str | None, source: str, as_json: bool, **reading: Any
) -> None:
    """Puntúa una o varias oraciones.

    Da el logaritmo natural de su probabilidad (log p) y de su pseudoverosimilitud (log PV).
    Cuanto más cerca de cero, mejor. Cada token resta, así que compara oraciones de la misma
    longitud, y escríbelas con su punto final. Con un modelo de piezas, log PV suma sobre las
    piezas y favorece a las palabras partidas: fíate de log p.

    \b
    Ejemplos:
      birnn score "la casa es blanca." "la casa es blanco." --model general
      birnn score --file estimulos.csv --column oracion --model general
    """
    options.texts_or_file(sentences, file)
    model = options.load_model(source, birnn.LanguageModel)
    found = stimuli.read_stimuli(file, model.vocabulary, **reading) if file is not None else []
    tokenized = read_typed(
        model.vocabulary, *sentences, *(words for words, _ in found if words)
    )
    if not all(tokenized):
        raise ValueError("Hay una oración vacía: escribe al menos una palabra.")
    rows = [
        {
            "tokens": tokens,
            "log_probability": birnn.log_probability(model, tokens),
            "pseudo_log_likelihood": birnn.pseudo_log_likelihood(model, tokens),
        }
        for tokens in tokenized
    ]
    if as_json:
        print_json(rows)
        return
    print(f"{'log p':>8}  {'log PV':>8}  oración")
    for tokens, (_, log_p, pseudo) in zip(tokenized, map(dict.values, rows), strict=True):
        print(f"{log_p:8.2f}  {pseudo:8.2f}  {model.vocabulary.join(tokens)}")


@click.command(cls=Command)
@click.argument("file", metavar="ARCHIVO")
@tables.output
@options.group(options.reading, options.model, options.as_json)
def surprisal(
    file: str,
    output: str | None,
    format: str | None,
    source: str,
    as_json: bool,
    **reading: Any,
) -> None:
    """Da la sorpresa de cada palabra, en bits, en una tabla para R o pandas.

    ARCHIVO es un texto con un estímulo por línea, o un CSV o un TSV con uno por fila, cuyas
    columnas se conservan; con -, se lee de stdin. Con --format se parte en oraciones, como un
    corpus. Cada palabra se predice desde la izquierda (surprisal), desde la derecha y desde
    los dos lados. Queda vacío lo que el modelo no puede dar: los tres valores de una palabra
    desconocida, y surprisal_both en una de varias piezas.

    \b
    Ejemplo:
      birnn surprisal estimulos.csv --column oracion --model general -o sorpresa.csv
    """
    path = tables.writable(output, ("sentence_id", "surprisal_both"), file, source)
    model = options.load_model(source, birnn.LanguageModel)
    if format is None and not file.lower().endswith((".conllu", ".conll")):
        found = stimuli.read_stimuli(file, model.vocabulary, **reading)
    else:
        rules = model.vocabulary.tokenizer
        sentences = birnn.read_sentences(file, format=format, tokenizer=rules, **reading)
        found = [(words, {}) for words in sentences]
    if message := model.vocabulary.unknown_message([w for words, _ in found for w in words]):
        note(message)
    tables.write(stimuli.surprisal_rows(model, found), path, as_json)
