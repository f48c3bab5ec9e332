"""Las órdenes de la voz: speech train, transcribe, evaluate y say."""

from dataclasses import asdict
from typing import Any

import click

import birnn
from birnn.audio.sound import RATE
from birnn.cli import options, run
from birnn.cli.console import Call, duration, note, number, print_json
from birnn.cli.spanish import Group
from birnn.formats.sounds import is_synthetic
from birnn.models.recognizer import MAX_WIDTH

_table = options.group(
    options.column,
    click.option(
        "--file-column", metavar="NOMBRE", help="La columna de las rutas, si no es «archivo»."
    ),
    options.encoding,
)
_using = options.group(
    click.option(
        "--model",
        metavar="MODELO",
        default="reconocedor",
        help="El archivo de birnn speech train. El incluido solo conoce a una hablante.",
    ),
    click.option(
        "--width",
        type=click.IntRange(1, MAX_WIDTH),
        default=options.default(birnn.Recognizer.transcribe, "width"),
        help="La anchura del haz. Con 1 decide la red sola, sin el modelo de letras.",
    ),
    options.as_json,
)


@click.group(cls=Group)
def speech() -> None:
    """Pasa de la voz al texto, y del texto a la voz.

    \b
    Ejemplos:
      birnn speech say "su mensaje ha sido guardado" -o aviso.wav
      birnn speech transcribe aviso.wav
      birnn speech train grabaciones.csv -o mio.safetensors
    """


@speech.command()
@click.argument("table", metavar="TABLA")
@click.option(
    "--validation",
    metavar="TABLA",
    help="Las grabaciones con que se elige la mejor época. Sin ellas, se guarda la última.",
)
@_table
@options.training(birnn.Recognizer)
@click.pass_obj
def train(
    call: Call,
    /,
    table: str,
    output: str,
    validation: str | None,
    epochs: int | None,
    resume: bool,
    **network: Any,
) -> None:
    """Entrena un reconocedor.

    TABLA es un CSV, un TSV o un .xlsx con las columnas «archivo» y «texto». Las rutas parten
    de su carpeta, y cada sonido dura como mucho un minuto. Una fila que no sirve se omite.

    \b
    Ejemplo:
      birnn speech train grabaciones.csv -o mio.safetensors
    """
    reading = {name: network.pop(name) for name in ("column", "file_column", "encoding")}
    with run.start(call, birnn.Recognizer, output, resume, table, validation) as this:
        found = birnn.read_recordings(table, **reading)
        held_out = birnn.read_recordings(validation, **reading) if validation else None
        model = birnn.Recognizer(found, **network)
        length = sum(len(sound) for sound, _ in found) / RATE
        note(
            f"Entrenamiento: {number(len(found))} grabaciones, {duration(length)} de sonido, "
            f"{number(model.size)} parámetros."
        )
        note("Al principio no escribirá nada: es normal que tarde unas épocas en mejorar.")
        this.train(
            birnn.train_recognizer, model, found, held_out, epochs=epochs, seed=network["seed"]
        )
        this.suggest("speech", "evaluate", validation or table)


@speech.command()
@click.argument("sounds", metavar="SONIDO...", nargs=-1, required=True)
@_using
def transcribe(sounds: tuple[str, ...], model: str, width: int, as_json: bool) -> None:
    """Escribe lo que dice cada archivo, en una línea. Si solo hay silencio, queda vacía.

    SONIDO es un WAV, un FLAC, un OGG, un MP3 o un M4A de hasta un minuto.

    \b
    Ejemplo:
      birnn speech transcribe numero.wav --model mio.safetensors
    """
    network = options.load_model(model, birnn.Recognizer)
    heard = [birnn.read_sound(name) for name in sounds]  # un archivo malo se nota al principio
    texts = [network.transcribe(sound, width=width) for sound in heard]
    if as_json:
        print_json([{"text": text} for text in texts])
    else:
        print("\n".join(texts))


@speech.command()
@click.argument("table", metavar="TABLA")
@options.group(_table, _using)
def evaluate(table: str, model: str, width: int, as_json: bool, **reading: Any) -> None:
    """Mide las tasas de error de letras y de palabras.

    \b
    Ejemplo:
      birnn speech evaluate prueba.csv --model mio.safetensors
    """
    network = options.load_model(model, birnn.Recognizer)
    found = birnn.evaluate_recognizer(
        network, birnn.read_recordings(table, **reading), width=width
    )
    if as_json:
        print_json(asdict(found))
    else:
        print(f"grabaciones: {number(found.utterances)}")
        print(f"error de letras: {100 * found.character_error_rate:.1f} %")
        print(f"error de palabras: {100 * found.word_error_rate:.1f} %")


@speech.command()
@click.argument("text", metavar="TEXTO")
@options.output("SONIDO", "El archivo que se escribe: .wav, .flac u .ogg.")
@click.option("--model", metavar="MODELO", default="voz", help="El archivo de una voz.")
def say(text: str, output: str, model: str) -> None:
    """Dice un texto de hasta 400 letras, con sus números, horas, fechas y símbolos.

    Suena como un mal teléfono, y no atiende a las tildes ni a la puntuación. Solo reemplaza
    un archivo si lo escribió esta misma orden.

    \b
    Ejemplo:
      birnn speech say "Tiene 21 mensajes nuevos." -o aviso.wav
    """
    path = options.writable_file(output, is_synthetic, model)
    sound = options.load_model(model, birnn.Voice).say(text)
    birnn.write_sound(sound, path, synthetic=True)
    note(f"Sonido guardado en «{output}».")
