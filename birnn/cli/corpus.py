"""El argumento CORPUS, y las órdenes que solo lo leen: tokenize y evaluate."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

import birnn
from birnn.cli import options
from birnn.cli.console import note, number, print_json
from birnn.cli.spanish import Command
from birnn.formats.corpora import CORPORA

# Partir una oración añade un <EOS> a la medida: al evaluar solo se hace para acotar la memoria.
MAX_EVALUATED_LENGTH = 5000


def read_corpus(
    name: str, tokenizer: birnn.Tokenizer, max_length: int = 200, **reading: Any
) -> birnn.Corpus:
    """Un corpus del libro, con sus particiones, o el texto de una ruta, todo en `train`."""
    if name not in CORPORA:
        found = birnn.read_sentences(
            name, tokenizer=tokenizer, max_length=max_length, **reading
        )
        return birnn.Corpus(found, [], [])
    if Path(name).exists():
        note(f"Se usa el corpus {name} del libro. Para leer el tuyo, escribe ./{name}.")
    corpus = birnn.load_corpus(name)
    if (tokenizer.lowercase, tokenizer.compounds, tokenizer.letters) == (True, True, ""):
        return corpus

    def retokenized(sentences: list[list[str]]) -> list[list[str]]:
        return [tokenizer(birnn.detokenize(sentence)) for sentence in sentences]

    return birnn.Corpus(*map(retokenized, (corpus.train, corpus.validation, corpus.test)))


@click.command(cls=Command)
@click.argument("corpus", metavar="CORPUS")
@options.reading
@options.letters
@click.option("--model", metavar="MODELO", help="Muestra los tokens que lee este modelo.")
def tokenize(corpus: str, letters: str | None, model: str | None, **reading: Any) -> None:
    """Muestra un texto como lo verá el modelo al entrenar.

    Escribe una oración por línea, con los tokens separados por espacios: el formato tokens.
    CORPUS es un archivo, una carpeta o un corpus del libro (toy, grammar o elotl).

    \b
    Ejemplos:
      birnn tokenize toy
      birnn tokenize novela.txt --format prose --encoding cp1252
      birnn tokenize novela.txt --model general
    """
    if model and letters:
        raise ValueError("Un modelo ya trae sus reglas: no admite --letters.")
    known = options.load_model(model, birnn.LanguageModel).vocabulary if model else None
    rules = known.tokenizer if known else birnn.Tokenizer(letters=letters or "")
    found = read_corpus(corpus, rules, **reading)
    for tokens in found.train + found.validation + found.test:
        print(" ".join(known.decode(known.encode(tokens)[1:-1]) if known else tokens))


@click.command(cls=Command)
@click.argument("corpus", metavar="CORPUS")
@click.option(
    "--passages",
    is_flag=True,
    help="Lee de corrido cada documento, que acaba en una línea vacía.",
)
@options.group(options.model, options.reading, options.as_json)
def evaluate(corpus: str, passages: bool, source: str, as_json: bool, **reading: Any) -> None:
    """Mide un modelo con un texto que no haya visto.

    CORPUS es un archivo, una carpeta o un corpus del libro. De grammar y elotl se usa la
    parte de prueba; de toy, sus siete oraciones.

    \b
    Ejemplos:
      birnn evaluate elotl --model elotl
      birnn evaluate final.txt --format prose --model novela.safetensors
    """
    model = options.load_model(source, birnn.LanguageModel)
    rules = model.vocabulary.tokenizer
    reading["max_length"] = MAX_EVALUATED_LENGTH
    if not passages:
        found = read_corpus(corpus, rules, **reading)
        result = birnn.evaluate(model, found.test or found.train)
    elif corpus in CORPORA:
        raise ValueError(f"Las oraciones de {corpus} no forman documentos: quita --passages.")
    else:
        if not model.architecture.passages:
            note("Este modelo no se entrenó con pasajes: empieza de nuevo en cada oración.")
        result = birnn.evaluate(model, birnn.read_passages(corpus, tokenizer=rules, **reading))
    if result.unknown_rate > 0.2:
        note(
            f"El {100 * result.unknown_rate:.0f} % de las palabras se lee como <unk>: la "
            "perplejidad dice poco de este texto. El modelo general las lee todas."
        )
    if as_json:
        print_json(asdict(result))
        return
    print(f"perplejidad            {result.perplexity:.2f}")
    if result.bits_per_character is not None:
        print(f"bits por carácter      {result.bits_per_character:.3f}")
    print(f"pseudoperplejidad      {result.pseudo_perplexity:.2f}")
    print(f"acierto en huecos      {100 * result.gap_accuracy:.1f} %")
    if result.word_gap_accuracy is not None:
        print(f"  en toda palabra      {100 * result.word_gap_accuracy:.1f} %")
    print(f"palabras desconocidas  {100 * result.unknown_rate:.1f} %")
    print(f"tokens, con <EOS>      {number(result.tokens)}")
