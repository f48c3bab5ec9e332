"""Comprobaciones de la tarea «vocabulario»: piezas de palabra, n-gramas y Witten-Bell."""

from collections.abc import Mapping
from typing import Any

from birnn.course.checks.common import Answer, array, call, expect, require, visible
from birnn.course.checks.examples import brief

# Lo que debe salir de «el gato come» y «el gato», con n = 3.
_WANTED = {
    (): {"el": 2, "gato": 2, "come": 1, "<EOS>": 2},
    ("<BOS>",): {"el": 2},
    ("<BOS>", "el"): {"gato": 2},
    ("gato",): {"come": 1, "<EOS>": 1},
    ("el", "gato"): {"come": 1, "<EOS>": 1},
}
_RECOUNT = "Cerca del principio, cuida de no repetir contextos ni usar índices negativos."


def expect_split(answer: Answer, split: str, pieces: str, hint: str) -> None:
    """Exige una partición. Las piezas van entre espacios, y cada carácter es otra."""
    word = split.replace(" ", "")
    got = call(answer, word, {*word, *pieces.split()})
    _expect_pieces(got, split, hint)


def expect_merge(answer: Answer, pieces: str, pair: str, merged: str, hint: str) -> None:
    """Exige el resultado de una fusión. Las piezas van separadas por espacios."""
    _expect_pieces(call(answer, tuple(pieces.split()), tuple(pair.split())), merged, hint)


def expect_pair(answer: Answer, words: Mapping[str, int], pair: str, hint: str) -> None:
    """Exige el par elegido. Las piezas van separadas por espacios."""
    got = call(answer, {tuple(word.split()): times for word, times in words.items()})
    _expect_pieces(got, pair, hint)


def _expect_pieces(got: Any, pieces: str, hint: str) -> None:
    wanted = f"`{brief(pieces.split())}`"
    only_pieces = isinstance(got, tuple | list) and all(isinstance(piece, str) for piece in got)
    require(only_pieces, "Devuelve solo las piezas, en una lista o en una tupla.", wanted)
    require(list(got) == pieces.split(), hint, wanted)


def counted(answer: Answer, sentences: list[str], n: int) -> dict[Any, dict[str, int]]:
    """Los conteos de la respuesta, como diccionarios corrientes."""
    got = call(answer, [sentence.split() for sentence in sentences], n)
    require(
        isinstance(got, Mapping) and got and all(isinstance(v, Mapping) for v in got.values()),
        "Devuelve un diccionario de diccionarios: {contexto: {token: veces}}.",
        "algo como `{('el',): {'gato': 2}}`",
    )
    require(
        all(isinstance(context, tuple) for context in got),
        'Cada contexto es una tupla, aunque tenga un solo token: ("el",).',
        "claves como `()` y `('el',)`",
    )
    return {context: dict(row) for context, row in got.items()}


@visible
def longest_first(answer: Answer) -> None:
    """Ejercicio 1."""
    for case in [
        ("c a s a ▁", "mesa", "Si no cabe otra pieza, cada carácter es una."),
        ("cas a ▁", "ca cas", "Toma la pieza más larga, no la primera que encuentres."),
        ("c a s a▁", "a▁", "Una pieza puede llegar hasta el final."),
        ("casa s ▁", "ca casa", "Que un trozo no sea una pieza no descarta otro más largo."),
        ("pa pa s ▁", "pa", "Una pieza puede usarse varias veces."),
        ("ca s a ▁", "ca asa▁", "Avanza de izquierda a derecha, sin mirar lo que vendrá."),
    ]:
        expect_split(answer, *case)


@visible
def fewest(answer: Answer) -> None:
    """Ejercicio 2."""
    for case in [
        ("c a s a ▁", "mesa", "Si no cabe otra pieza, cada carácter es una."),
        ("casa▁", "ca casa▁", "La palabra entera puede ser una pieza."),
        ("ca sas▁", "ca cas sas▁", "A veces conviene empezar con una pieza más corta."),
        ("pe lota s▁", "pe pel lota as▁ s▁", "Compara particiones completas."),
        ("mes a▁", "me mes sa▁ a▁", "En un empate gana la primera pieza más larga."),
        ("a cer o▁", "ce cer ro▁ o▁", "Si el empate sigue, decide la segunda pieza."),
    ]:
        expect_split(answer, *case)


@visible
def merge(answer: Answer) -> None:
    """Ejercicio 1 de las copias repartidas con la versión 1.0.0."""
    for case in [
        ("▁ c a s a", "c a", "▁ ca s a", "Funde el par y conserva las demás piezas."),
        ("▁ c a s a", "s a", "▁ c a sa", "Revisa qué pasa al final de la palabra."),
        ("▁ c a s a", "a c", "▁ c a s a", "El orden del par importa."),
        ("p a p a s", "p a", "pa pa s", "Hay que fundir todas las apariciones."),
        ("a a a", "a a", "aa a", "Cada pieza entra en una sola fusión."),
        ("▁ ca sa", "a s", "▁ ca sa", "Compara piezas enteras, no sus letras."),
        ("▁ ca sa", "c asa", "▁ ca sa", "Compara las dos piezas por separado."),
    ]:
        expect_merge(answer, *case)


@visible
def best_pair(answer: Answer) -> None:
    """Ejercicio 2 de esas copias."""
    for case in [
        ({"s o l": 1, "c o l": 1}, "o l", "Suma las apariciones de todas las palabras."),
        ({"s o l": 1, "c o l": 1, "y a": 5}, "y a", "¿Usas la frecuencia de cada palabra?"),
        ({"a s": 1, "n e n e": 1}, "n e", "Un par repetido cuenta todas las veces."),
        ({"n o": 3, "e l": 3, "s i": 3}, "e l", "En un empate gana el par menor."),
    ]:
        expect_pair(answer, *case)


@visible
def count_ngrams(answer: Answer) -> None:
    """Ejercicio 3."""
    got = counted(answer, ["el gato come", "el gato"], 3)
    for context, row in _WANTED.items():
        require(
            got.get(context) == row,
            _diagnosis(got),
            f"`{brief(row)}` tras `{context}`",
            f"`{brief(got.get(context))}`",
        )
    sizes = "ningún contexto más largo, ni con <EOS>, ni con dos <BOS>"
    require(_diagnosis(got) == _RECOUNT, _diagnosis(got), sizes)


def _diagnosis(got: dict[Any, dict[str, int]]) -> str:
    if () not in got:
        return "Falta el contexto vacío, (): van todas las longitudes, de 0 a n - 1."
    symptoms = {
        "<BOS> es contexto, pero nunca se predice.": "<BOS>" in got[()],
        "Terminar también es una predicción: falta <EOS>.": "<EOS>" not in got[()],
        "Tras <EOS> no sigue nada: no es contexto.": any("<EOS>" in u for u in got),
        "Cada oración lleva un solo <BOS>.": ("<BOS>", "<BOS>") in got,
        "Un trigrama tiene dos tokens de contexto.": max(map(len, got)) != 2,
        "Tus contextos están al revés: van en orden de lectura.": ("gato", "el") in got,
    }
    return next((hint for hint, present in symptoms.items() if present), _RECOUNT)


@visible
def witten_bell(answer: Answer) -> None:
    """Ejercicio 4."""
    counts = {
        (): {"x": 4, "y": 2},
        ("x",): {"x": 1, "y": 2},
        ("y",): {"x": 2},
        ("x", "y"): {"x": 2},
    }

    def p(context: str, token: str) -> float:
        return float(array(call(answer, counts, tuple(context), token, 4), ()))

    unsmoothed = {"El contexto vacío también se suaviza, con la uniforme.": 4 / 6}
    expect(
        p("", "x"),
        9 / 16,
        "El contexto vacío se mezcla con 1/K. D(u) son tokens distintos.",
        unsmoothed,
    )
    for context in ("", "x", "xy"):
        total = sum(p(context, token) for token in "xyzw")
        hint = "Las probabilidades de lo que sigue a un contexto deben sumar 1."
        expect(total, 1, hint, what="la suma para los tokens x, y, z y w")
    uniform = {"Mezclas con la uniforme, y no con el contexto más corto.": 3 / 10}
    expect(
        p("x", "x"),
        17 / 40,
        "Con un token de contexto, p(w | u') es la del contexto vacío.",
        uniform,
    )
    newest = {"Al acortar el contexto pierdes el token más reciente.": 97 / 120}
    expect(p("xy", "x"), 137 / 144, "Con dos tokens de contexto, baja de uno en uno.", newest)
    expect(p("zx", "x"), 17 / 40, "Un contexto nunca visto cede la palabra al más corto.")


@visible
def word_perplexity(answer: Answer) -> None:
    """Ejercicio 5."""
    got = call(
        answer, [[1 / 4] * 4, [1 / 2, 1 / 2, 1 / 2, 1 / 2, 1 / 8]], [["hola"], ["a", "b"]]
    )
    mistakes = {
        "Al divisor le falta un <EOS> por oración.": 32,
        "Divides entre el número de piezas, y no entre el de palabras.": 2 ** (15 / 9),
        "Promedias perplejidades: junta antes la sorpresa de todo el texto.": 8 + 2 ** (4 / 3),
        "Revisa el signo: una perplejidad nunca es menor que 1.": 1 / 8,
    }
    expect(got, 8, "Suma la sorpresa de todo el texto, divide y deshaz el logaritmo.", mistakes)
    got = call(answer, [[1 / 2] * 3000], [["a"] * 999])
    expect(got, 8, "El producto de miles de probabilidades se redondea a cero: usa logaritmos.")
