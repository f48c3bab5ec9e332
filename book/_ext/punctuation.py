"""Dónde se corta una línea: nunca entre una fórmula y su coma, y sí en un código largo."""

import re
from typing import Any

from sphinx.application import Sphinx

FORMULA = r'<span class="math[^>]*>[^<]*</span>'
OPENING, CLOSING = "[(«¿¡]", "[,.;:)»?!]"
PUNCTUATED = re.compile(f"{OPENING}+{FORMULA}{CLOSING}*|{FORMULA}{CLOSING}+")
LONG_CODE = re.compile(r'<span class="pre">([^<]{25,})</span>')  # puede no caber en un teléfono


def breakable(code: re.Match[str]) -> str:
    parts = re.sub(r"[(/,]|(?<=[a-z)])\.(?=[a-z])", r"\g<0><wbr>", code[1])
    return f'<span class="pre long">{parts}</span>'


def mark_breaks(
    app: Sphinx, page: str, template: str, context: dict[str, Any], _: object
) -> None:
    if "body" in context:
        body = PUNCTUATED.sub(r'<span class="tied">\g<0></span>', context["body"])
        context["body"] = LONG_CODE.sub(breakable, body)


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("html-page-context", mark_breaks)
    return {"parallel_read_safe": True}
