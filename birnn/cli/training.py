"""La orden train."""

from collections.abc import Callable
from typing import Any

import click

import birnn
from birnn.cli import options, preparation, run
from birnn.cli.console import Call, note, number
from birnn.cli.corpus import read_corpus
from birnn.cli.options import POSITIVE, default
from birnn.cli.preparation import Sentences
from birnn.cli.spanish import Command
from birnn.formats.corpora import CORPORA
from birnn.text.passages import Marked
from birnn.text.tokenizer import TOKENIZERS
from birnn.text.vocabulary import FIRST_WORD, UNK

_READING = ("format", "encoding", "column")
_NETWORK = ("cell", "embedding_dim", "hidden_dim", "layers", "dropout")
_SETTINGS = ("epochs", "seed", "learning_rate", "batch_tokens", "samples")


@click.command(cls=Command)
@click.argument("corpus", metavar="CORPUS")
@options.start_from(
    "Adapta a tu texto un modelo ya entrenado, como general, con su red y su vocabulario.",
)
@click.option(
    "--validation",
    metavar="CORPUS",
    help="El texto con que se elige la mejor época. Por omisión, se aparta del corpus.",
)
@options.reading
@click.option(
    "--tokenizer",
    type=click.Choice(TOKENIZERS),
    help="Palabras enteras, piezas de BPE o caracteres. Por omisión, piezas, que lo leen todo; "
    "palabras con --min-count o con --format tokens.",
)
@options.letters
@click.option(
    "--min-count",
    type=POSITIVE,
    help="Las apariciones que necesita un token. Por omisión, depende del corpus.",
)
@click.option(
    "--max-vocab",
    type=click.IntRange(FIRST_WORD + 1),
    default=default(birnn.Vocabulary.build, "max_size"),
    help="El tamaño máximo del vocabulario, con los tres tokens especiales.",
)
@options.training(birnn.LanguageModel)
@click.option(
    "--learning-rate", type=click.FloatRange(0, min_open=True), help="La tasa inicial."
)
@click.option("--batch-tokens", type=POSITIVE, help="Los tokens de un lote.")
@click.option(
    "--samples",
    type=click.IntRange(0),
    help="Los tokens de la softmax muestreada; con 0, todos. Por omisión, según N.",
)
@click.pass_obj
def train(
    call: Call,
    /,
    corpus: str,
    output: str,
    source: str | None,
    validation: str | None,
    **given: Any,
) -> None:
    """Entrena un modelo con tu texto.

    CORPUS es un archivo, una carpeta o un corpus del libro (toy, grammar o elotl). Se guarda
    la época de menor perplejidad en validación. Si lo interrumpes, repite la orden con
    --resume y obtendrás el mismo modelo.

    \b
    Ejemplos:
      birnn train toy -o juguete.safetensors
      birnn train novela.txt --format prose --from general -o novela.safetensors
      birnn train nahuatl.txt --letters ":'" -o nahuatl.safetensors
      birnn train cartas/ --encoding cp1252 --cell gru -o cartas.safetensors
    """
    inputs = (corpus, validation, source)
    with run.start(call, birnn.LanguageModel, output, given["resume"], *inputs) as this:
        settings = {name: given[name] for name in _SETTINGS}
        recipe: Callable[..., birnn.History] = birnn.train
        model = None
        if this.begun:
            assert isinstance(this.begun.model, birnn.LanguageModel)
            model = this.begun.model
        elif source is not None:
            options.refuse_inherited("tokenizer", "letters", "min_count", "max_vocab")
            settings["dropout"] = given["dropout"] if options.typed("dropout") else None
            model = options.load_model(source, birnn.LanguageModel)
            recipe = birnn.adapt
        rules = model.vocabulary.tokenizer if model else _rules(given)
        documents, held_out = _read(corpus, validation, rules, given)
        sentences = _sentences(documents)
        model = model or _new_model(sentences, rules, given)
        _describe(model, sentences, held_out)
        this.train(recipe, model, documents, held_out, **settings)
        for args in _next_steps(model.vocabulary, sentences):
            this.suggest(*args)


def _rules(given: dict[str, Any]) -> birnn.Tokenizer:
    """El tokenizador pedido o, si no, el de piezas, salvo que otra opción hable de palabras."""
    words = given["min_count"] is not None or given["format"] == "tokens"
    kind = given["tokenizer"] or ("words" if words else "pieces")
    return TOKENIZERS[kind](letters=given["letters"] or "")


def _sentences(documents: list[Marked]) -> Sentences:
    return [list(sentence) for document in documents for sentence in document.sentences]


def _read(
    corpus: str, validation: str | None, rules: birnn.Tokenizer, given: dict[str, Any]
) -> tuple[list[Marked], Sentences]:
    """Los documentos de entrenamiento y las oraciones de validación."""
    reading = {name: given[name] for name in _READING}
    if corpus in CORPORA:
        found = read_corpus(corpus, rules, **reading)
        documents = [Marked([sentence]) for sentence in found.train]
        held_out = found.validation
    else:
        # Un libro se lee de corrido. En otro archivo, una línea no tiene por qué seguir a otra.
        until = "file" if given["format"] == "prose" else "line"
        documents = birnn.read_passages(corpus, until=until, tokenizer=rules, **reading)
        preparation.check_enough(corpus, _sentences(documents))
        held_out = []
    if validation is not None:
        other = read_corpus(validation, rules, **reading)
        return documents, other.validation or other.train
    if corpus in CORPORA:
        return documents, held_out
    _, held_out = preparation.hold_out(_sentences(documents))
    return preparation.without(documents, held_out), held_out


def _new_model(
    sentences: Sentences, rules: birnn.Tokenizer, given: dict[str, Any]
) -> birnn.LanguageModel:
    if given["format"] == "tokens":
        rules = preparation.matching_tokenizer(sentences, rules)
    vocabulary = birnn.Vocabulary.build(
        sentences, min_count=given["min_count"], max_size=given["max_vocab"], tokenizer=rules
    )
    network = {name: given[name] for name in _NETWORK}
    return birnn.LanguageModel(vocabulary, seed=given["seed"], **network)


def _describe(model: birnn.LanguageModel, sentences: Sentences, held_out: Sentences) -> None:
    vocabulary = model.vocabulary
    tokens = sum(map(len, sentences))
    note(f"Entrenamiento: {number(len(sentences))} oraciones, {number(tokens)} tokens.")
    if held_out:
        seen = set(map(tuple, held_out)).intersection(map(tuple, sentences))
        shared = f", de las que {len(seen)} están también en el entrenamiento" if seen else ""
        note(f"Validación: {number(len(held_out))} oraciones{shared}.")
    else:
        note("Sin validación, porque hay muy pocas oraciones: se guardará la última época.")
    if vocabulary.spelled:
        note(f"Vocabulario: {number(len(vocabulary))} piezas, que leen cualquier palabra.")
    else:
        unknown = sum(int((vocabulary.encode(s) == UNK).sum()) for s in sentences)
        note(
            f"Vocabulario: {number(len(vocabulary))} tokens; el "
            f"{100 * unknown / tokens:.1f} % del texto se lee como <unk>."
        )
    note(f"Red: {model.architecture.cell}, {number(model.size)} parámetros.")
    if tokens < 10_000:
        note("Con tan poco texto, el modelo memorizará más de lo que generalice.")


def _next_steps(vocabulary: birnn.Vocabulary, sentences: Sentences) -> list[list[str]]:
    """Órdenes de ejemplo, con palabras que el modelo conoce."""
    short = (s for s in sentences if 4 <= len(s) <= 12 and "".join(s[:3]).isalpha())
    example = next((s for s in short if not vocabulary.unknown(s)), None)
    if example is None:
        return [["generate"]]
    return [
        ["fill", birnn.detokenize([example[0], "___", *example[2:]])],
        ["generate", " ".join(example[:2])],
        ["similar", max(example[:3], key=len)],
    ]
