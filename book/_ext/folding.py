"""Las soluciones, y todo aviso con `:class: dropdown`, se pliegan con un `<details>`."""

from typing import Any

from bs4 import BeautifulSoup
from sphinx.application import Sphinx


def fold(app: Sphinx, page: str, template: str, context: dict[str, Any], _: object) -> None:
    if "dropdown" not in context.get("body", ""):
        return
    body = BeautifulSoup(context["body"], "html.parser")
    for box in body.select("div.admonition.dropdown"):
        title = box.select(".admonition-title")[0]
        box.name, title.name = "details", "summary"
        for link in title.select("a"):  # el título entero despliega: no lleva a otro sitio
            link.unwrap()
        text = body.new_tag("span")  # una sola columna junto a «Mostrar», aunque lleve código
        text.extend(list(title.contents))
        title.append(text)
    context["body"] = str(body)


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("html-page-context", fold, priority=900)
    return {"parallel_read_safe": True}
