"""Las órdenes del clasificador: classifier train, predict y evaluate."""

import sys
from collections import Counter
from pathlib import Path
from typing import Any

import click
import numpy as np

import birnn
from birnn.cli import options, run, tables
from birnn.cli.console import Call, note, number, print_json
from birnn.cli.corpus import read_corpus
from birnn.cli.spanish import Group, UsageError
from birnn.formats.labelled import table_texts
from birnn.formats.readers import FORMATS, read_texts
from birnn.formats.tables import TABLE_SUFFIXES, Table, read_table
from birnn.text.labelled import class_names
from birnn.training.classification import adapted_to

_model = click.option(
    "--model", metavar="MODELO", required=True, help="El archivo de birnn classifier train."
)
_columns = options.group(
    options.encoding,
    options.column,
    click.option(
        "--label-column", metavar="NOMBRE", help="La de las etiquetas, si no es «etiqueta»."
    ),
)


@click.group(cls=Group)
def classifier() -> None:
    """Pone una etiqueta a cada texto: su tema, su intención, su autor…

    \b
    Ejemplos:
      birnn classifier train quejas.csv --from general -o quejas.safetensors
      birnn classifier predict "no me llegó el paquete" --model quejas.safetensors
      birnn classifier evaluate prueba.csv --model quejas.safetensors
    """


@classifier.command()
@click.argument("table", metavar="TABLA")
@options.start_from(
    "Parte de un modelo de lenguaje, como general, con su red y su vocabulario."
)
@click.option(
    "--unlabelled",
    metavar="CORPUS",
    help="Textos como los tuyos, sin etiquetas, que el modelo de --from lee antes.",
)
@click.option("--format", type=click.Choice(FORMATS), help="El de --unlabelled, como en train.")
@click.option(
    "--validation",
    metavar="TABLA",
    help="Los ejemplos con que se elige la mejor época. Sin ellos, se guarda la última.",
)
@_columns
@options.training(birnn.Classifier)
@click.option(
    "--linear-weight",
    type=click.FloatRange(0),
    help="El peso del modelo lineal sobre TF-IDF: por omisión 8, o hasta 32 con pocos textos y "
    "sin --from. Con 0, decide la red sola.",
)
@click.pass_obj
def train(
    call: Call,
    /,
    table: str,
    output: str,
    source: str | None,
    unlabelled: str | None,
    validation: str | None,
    **given: Any,
) -> None:
    """Entrena un clasificador con una tabla.

    TABLA es un CSV o un TSV con las columnas «texto» y «etiqueta».

    \b
    Ejemplos:
      birnn classifier train quejas.csv --from general -o quejas.safetensors
      birnn classifier train pocas.csv --from general --unlabelled todas.csv -o m.safetensors
    """
    reading = {name: given.pop(name) for name in ("encoding", "column", "label_column")}
    epochs, resume, format = (given.pop(name) for name in ("epochs", "resume", "format"))
    if source is not None:
        options.refuse_inherited()
    elif unlabelled is not None:
        message = "--unlabelled adapta un modelo ya entrenado: añade --from general."
        raise UsageError(message, click.get_current_context())
    inputs = (table, validation, source, unlabelled)
    with run.start(call, birnn.Classifier, output, resume, *inputs) as this:
        examples = birnn.read_labelled(table, **reading)
        held_out = birnn.read_labelled(validation, **reading) if validation else None
        counts = Counter(label for _, label in examples)
        note(
            f"Entrenamiento: {number(len(examples))} textos de {len(class_names(counts))} "
            f"clases, con entre {min(counts.values())} y {max(counts.values())} cada una."
        )
        start = None if source is None else options.load_model(source, birnn.LanguageModel)
        if start and unlabelled is not None:
            column = reading["column"] if _is_table(unlabelled) else None
            how = {"format": format, "encoding": reading["encoding"], "column": column}
            texts = read_corpus(unlabelled, start.vocabulary.tokenizer, **how).train
            if not this.resume:  # si no, sus pesos ya están en el punto de control
                note(f"Leyendo {number(len(texts))} oraciones sin etiquetar…")
                start = adapted_to(
                    start, texts, seed=given["seed"], progress=sys.stderr.isatty()
                )
        model = birnn.Classifier(examples, pretrained=start, **given)
        this.train(
            birnn.train_classifier, model, examples, held_out, epochs=epochs, seed=given["seed"]
        )
        this.suggest("classifier", "predict", " ".join(birnn.tokenize(examples[0][0])[:8]))


def _is_table(file: str) -> bool:
    return Path(file).suffix.lower() in TABLE_SUFFIXES


@classifier.command()
@click.argument("texts", metavar="[TEXTO]...", nargs=-1)
@_model
@click.option(
    "--file",
    metavar="ARCHIVO",
    help="Clasifica cada fila de un CSV o un TSV, que conserva sus columnas, o cada línea.",
)
@click.option("--explain", is_flag=True, help="Añade las tres palabras que más han pesado.")
@options.group(options.encoding, options.column, tables.output, options.as_json)
def predict(
    texts: tuple[str, ...],
    model: str,
    file: str | None,
    explain: bool,
    encoding: str,
    column: str | None,
    output: str | None,
    as_json: bool,
) -> None:
    """Clasifica unos textos.

    Añade a cada uno su prediccion y su probabilidad, que sirve para ordenar los casos dudosos
    pero suele pecar de segura. Las dos quedan vacías si no hay texto.

    \b
    Ejemplos:
      birnn classifier predict "no me llegó el paquete" --explain --model quejas.safetensors
      birnn classifier predict --file nuevas.csv --model quejas.safetensors -o nuevas-2.csv
    """
    options.texts_or_file(texts, file)
    path = tables.writable(output, ("prediccion", "probabilidad"), file, model)
    network = options.load_model(model, birnn.Classifier)
    if file is not None and (column is not None or _is_table(file)):
        table = read_table(file, encoding=encoding, column=column)
    else:
        lines = texts or read_texts(Path(file or "").expanduser(), encoding)[0].split("\n")
        numbers = list(range(1, len(lines) + 1))
        table, column = (
            Table(["texto"], [[x] for x in lines], numbers, file or "la orden"),
            None,
        )
    if not any(found := table_texts(table, column)):
        raise ValueError("El texto está vacío: no hay nada que clasificar.")
    ours = ["prediccion", "probabilidad", *["palabras"] * explain]
    names, rows = table.names_beside(ours), []
    for cells, text, log_p in zip(
        table.rows, found, network.log_probabilities(found), strict=True
    ):
        values: list[object] = [network.labels[log_p.argmax()], float(np.exp(log_p.max()))]
        if explain:
            weights = sorted(network.explain(text), key=lambda pair: -pair[1])
            values.append(" ".join(word for word, weight in weights[:3] if weight > 0))
        kept = dict[str, object](zip(names, cells, strict=True))
        rows.append(kept | {k: v if text else None for k, v in zip(ours, values, strict=True)})
    tables.write(rows, path, as_json)


@classifier.command()
@click.argument("table", metavar="TABLA")
@options.group(_model, _columns, options.as_json)
def evaluate(table: str, model: str, as_json: bool, **reading: Any) -> None:
    """Mide cuántos textos de una tabla clasifica bien.

    Da la exactitud, el macro-F1, el F1 de cada clase y con cuál la confunde más.

    \b
    Ejemplo:
      birnn classifier evaluate prueba.csv --model quejas.safetensors
    """
    network = options.load_model(model, birnn.Classifier)
    examples = birnn.read_labelled(table, **reading)
    options.note_new_labels({label for _, label in examples}, network.labels)
    result = birnn.evaluate_classifier(network, examples)
    if as_json:
        print_json({key: getattr(result, key) for key in ("accuracy", "macro_f1", "examples")})
        return
    print(f"textos: {number(result.examples)}")
    print(f"exactitud: {100 * result.accuracy:.2f} %\nmacro-F1: {100 * result.macro_f1:.2f} %")
    print("\n    F1  textos  etiqueta")
    mistakes = result.confusion - np.diag(result.confusion.diagonal())
    for i, label in enumerate(result.labels):
        other, times = result.labels[mistakes[i].argmax()], mistakes[i].max()
        confused = f" ({times} como {other})" if times else ""
        print(f"{100 * result.f1[i]:6.1f}  {result.confusion[i].sum():6}  {label}{confused}")
