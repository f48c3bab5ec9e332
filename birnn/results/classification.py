"""Los textos que clasifica el capítulo «Clasificar»."""

import csv
import io
import zlib
from collections import Counter
from importlib import resources
from itertools import permutations, product

from birnn.text.tokenizer import tokenize

Examples = list[tuple[str, str]]

# Cada etiqueta es un libro: su corpus paralelo, y cómo empieza su título.
BOOKS = {
    "crónica": ("tsunkua", "Visión de los vencidos"),
    "cuento": ("axolotl", "Lo que relatan de antes"),
    "receta": ("axolotl", "Recetario Nahua de Milpa Alta"),
    "salud": ("kolo", "Como curar algunas enfermedades"),
}


def load_books() -> tuple[Examples, Examples]:
    """Fragmentos en español de cuatro libros de `elotl`: los de entrenamiento y los de prueba.

    Tienen de 4 a 16 tokens y ninguno se repite. Cada mitad va barajada, por su CRC-32.
    """
    found = set()
    for label, (file, title) in BOOKS.items():
        content = (resources.files("elotl.corpora") / f"{file}.csv").read_text(encoding="utf-8")
        rows = (row for row in csv.reader(io.StringIO(content)) if row[3].startswith(title))
        texts = (tokenize(row[0]) for row in rows)
        found |= {(" ".join(words), label) for words in texts if 4 <= len(words) <= 16}
    times = Counter(text for text, _ in found)
    examples = _shuffled([pair for pair in found if times[pair[0]] == 1])
    return examples[::2], examples[1::2]


def orders() -> tuple[Examples, Examples]:
    """Pedidos de una bebida que rechazan otra: los de entrenamiento y los de prueba.

    Entre «no» y la bebida hay de dos a ocho palabras. Van en parejas, con las bebidas
    intercambiadas: las dos oraciones tienen los mismos trigramas, y caen en la misma parte.
    """
    before = product(
        ["quiero", "pido", "tomaré", "necesito"],
        ["", "hoy", "ahora", "esta vez"],
        ["", "aquí", "para mí", "para llevar"],
        ["un", "otro", "una taza de", "un vaso de"],
    )
    after = product(
        ["con leche", "con hielo", "de ayer", "de la casa"],
        ["", "muy caliente", "bien cargado", "algo dulce"],
        ["", "y sin azúcar", "y con canela", "y con unas galletas"],
    )
    frames = [" ".join([*left, "{}", *right]) for left, right in product(before, after)]
    frames.sort(key=lambda frame: zlib.crc32(frame.encode()))
    examples = []
    for number, frame in enumerate(frames[:300]):
        form = "{yes} , no {no}" if number % 2 else "no {no} , {yes}"
        for wanted, refused in permutations(["café", "té"]):
            text = form.format(yes=frame.format(wanted), no=frame.format(refused))
            examples.append((" ".join(text.split()), wanted))
    return examples[200:], examples[:200]


def _shuffled(examples: Examples) -> Examples:
    return sorted(examples, key=lambda pair: (zlib.crc32(pair[0].encode()), pair))
