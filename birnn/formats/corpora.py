"""Los tres corpus del libro, ya separados en tokens y en particiones."""

import csv
import io
import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from importlib import resources

from birnn.checks import check_choice
from birnn.text.cleaning import normalize
from birnn.text.tokenizer import tokenize

_TOY = (
    "el perro come un hueso",
    "un muchacho jugaba",
    "el muchacho saltaba la cuerda",
    "un perro come croquetas",
    "el perro come",
    "el gato come croquetas",
    "un gato come",
)
_SENTENCE_BREAK = re.compile(r"(?<=[a-záéíóúñ]{3}\.)\s+(?=[¿¡A-ZÁÉÍÓÚÑ])")


@dataclass(frozen=True, repr=False)
class Corpus:
    """Oraciones, como listas de tokens, para entrenar, elegir ajustes y evaluar."""

    train: list[list[str]]
    validation: list[list[str]]
    test: list[list[str]]

    def __repr__(self) -> str:
        sizes = ", ".join(f"{name}: {len(part)}" for name, part in vars(self).items())
        return f"Corpus({sizes} oraciones)"


def split(sentences: Iterable[list[str]]) -> Corpus:
    """Quita las oraciones repetidas o vacías y reparte el resto: 90 %, 5 % y 5 %.

    El destino de una oración solo depende de su CRC-32, así que es el mismo en cualquier
    máquina y no cambia al añadir texto. Cada parte queda en orden de CRC-32, que la
    baraja: sus primeras k oraciones son una muestra de toda ella.
    """
    corpus = Corpus([], [], [])
    unique = {" ".join(tokens): tokens for tokens in sentences if tokens}
    for code, text in sorted((zlib.crc32(text.encode()), text) for text in unique):
        part = {0: corpus.test, 1: corpus.validation}.get(code % 20, corpus.train)
        part.append(unique[text])
    return corpus


def _toy() -> Corpus:
    return Corpus([tokenize(text) for text in _TOY], [], [])


def _grammar() -> Corpus:
    from birnn.text import grammar

    return Corpus(*([list(example.tokens) for example in part] for part in grammar.splits()))


def _elotl() -> Corpus:
    rows: list[list[str]] = []
    for name in ("axolotl", "tsunkua", "kolo"):
        text = (resources.files("elotl.corpora") / f"{name}.csv").read_text(encoding="utf-8")
        rows += csv.reader(io.StringIO(text))
    # La columna 0 es el español. Sus «--» y sus guiones blandos no se reparan: una oración
    # reparada tendría otro CRC-32, y cambiaría las particiones.
    spanish = (normalize(row[0].replace("--", " - - ").replace("\xad", "")) for row in rows)
    # Hay filas que son páginas enteras: se cortan tras cada punto seguido de mayúscula, con
    # una regla fija para que el corpus no dependa de otra biblioteca.
    return split(tokenize(text) for page in spanish for text in _SENTENCE_BREAK.split(page))


_LOADERS = {"toy": _toy, "grammar": _grammar, "elotl": _elotl}
CORPORA = tuple(_LOADERS)


def load_corpus(name: str) -> Corpus:
    """Carga un corpus del libro, sin usar la red.

    - `toy`: siete oraciones para hacer cuentas a mano. Solo tiene `train`.
    - `grammar`: oraciones sintéticas de una gramática probabilística.
    - `elotl`: español real de México, el de los corpus paralelos Axolotl, Tsunkua y Kolo
      que distribuye Comunidad Elotl. Algunas «oraciones» son fragmentos o títulos.
      Abundan crónicas y textos legales, con pasajes violentos.
      Los textos no declaran más licencia que la del paquete `elotl` (MPL-2.0).
    """
    check_choice("El corpus", name, CORPORA)
    return _LOADERS[name]()
