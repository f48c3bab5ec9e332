"""Las órdenes que puntúan oraciones: score y surprisal."""

from collections.abc import Sequence
from typing import Any

import click

import birnn
from birnn import stimuli
from birnn.cli import options, tables
from birnn.cli.console import note, print_json
from birnn.cli.queries import check_size, in_known_case, note_unknown
from birnn.cli.spanish import Command
from birnn.formats.stimuli import Item, read_items
from birnn.formats.tables import Dialect
from birnn.text.passages import tokenized
from birnn.text.vocabulary import Vocabulary

_region_mark = click.option(
    "--region-mark",
    metavar="SIGNO",
    default=stimuli.REGION_MARK,
    help='El signo que separa regiones y no se puntúa; con "", ninguno.',
)


def _analyzed(
    vocabulary: Vocabulary, items: Sequence[Item], region_mark: str, file: str | None
) -> list[stimuli.Stimulus]:
    """Analiza todos los textos, y rechaza con su línea el que sea demasiado largo."""
    found = []
    for item in items:
        where = "El texto" if file is None else f"La línea {item.line} de «{file}»"
        whole = f"{item.context} {item.text}"
        if region_mark:
            whole = whole.replace(region_mark, " ")
        check_size(vocabulary, tokenized(vocabulary, whole), where)
        found.append(stimuli.analyze(vocabulary, item.text, item.context, region_mark))
    return found


@click.command(cls=Command)
@click.argument("sentences", metavar="[ORACIÓN]...", nargs=-1)
@click.option(
    "--file",
    metavar="ARCHIVO",
    help="Puntúa cada línea de un texto, o cada fila de una tabla. Con -, lee de stdin.",
)
@options.group(options.encoding, options.column, _region_mark, options.model, options.as_json)
def score(
    sentences: tuple[str, ...],
    file: str | None,
    region_mark: str,
    source: str,
    as_json: bool,
    **reading: Any,
) -> None:
    """Puntúa una o varias oraciones.

    Da el logaritmo natural de su probabilidad (log p) y de su pseudoverosimilitud (log PV).
    Cuanto más cerca de cero, mejor. Cada token resta, así que compara oraciones de la misma
    longitud, y escríbelas con su punto final. Con un modelo de piezas, log PV suma sobre las
    piezas y favorece a las palabras partidas: fíate de log p.

    \b
    Ejemplos:
      birnn score "la casa es blanca." "la casa es blanco."
      birnn score --file estimulos.csv --column oracion
    """
    options.texts_or_file(sentences, file)
    model = options.load_model(source, birnn.LanguageModel)
    if file is None:
        items = [Item(1, text, "", {}) for text in sentences]
    else:
        items = [item for item in read_items(file, (), **reading)[0] if item.text.strip()]
    analyzed = _analyzed(model.vocabulary, items, region_mark, file)
    passages = [in_known_case(model.vocabulary, stimulus.passage) for stimulus in analyzed]
    if not all(passage.words for passage in passages):
        raise ValueError("Hay una oración vacía: escribe al menos una palabra.")
    note_unknown(model.vocabulary, [word for passage in passages for word in passage.words])
    rows: list[dict[str, Any]] = [
        {
            "tokens": passage.words,
            "log_probability": birnn.log_probability(model, passage),
            "pseudo_log_likelihood": birnn.pseudo_log_likelihood(model, passage),
        }
        for passage in passages
    ]
    if as_json:
        print_json(rows)
        return
    print(f"{'log p':>8}  {'log PV':>8}  oración")
    for row in rows:
        text = model.vocabulary.join(row["tokens"])
        print(f"{row['log_probability']:8.2f}  {row['pseudo_log_likelihood']:8.2f}  {text}")


@click.command(cls=Command)
@click.argument("file", metavar="ARCHIVO")
@tables.output
@click.option(
    "--by",
    type=click.Choice(list(stimuli.COLUMNS)),
    default="token",
    help="Una fila por palabra o signo, por lo que hay entre espacios, o por región.",
)
@click.option(
    "--context-column",
    metavar="NOMBRE",
    help="La columna con el texto que precede a cada estímulo. Se lee, pero no da filas.",
)
@options.group(_region_mark, options.reading, options.model, options.as_json)
def surprisal(
    file: str,
    output: str | None,
    by: str,
    context_column: str | None,
    region_mark: str,
    format: str | None,
    source: str,
    as_json: bool,
    **reading: Any,
) -> None:
    """Da la sorpresa de cada palabra, en bits, en una tabla para R, pandas o Excel.

    ARCHIVO es un texto con un estímulo por línea, o una tabla con uno por fila, cuyas columnas
    se conservan; con -, se lee de stdin. Un estímulo puede tener varias oraciones, y un |
    separa sus regiones. Con --format, cada oración del archivo es un estímulo.

    Cada palabra se predice desde la izquierda (surprisal), desde la derecha y desde los dos
    lados. Queda vacío lo que el modelo no puede dar: los tres valores de una palabra
    desconocida, y surprisal_both en una de varias piezas.

    \b
    Ejemplos:
      birnn surprisal estimulos.csv --column oracion -o sorpresa.csv
      birnn surprisal estimulos.xlsx --context-column contexto --by region -o regiones.xlsx
    """
    path = tables.writable(output, ("sentence_id", "surprisal_both"), file, source)
    model = options.load_model(source, birnn.LanguageModel)
    vocabulary = model.vocabulary
    dialect = Dialect()
    if format is None and not file.lower().endswith((".conllu", ".conll")):
        ours = stimuli.COLUMNS[by]
        items, dialect = read_items(file, ours, context_column=context_column, **reading)
        found = _analyzed(vocabulary, items, region_mark, file)
    elif context_column is not None:
        raise ValueError(
            "--context-column pide una tabla con un estímulo por fila, sin --format."
        )
    elif format == "tokens":
        sentences = birnn.read_sentences(file, format=format, **reading)
        items = [Item(n, " ".join(words), "", {}) for n, words in enumerate(sentences, 1)]
        found = [stimuli.analyze(vocabulary, s, region_mark=region_mark) for s in sentences]
    else:
        as_typed: Any = str.split
        sentences = birnn.read_sentences(file, format=format, tokenizer=as_typed, **reading)
        items = [Item(n, " ".join(words), "", {}) for n, words in enumerate(sentences, 1)]
        found = _analyzed(vocabulary, items, region_mark, None)
    if context_column is not None and not model.architecture.passages:
        note(
            "Este modelo no se entrenó con pasajes: olvida el contexto al acabar cada oración."
        )
    note_unknown(vocabulary, [word for stimulus in found for word in stimulus.passage.words])
    pairs = [(stimulus, item.columns) for stimulus, item in zip(found, items, strict=True)]
    rows = stimuli.surprisal_rows(model, pairs, by)
    if not rows:
        raise ValueError(f"«{file}» está vacío: no tiene ningún texto.")
    tables.write(rows, path, as_json, dialect=dialect)
