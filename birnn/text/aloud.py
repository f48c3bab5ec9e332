"""Un texto, como se lee en voz alta en español: sin cifras ni símbolos."""

import re
import unicodedata
from collections.abc import Callable

from birnn.text.cleaning import normalize
from birnn.text.numerals import NOT_NOUNS, cardinal, integer, one_by_one, ordinal

_MONTHS = """
    enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
"""
MONTHS = _MONTHS.split()
CURRENCIES = {
    "€": ("euro", "euros"),
    "$": ("dólar", "dólares"),
    "£": ("libra", "libras"),
    "¥": ("yen", "yenes"),
    "eur": ("euro", "euros"),
    "usd": ("dólar", "dólares"),
    "mxn": ("peso", "pesos"),
    "peso": ("peso", "pesos"),
    "pesos": ("peso", "pesos"),
}
UNITS = CURRENCIES | {
    "°": ("grado", "grados"),
    "°c": ("grado centígrado", "grados centígrados"),
    "°f": ("grado fahrenheit", "grados fahrenheit"),
    "km/h": ("kilómetro por hora", "kilómetros por hora"),
    "km": ("kilómetro", "kilómetros"),
    "m": ("metro", "metros"),
    "m²": ("metro cuadrado", "metros cuadrados"),
    "cm": ("centímetro", "centímetros"),
    "mm": ("milímetro", "milímetros"),
    "kg": ("kilo", "kilos"),
    "g": ("gramo", "gramos"),
    "mg": ("miligramo", "miligramos"),
    "l": ("litro", "litros"),
    "ml": ("mililitro", "mililitros"),
    "h": ("hora", "horas"),
    "min": ("minuto", "minutos"),
}
SYMBOLS = {sign: plural for sign, (_, plural) in UNITS.items() if sign in "€$£¥°"} | {
    "%": "por ciento",
    "‰": "por mil",
    "+": "más",
    "−": "menos",
    "±": "más menos",
    "×": "por",
    "÷": "entre",
    "=": "igual a",
    "<": "menor que",
    ">": "mayor que",
    "&": "y",
    "@": "arroba",
    "#": "número",
    "*": "asterisco",
    "/": "barra",
    "§": "sección",
}
FRACTIONS = {"1/2": "un medio", "1/3": "un tercio", "2/3": "dos tercios"}
FRACTIONS |= {"1/4": "un cuarto", "3/4": "tres cuartos"}
# Tras estas palabras, el número es un nombre y no cuenta nada: «la opción 1 permite…».
LABELS = ("número", "opción", "tecla", "línea", "capítulo", "página", "sala", "extensión")

# Un punto, una coma o un espacio ante tres cifras justas separa millares.
_WHOLE = r"[1-9]\d{0,2}(?P<mark>[., ])\d{3}(?:(?P=mark)\d{3})*(?!\d)|\d+"
_NUMBER = rf"(?P<whole>{_WHOLE})(?:(?P<point>[.,])(?P<decimals>\d+))?"
_UNIT = "|".join(map(re.escape, sorted(UNITS, key=len, reverse=True)))
_AMOUNT = rf"(?P<amount>{_NUMBER}(?P<scale>(?: mil\b)?(?: millones| millón)?))"


def read_aloud(text: str) -> str:
    """El texto en minúsculas, con sus números y sus símbolos en palabras.

    >>> read_aloud("A las 9:30, 21 llamadas: un 2,5% más.")
    'a las nueve y treinta , veintiuna llamadas: un dos coma cinco por ciento más.'

    Raises:
        ValueError: si trae un símbolo que no sabe leer.
    """
    text = " ".join(normalize(text).lower().split())
    for pattern, reading in _RULES:
        text = re.sub(pattern, reading, text)
    text = "".join(f" {SYMBOLS[sign]} " if sign in SYMBOLS else sign for sign in text)
    if unread := sorted({sign for sign in text if unicodedata.category(sign).startswith("S")}):
        raise ValueError(
            f"La voz no sabe leer estos signos: {' '.join(unread)}. Escríbelos con palabras."
        )
    return " ".join(text.split())


def _date(found: re.Match[str]) -> str:
    day, month, year = (int(found[part]) for part in ("day", "month", "year"))
    if not (1 <= day <= 31 and 1 <= month <= 12):
        return found[0]
    return f" {cardinal(day)} de {MONTHS[month - 1]} de {cardinal(year)} "


def _time(found: re.Match[str]) -> str:
    hour = cardinal(int(found[1]), "horas")
    minutes = int(found[2])
    if found[3]:
        return f" {hour} y {cardinal(minutes)} con {int(found[3])} segundos "
    return f" {hour} y {cardinal(minutes)} " if minutes else f" {hour} en punto "


def _ordinal(found: re.Match[str]) -> str:
    ending = unicodedata.normalize("NFKC", found[2])[-1]  # «ª» es una «a»
    if ending == "o" and _next_word(found) not in ("", *NOT_NOUNS):
        ending = "r"
    return f" {ordinal(int(found[1]), ending)} "


def _currency_last(found: re.Match[str]) -> str:
    """«$5» se lee como «5 $», y «$5 MXN», como «5 MXN»."""
    return f" {found['amount']} {found['name'] or found['sign']} "


def _measure(found: re.Match[str]) -> str:
    """Pone en palabras la unidad, y deja las cifras para `_quantity`."""
    singular, plural = UNITS[found["unit"]]
    whole = found["whole"]
    cents = found["decimals"] or ""
    if found["scale"]:
        joint = "de" if "mill" in found["scale"] else ""
        return f"{found['amount']} {joint} {plural} "
    unit = singular if whole == "1" else plural
    if not cents:
        return f"{whole} {unit} "
    if found["unit"] in CURRENCIES and len(cents) == 2:
        return f"{whole} {unit} con {int(cents)} " if int(cents) else f"{whole} {unit} "
    return f"{found['amount']} {plural} "


def _dotted(found: re.Match[str]) -> str:
    """«1.2.3» no es una cantidad, pero «1.000.000» sí."""
    if re.fullmatch(_NUMBER, found[0]):
        return found[0]
    return found[0].replace(".", " punto ")


def _next_word(found: re.Match[str]) -> str:
    after = re.match(r" +(?:mil +)?([^\W\d]+)", found.string[found.end() :])
    return after[1] if after else ""


def _counted(found: re.Match[str]) -> str:
    """La palabra con que concuerda el número, o "" si no cuenta nada."""
    before = "".join(found.string[: found.start()].split()[-1:])
    noun = _next_word(found)
    # Salvo tras el 1, lo contado va en plural: en «el 21 llegó» no hay nada contado.
    agrees = found["whole"] == "1" or noun.endswith("s")
    if noun and agrees and noun not in NOT_NOUNS and before not in LABELS:
        return noun
    if re.match(r" mil\b", found.string[found.end() :]):
        return "mil"
    return "horas" if before in ("la", "las") else ""


def _quantity(found: re.Match[str]) -> str:
    digits = re.sub(r"\D", "", found["whole"])
    decimals = found["decimals"]
    if decimals:
        point = "coma" if found["point"] == "," else "punto"
        after = integer(decimals) if len(decimals) <= 2 else one_by_one(decimals)
        return f" {integer(digits)} {point} {after} "
    noun = _counted(found)
    if found["mark"] in (".", ",") and len(digits) <= 15:
        words = cardinal(int(digits), noun)
    else:
        words = integer(digits, noun)
    return f" {words} de " if noun and words.endswith(("llón", "llones")) else f" {words} "


# Se aplican por orden: de lo más particular a lo más general.
_RULES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"\bn\.?[º°]", "número "),
    (r"(?<=\d) ?[º°] ?(?=[cf]\b)", " °"),
    (r"[¼½¾⅓⅔]", lambda found: " " + unicodedata.normalize("NFKC", found[0]).replace("⁄", "/")),
    (r"\b(?P<day>\d\d?)([/.-])(?P<month>\d\d?)\2(?P<year>\d{4})\b", _date),
    (r"\b(?P<day>\d\d?)/(?P<month>\d\d?)/(?P<year>\d\d)\b", _date),
    (r"\b(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)\b", _date),
    (r"(\d:\d\d) ?[-–] ?(\d\d?:\d)", r"\1 a \2"),
    (r"(?<![\w.,/-])(\d\d?|[12]\d{3})[-–](\d{1,3}|[12]\d{3})(?![\d/-])", r"\1 a \2"),
    (r"(?<![\w)%])[-–](?=[€$£¥]?\d)|(?<=\d) - (?=\d)", " menos "),
    (r"\b([01]?\d|2[0-4]):([0-5]\d)(?::([0-5]\d))?(?!\d)(?: ?(?:h|hrs?|horas)\b)?", _time),
    (r"\b([1-9]\d{0,2})\.?([ºª]|er|[rdtmvn][oa]|(?<=\.)[oa])\b", _ordinal),
    (r"(?<![\d/])\d/\d(?![\d/])", lambda found: FRACTIONS.get(found[0], found[0])),
    (r"\d+(?:\.\d+){2,}", _dotted),
    (
        rf"(?P<sign>[€$£¥]) ?{_AMOUNT}"
        r"(?: (?:de )?(?P<name>pesos?|mxn|usd)\b| (?:de )?(?:dólar(?:es)?|euros?)\b)?",
        _currency_last,
    ),
    (rf"{_AMOUNT} ?(?P<unit>{_UNIT})(?!\w)", _measure),
    (_NUMBER, _quantity),
]
