"""Un número, dicho en español: con la apócope y el género que pide la palabra siguiente."""

import re

from birnn.extras import speech_library

# Tras un número, estas palabras no son lo que se cuenta: «marque 1 para salir».
_NOT_NOUNS = """
    a al ante antes aquí así bajo como con contra cuando de del desde después donde dos e el
    ella ellas ellos en entonces entre era es esta estas este estos está fue ha hacia has hasta
    hay hoy la las le les lo los me menos mi mientras mis más ni no nos o para pero por porque
    pues que se según será si sin sobre son su sus te tiene tras tres tu tus u un una unas unos
    y ya ahora barra punto igual mayor menor
"""
NOT_NOUNS = frozenset(_NOT_NOUNS.split())
_FEMININE = re.compile(
    r"""
      .*(?:as?|[csx]ión|[csx]iones|[dt]ad(?:es)?|tud(?:es)?|umbres?)
    | (?:base|calle|carne|clase|clave|fase|foto|frase|fuente|llave|madre|mano|moto|muerte
        |nave|noche|nube|parte|radio|sede|serie|tarde|torre|variable)s?
    | (?:cárcel|flor|ley|mujer|pared|piel|red|señal|sucursal)(?:es)?
    | (?:ve|vo|lu|cru|nue|raí|actri)(?:z|ces)
    | (?:raz|reuni|regi|opini)(?:ón|ones) | imagen | imágenes
    """,
    re.VERBOSE,
)
_MASCULINE_IN_A = re.compile(
    r"(?:día|mapa|planeta|tranvía|idioma|clima|[a-z]*grama|(?:probl|sist|t|po|esqu|dil)ema"
    r"|síntoma|diploma|fantasma|paragua|atleta|poeta|(?!l|p|v|rev|entrev|autop)\w+ista)s?"
)


def _words(number: int, to: str = "cardinal") -> str:
    return str(speech_library("num2words").num2words(number, lang="es", to=to))


def is_feminine(noun: str) -> bool:
    """Una conjetura, por la terminación y unas listas de excepciones."""
    return bool(_FEMININE.fullmatch(noun)) and not _MASCULINE_IN_A.fullmatch(noun)


def cardinal(number: int, noun: str = "") -> str:
    """El número, solo o delante de lo que cuenta.

    >>> cardinal(21), cardinal(21, "mensajes"), cardinal(201, "llamadas")
    ('veintiuno', 'veintiún', 'doscientas una')
    """
    words = re.sub(r"uno(?= mil| billon)", "un", _words(number))
    if is_feminine(noun):
        # Los millones son masculinos: solo concuerda lo que viene tras ellos.
        *millions, rest = re.split(r"(illón|illones)", words)
        rest = re.sub(r"uno$", "una", rest.replace("ientos", "ientas"))
        words = "".join([*millions, rest])
    elif noun:
        words = re.sub(r"uno$", "un", words)
    return re.sub(r"veintiun\b", "veintiún", words)


def ordinal(number: int, ending: str) -> str:
    """El ordinal acabado en «o», en «a» o, con «r», apocopado: primero, primera, primer."""
    words = _words(number, "ordinal")
    if ending == "a":
        return re.sub(r"o\b", "a", words)
    if ending == "r":
        return re.sub(r"(?<=primer|tercer)o$", "", words)
    return words


def one_by_one(digits: str) -> str:
    """Cifra por cifra, como un teléfono."""
    return " ".join(_words(int(digit)) for digit in digits)


def integer(digits: str, noun: str = "") -> str:
    """Como cantidad, salvo si parece un código: con un cero delante, o largo y no redondo."""
    long = len(digits) > 15 or (len(digits) > 7 and not digits.endswith("000"))
    if long or digits.startswith("0"):
        return one_by_one(digits)
    return cardinal(int(digits), noun)
