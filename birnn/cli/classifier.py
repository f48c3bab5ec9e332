"""Las órdenes del clasificador: classifier train, predict y evaluate."""

import hashlib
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
from birnn.formats.readers import FORMATS
from birnn.formats.tables import Table, is_table, read_rows
from birnn.text.labelled import MAX_EXPLAINED, MAX_WORDS, class_names
from birnn.training.classification import adapted_to

ANSWER = ("prediccion", "probabilidad")  # las columnas que añade predict

_model = click.option(
    "--model", metavar="MODELO", required=True, help="El archivo de birnn classifier train."
)
_columns = options.group(
    options.encoding,
    options.column,
    click.option(
        "--label-column",
        metavar="NOMBRE",
        help="La de las etiquetas, si no es «etiqueta». Sin encabezado, su número.",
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
@click.option(
    "--exact-labels",
    is_flag=True,
    help="No une las etiquetas que solo difieren en mayúsculas o acentos, ni omite las NA.",
)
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
    exact_labels: bool,
    format: str | None,
    epochs: int | None,
    resume: bool,
    **given: Any,
) -> None:
    """Entrena un clasificador con una tabla.

    TABLA es un CSV, un TSV o un .xlsx con las columnas «texto» y «etiqueta». Al acabar calibra
    las probabilidades y estima cuánto acertará; para eso entrena de una a cinco réplicas.

    \b
    Ejemplos:
      birnn classifier train quejas.csv --from general -o quejas.safetensors
      birnn classifier train pocas.csv --from general --unlabelled todas.csv -o m.safetensors
    """
    reading = {name: given.pop(name) for name in ("encoding", "column", "label_column")}
    if source is not None:
        options.refuse_inherited()
    elif unlabelled is not None:
        message = "--unlabelled adapta un modelo ya entrenado: añade --from general."
        raise UsageError(message, click.get_current_context())
    inputs = (table, validation, source, unlabelled)
    with run.start(call, birnn.Classifier, output, resume, *inputs) as this:
        if this.begun and this.begun.command is None:
            exact_labels = True  # se empezó cuando aún no se unían
        examples = birnn.read_labelled(table, exact_labels=exact_labels, **reading)
        counts = Counter(label for _, label in examples)
        classes = class_names(counts)
        held_out = None
        if validation is not None:
            held_out = birnn.read_labelled(
                validation, classes=classes, exact_labels=exact_labels, **reading
            )
            options.note_new_labels({label for _, label in held_out}, classes)
        note(
            f"Entrenamiento: {number(len(examples))} textos de {len(classes)} clases, con "
            f"entre {min(counts.values())} y {max(counts.values())} cada una."
        )

        start = None if source is None else options.load_model(source, birnn.LanguageModel)
        fingerprint = None
        if start is not None and unlabelled is not None:
            texts = _read_unlabelled(unlabelled, start, format, reading)
            fingerprint = hashlib.sha256(repr(texts).encode()).hexdigest()
            _refuse_another_corpus(this, fingerprint)
            start = _adapted(this, start, texts, given["seed"])
        model = birnn.Classifier(examples, pretrained=start, **given)
        model.unlabelled = fingerprint

        settings = {"epochs": epochs, "seed": given["seed"], "report": note}
        this.train(birnn.train_classifier, model, examples, held_out, **settings)
        _adapted_file(this).unlink(missing_ok=True)
        this.suggest("classifier", "predict", " ".join(birnn.tokenize(examples[0][0])[:8]))


def _read_unlabelled(
    corpus: str, model: birnn.LanguageModel, format: str | None, reading: dict[str, Any]
) -> list[list[str]]:
    """Se lee con la codificación de la tabla y, si es otra tabla, con su misma columna."""
    encoding = reading["encoding"]
    column = reading["column"] if is_table(corpus, encoding=encoding) else None
    rules = model.vocabulary.tokenizer
    return read_corpus(corpus, rules, format=format, encoding=encoding, column=column).train


def _refuse_another_corpus(this: run.Run, fingerprint: str) -> None:
    begun = this.begun.model if this.begun else None
    if isinstance(begun, birnn.Classifier) and begun.unlabelled not in (None, fingerprint):
        raise ValueError(
            f"No se puede retomar «{this.checkpoint}»: el texto de --unlabelled es otro. "
            "Déjalo como estaba, o quita --resume para empezar de nuevo."
        )


def _adapted(
    this: run.Run, model: birnn.LanguageModel, texts: list[list[str]], seed: int
) -> birnn.LanguageModel:
    """El modelo tras leer los textos. Se guarda hasta el final, por si hay que retomar."""
    file = _adapted_file(this)
    if this.resume and file.exists():
        return birnn.LanguageModel.load(file)
    note(f"Leyendo {number(len(texts))} oraciones sin etiquetar…")
    model = adapted_to(model, texts, seed=seed, progress=sys.stderr.isatty())
    model.save(file)
    return model


def _adapted_file(this: run.Run) -> Path:
    return this.checkpoint.with_name(f"{this.checkpoint.name}.adapted")


@classifier.command()
@click.argument("texts", metavar="[TEXTO]...", nargs=-1)
@_model
@click.option(
    "--file",
    metavar="ARCHIVO",
    help="Clasifica cada fila de una tabla, que conserva sus columnas, o cada línea.",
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

    Añade a cada uno su prediccion y su probabilidad: de las que reciben 0.8, aciertan unas
    ocho de cada diez. Las dos quedan vacías si no hay texto.

    \b
    Ejemplos:
      birnn classifier predict "no me llegó el paquete" --explain --model quejas.safetensors
      birnn classifier predict --file nuevas.csv --model quejas.safetensors -o nuevas-2.csv
    """
    options.texts_or_file(texts, file)
    path = tables.writable(output, ANSWER, file, model)
    if file is None:
        table = Table.of_texts(texts)
        column = None
    else:
        table = read_rows(file, encoding=encoding, column=column)
    found = table_texts(table, column, MAX_EXPLAINED if explain else MAX_WORDS)
    if not any(found):
        raise ValueError("El texto está vacío: no hay nada que clasificar.")
    network = _load(model)

    ours = [*ANSWER, "palabras"] if explain else list(ANSWER)
    columns = [*table.names_beside(ours), *ours]
    rows = []
    for cells, text, log_p in zip(
        table.rows, found, network.log_probabilities(found), strict=True
    ):
        answer: list[object] = [network.labels[log_p.argmax()], float(np.exp(log_p.max()))]
        if explain:
            answer.append(_heaviest_words(network, text))
        if not text:
            answer = [None] * len(ours)
        rows.append(dict(zip(columns, [*cells, *answer], strict=True)))
    tables.write(rows, path, as_json, dialect=table.dialect)


def _load(model: str) -> birnn.Classifier:
    network = options.load_model(model, birnn.Classifier)
    if network.calibration is None:
        note(
            f"«{model}» no está calibrado, y sus probabilidades exageran. Si su entrenamiento "
            "quedó a medias, acábalo con --resume; si es de un birnn anterior, repítelo."
        )
    return network


def _heaviest_words(network: birnn.Classifier, text: str) -> str:
    """Las tres que más apoyan la respuesta."""
    weights = sorted(network.explain(text), key=lambda pair: -pair[1])
    return " ".join(word for word, weight in weights[:3] if weight > 0)


@classifier.command()
@click.argument("table", metavar="TABLA")
@options.group(_model, _columns, options.as_json)
def evaluate(table: str, model: str, as_json: bool, **reading: Any) -> None:
    """Mide cuántos textos de una tabla clasifica bien.

    Da la exactitud, el macro-F1 y el error de calibración; y de cada clase, su F1 y con cuál
    la confunde más.

    \b
    Ejemplo:
      birnn classifier evaluate prueba.csv --model quejas.safetensors
    """
    network = _load(model)
    examples = birnn.read_labelled(table, classes=network.labels, **reading)
    options.note_new_labels({label for _, label in examples}, network.labels)
    result = birnn.evaluate_classifier(network, examples)
    if as_json:
        print_json(
            {
                "accuracy": result.accuracy,
                "macro_f1": result.macro_f1,
                "examples": result.examples,
            }
        )
        return
    print(f"textos: {number(result.examples)}")
    print(f"exactitud: {100 * result.accuracy:.2f} %")
    print(f"macro-F1: {100 * result.macro_f1:.2f} %")
    print(f"error de calibración: {result.calibration_error:.3f}")
    print("\n    F1  textos  etiqueta")
    mistakes = result.confusion - np.diag(result.confusion.diagonal())
    for i, label in enumerate(result.labels):
        worst = mistakes[i].argmax()
        line = f"{100 * result.f1[i]:6.1f}  {result.confusion[i].sum():6}  {label}"
        if mistakes[i, worst]:
            line += f" ({mistakes[i, worst]} como {result.labels[worst]})"
        print(line)
