"""Markdown y fórmulas a HTML. El HTML que traiga el texto se queda en texto."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from html import escape, unescape
from typing import Any
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.texmath import texmath_plugin

MAX_TEXT = 20_000
_PICTURE = "data:image/(?:png|jpe?g|gif|webp);base64,"
_ATTRIBUTES = {"display", "mathvariant", "stretchy", "accent", "width", "linethickness"}


def markdown(text: str, images: Mapping[str, str]) -> str:
    """Colab pega las imágenes en el texto: se apartan antes de medirlo."""
    pictures = dict(images)

    def set_aside(match: re.Match[str]) -> str:
        name = f"pegada-{len(pictures)}"
        pictures[name] = match[0]
        return f"attachment:{name}"

    text = re.sub(_PICTURE + r"[\w+/=]+", set_aside, text)
    text = re.sub(r"""<img\b[^<>]*?src=["'](attachment:[^"'<>]+)[^<>]*>""", r"![](<\1>)", text)
    if len(text) <= MAX_TEXT:
        # En una sola línea, para que un «- x» de una fórmula no empiece una lista.
        text = re.sub(r"\$\$[^$]+\$\$", lambda match: match[0].replace("\n", " "), text)
        with suppress(Exception):  # un texto raro no debe dejar al grupo sin sus páginas
            return _parser().render(text, {"pictures": pictures})
    return preformatted(text) + "".join(map(image, pictures.values()))


def preformatted(text: str, style: str = "") -> str:
    rest = "\n[…]" if len(text) > MAX_TEXT else ""
    return f'<pre class="{style}">{escape(text[:MAX_TEXT])}{rest}</pre>' if text.strip() else ""


def image(address: str) -> str:
    return f'<img src="{escape(address)}" alt="Imagen del cuaderno">'


@cache
def _parser() -> MarkdownIt:
    """Las fórmulas van entre dólares, entre \\(…\\) o en un entorno de LaTeX."""
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    parser.use(texmath_plugin, delimiters="brackets").use(amsmath_plugin)
    parser.use(dollarmath_plugin, double_inline=True, allow_labels=False)
    for kind in (
        "math_inline",
        "math_inline_double",
        "math_block",
        "math_block_eqno",
        "amsmath",
    ):
        parser.add_render_rule(kind, _formula)
    parser.add_render_rule("image", _picture)
    return parser


def _picture(renderer: Any, tokens: list[Token], i: int, options: Any, env: Any) -> str:
    """Solo las que van dentro del cuaderno: abrir la página no llama a ningún servidor."""
    url = str(tokens[i].attrs["src"])
    address = env["pictures"].get(unquote(url).removeprefix("attachment:"), url)
    if re.match(_PICTURE, address):
        return image(address)
    return f"[imagen que no viene en el cuaderno: {escape(url[:200])}]"


def _formula(renderer: Any, tokens: list[Token], i: int, options: Any, env: Any) -> str:
    return _math(tokens[i].content, "inline" if tokens[i].type == "math_inline" else "block")


def _math(latex: str, display: str) -> str:
    with suppress(Exception):  # la biblioteca no tiene una clase común para sus errores
        if not re.search(r"\\(def|let|(re)?new|Declare)", latex):  # una macro puede no acabar
            aligned = latex.replace("{aligned}", "{align*}")
            formula = _mathml(convert_to_element(aligned, display=display))
            return f'<span class="formula">{formula}</span>'
    return f"<code>{escape(latex)}</code>"


def _mathml(element: Element) -> str:
    """La biblioteca no escapa el contenido de `\\text`, así que el árbol se escribe aquí."""
    kept = [f' {k}="{escape(v)}"' for k, v in element.items() if k in _ATTRIBUTES]
    inside = escape(unescape(element.text or "")) + "".join(map(_mathml, element))
    return f"<{element.tag}{''.join(kept)}>{inside}</{element.tag}>"
