"""Las órdenes del etiquetador: tagger train, tag, evaluate y fetch."""

import re
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

import birnn
from birnn.cli import options, run, tables
from birnn.cli.console import Call, note, number, print_json
from birnn.cli.spanish import Group
from birnn.formats.annotation import retag, to_conllu
from birnn.formats.bio import holds_bio, to_bio
from birnn.formats.download import TREEBANKS, fetch_treebank
from birnn.formats.readers import read_texts
from birnn.formats.sources import read_as_typed
from birnn.formats.tables import TABLE_SUFFIXES, read_table
from birnn.models.files import write_atomically
from birnn.text.sentences import split_sentences
from birnn.text.tokenizer import normalize

_CONLLU = rb"(?:#.*\n)*1(?:-\d+)?(?:\t[^\t\n]+){9}\r?\n"
_BIO = rb"[^\t\n]+\t(O|[BI]-\S+)\r?\n"
_model = click.option(
    "--model", metavar="MODELO", required=True, help="El archivo de birnn tagger train."
)


@click.group(cls=Group)
def tagger() -> None:
    """Etiqueta cada palabra con su categoría gramatical, o encuentra entidades.

    \b
    Ejemplos:
      birnn tagger train ancora -o ancora.safetensors
      birnn tagger tag "Mi hermana vino del mercado." --model ancora.safetensors
      birnn tagger evaluate ancora --model ancora.safetensors
      birnn tagger train casos.bio --crf -o casos.safetensors
    """


def _read(treebank: str, part: str, encoding: str) -> list[birnn.Tagged]:
    """Un archivo, o la partición `part` de un treebank que se descarga."""
    if treebank not in TREEBANKS:
        read = birnn.read_bio if holds_bio(treebank, encoding) else birnn.read_treebank
        return read(treebank, encoding=encoding)
    note(f"Partición {part} de {TREEBANKS[treebank].credit}. Solo se descarga una vez.")
    return birnn.read_treebank(fetch_treebank(treebank, part))


@tagger.command()
@click.argument("treebank", metavar="TREEBANK")
@click.option(
    "--validation",
    metavar="ARCHIVO",
    help="Un archivo con que se elige la mejor época. Sin él, se guarda la última.",
)
@click.option("--crf", is_flag=True, help="Elige juntas las etiquetas de cada oración.")
@options.start_from("Añade a la entrada los estados de un modelo de lenguaje, como general.")
@options.encoding
@options.training(birnn.Tagger)
@click.pass_obj
def train(
    call: Call,
    /,
    treebank: str,
    output: str,
    validation: str | None,
    source: str | None,
    encoding: str,
    epochs: int | None,
    resume: bool,
    **network: Any,
) -> None:
    """Entrena un etiquetador con un treebank o con entidades.

    TREEBANK es un archivo CoNLL-U; uno .bio, con una palabra y su etiqueta en cada línea, o
    bien ancora o gsd: entonces se descarga su partición dev y se entrena con ella.

    \b
    Ejemplos:
      birnn tagger train ancora -o ancora.safetensors
      birnn tagger train mio.conllu --from general -o mio.safetensors
      birnn tagger train casos.bio --crf --validation otros.bio -o casos.safetensors
    """
    with run.start(call, birnn.Tagger, output, resume, treebank, validation, source) as this:
        if validation in TREEBANKS:
            raise ValueError(f"--validation pide un archivo, no el treebank «{validation}».")
        held_out = _read(validation, "dev", encoding) if validation else None
        sentences = _read(treebank, "dev", encoding)
        if source is not None:
            network["pretrained"] = options.load_model(source, birnn.LanguageModel)
        model, words = birnn.Tagger(sentences, **network), sum(len(s.words) for s in sentences)
        note(
            f"Entrenamiento: {number(len(sentences))} oraciones, {number(words)} palabras, "
            f"{len(model.tags)} etiquetas."
        )
        if model.tags == ("O",):
            raise ValueError(
                f"«{treebank}» no tiene ninguna entidad: todo lleva la etiqueta O."
            )
        this.train(
            birnn.train_tagger, model, sentences, held_out, epochs=epochs, seed=network["seed"]
        )
        this.suggest("tagger", "tag", "Mi hermana vino del mercado.")


@tagger.command()
@click.argument("texts", metavar="[ORACIÓN]...", nargs=-1)
@_model
@click.option(
    "--file",
    metavar="ARCHIVO",
    help="Etiqueta un archivo. De un .conllu o un .bio solo cambia las etiquetas; en otro, "
    "el fin de línea también acaba la oración.",
)
@options.encoding
@options.column
@options.output("ARCHIVO", "Escribe aquí, en vez de en stdout.", required=False)
@options.as_json
def tag(
    texts: tuple[str, ...],
    model: str,
    file: str | None,
    output: str | None,
    as_json: bool,
    **reading: Any,
) -> None:
    """Etiqueta un texto, y lo escribe en CoNLL-U.

    Un modelo de entidades da una tabla, con una fila por entidad: su línea, desde 1; dónde
    empieza y dónde acaba en ella, en caracteres y como en linea[start:end]; su tipo y su texto.

    \b
    Ejemplos:
      birnn tagger tag "Mi hermana vino del mercado." --model ancora.safetensors
      birnn tagger tag --file cuento.txt --model ancora.safetensors -o cuento.conllu
      birnn tagger tag --file informe.txt --model casos.safetensors -o entidades.csv
    """
    options.texts_or_file(texts, file)
    network, encoding = options.load_model(model, birnn.Tagger), reading["encoding"]
    if file is not None and Path(file).expanduser().is_dir():
        raise OSError(f"«{file}» es una carpeta. Indica un archivo.")
    table = reading["column"] is not None or Path(file or "").suffix.lower() in TABLE_SUFFIXES
    bio = file is not None and not table and holds_bio(file, encoding)
    treebank = not bio and (file or "").lower().endswith((".conllu", ".conll"))
    if network.bio and not (bio or treebank):
        path = tables.writable(output, ("line", "start", "end"), file, model)
        lines = _lines(file, table, **reading) if file else enumerate(texts, 1)
        rows = [
            {"line": n, **asdict(e)}
            for n, text in _filled(lines)
            for e in network.entities(text)
        ]
        tables.write(rows, path, as_json, ["line", "start", "end", "type", "text"])
        return
    if as_json:
        raise ValueError("--json solo sirve para buscar entidades en un texto.")
    ours = options.starts_like(_BIO if bio else _CONLLU)
    path = None if output is None else options.writable_file(output, ours, file, model)
    if file is None:
        result = _tag_text(network, "\n".join(texts))
    elif bio:
        words = [s.words for s in birnn.read_bio(file, encoding=encoding)]
        result = to_bio(map(birnn.Tagged, words, network.predict(words)))
    elif treebank:
        result = retag(file, network.predict, encoding)
    else:
        result = _tag_text(network, "\n".join(read_texts(Path(file).expanduser(), **reading)))
    if path:
        write_atomically(path, result.encode(errors="backslashreplace"))
    else:
        print(result, end="")


def _lines(
    file: str, table: bool, encoding: str, column: str | None
) -> Iterable[tuple[int, str]]:
    """Cada línea o celda con su número, sin limpiar: las posiciones son las del archivo."""
    if not table:
        return enumerate(read_as_typed(file, encoding).split("\n"), 1)
    found = read_table(file, encoding=encoding, column=column)
    return zip(found.lines, found.column(column), strict=True)


def _filled(lines: Iterable[tuple[int, str]]) -> list[tuple[int, str]]:
    if not (filled := [(number, text) for number, text in lines if text.strip()]):
        raise ValueError("El texto está vacío: no hay nada que etiquetar.")
    return filled


def _tag_text(network: birnn.Tagger, text: str) -> str:
    if re.search(r"^1(\t[^\t\n]+){9}$", text, re.MULTILINE):
        raise ValueError("El texto ya está en CoNLL-U: guárdalo con la extensión .conllu.")
    sentences = [s for line in normalize(text).splitlines() for s in split_sentences(line) if s]
    if not sentences:
        raise ValueError("El texto está vacío: no hay nada que etiquetar.")
    return "".join(to_conllu(network.tag(s), s, i) for i, s in enumerate(sentences, start=1))


@tagger.command()
@click.argument("treebank", metavar="TREEBANK")
@_model
@options.encoding
@options.as_json
def evaluate(treebank: str, model: str, encoding: str, as_json: bool) -> None:
    """Mide cuántas etiquetas de un treebank acierta.

    TREEBANK es un archivo CoNLL-U o .bio, o bien ancora o gsd: entonces se descarga su
    partición test. Son desconocidas las palabras que no aparecen, escritas igual, en el
    entrenamiento. Una entidad solo es un acierto con sus límites y su tipo exactos.

    \b
    Ejemplo:
      birnn tagger evaluate ancora --model ancora.safetensors
    """
    network, sentences = (
        options.load_model(model, birnn.Tagger),
        _read(treebank, "test", encoding),
    )
    options.note_new_labels({label for s in sentences for label in s.tags}, network.tags)
    result = birnn.evaluate_tagger(network, sentences)
    if as_json:
        print_json(dict(list(asdict(result).items())[: None if network.bio else 3]))
        return
    unknown = result.unknown_accuracy
    print(f"palabras: {number(result.words)}")
    print(f"exactitud: {100 * result.accuracy:.2f} %")
    print(f"en las desconocidas: {'no hay' if unknown is None else f'{100 * unknown:.2f} %'}")
    scores = {"precisión": result.precision, "exhaustividad": result.recall, "F1": result.f1}
    for name, value in scores.items():
        if value is not None:
            print(f"{name} en las entidades: {100 * value:.2f} %")


@tagger.command()
@click.argument("name", metavar="NOMBRE", type=click.Choice(TREEBANKS))
def fetch(name: str) -> None:
    """Descarga un treebank (ancora o gsd), y escribe dónde queda.

    Sirve para trabajar después sin red, o para leerlo desde Python con read_treebank.
    """
    note(f"{TREEBANKS[name].credit}.")
    for part in TREEBANKS[name].sha256:
        print(fetch_treebank(name, part))
