"""Parte las páginas en lo que devuelve la búsqueda: secciones, términos y funciones."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from html import unescape
from urllib.parse import urljoin
from xml.etree.ElementTree import Element

from bs4 import BeautifulSoup, Tag
from bs4.filter import SoupStrainer
from latex2mathml.converter import convert_to_element

# Las soluciones y las respuestas no deben asomar en un extracto.
UNREAD = """script, style, form, .headerlink, .solution, .quiz, .stepper, .cover, div.math,
    .cell_output > :not(figure), .citation > span, .toctree-wrapper"""
BLOCKS = "p, li, dt, dd, td, th, div"
HIGHLIGHTED = r'<span class="[a-z][a-z0-9]{0,2}">([^<]*)</span>'
SCRIPTS = {"msub": "_", "msup": "^", "msubsup": "_^", "mover": " "}


@dataclass
class Record:
    url: str
    title: str
    page: str
    text: str
    code: str  # se busca en él, pero no sale en el extracto
    anchors: set[str]
    terms: list[str] = field(default_factory=list)  # lo que define o enseña


def flatten(node: Element) -> str:
    """MathML en una línea de texto. Falla con lo que se leería mal, como una fracción."""
    parts = [flatten(child) for child in node]
    if node.tag in SCRIPTS:
        base, *scripts = parts
        scripts = [s if len(s) == 1 else f"({s})" for s in scripts]
        return base + "".join(map(str.__add__, SCRIPTS[node.tag], scripts)).replace(" ", "")
    if node.tag not in ("math", "mrow", "mstyle", "mi", "mn", "mo", "mtext", "mspace"):
        raise ValueError(node.tag)
    return unescape(node.text or "") + "".join(parts)


@cache
def spell(tex: str) -> str:
    """Una fórmula del texto tal como se muestra en un extracto: h→_t, o «[fórmula]»."""
    try:
        text = flatten(convert_to_element(tex))
    except Exception:  # latex2mathml no tiene una excepción común
        return "[fórmula]"
    return "[fórmula]" if "\\" in text else text


def words(*elements: Tag) -> str:
    return " ".join(" ".join(element.get_text() for element in elements).split())


def take(url: str, page: str, title: Tag, body: Tag) -> Record:
    """Saca de la página un título y su texto, para que no cuenten también en otra sección."""
    anchors = {
        str(element["id"]) for element in [body, *body.select("[id]")] if element.get("id")
    }
    name = words(title.extract())
    code = [e for e in body.select("pre, code") if e.name == "pre" or "\\" in e.text]
    source = words(*(element.extract() for element in code))
    return Record(url, name, page, words(body.extract()), source, anchors)


def split(address: str, html: str) -> Iterator[tuple[Record, list[str]]]:
    """Cada trozo de una página con, si es del glosario, las direcciones a las que remite."""
    html = re.sub(HIGHLIGHTED, r"\1", html)  # son casi todas las etiquetas, y aquí sobran
    article = BeautifulSoup(html, "html.parser", parse_only=SoupStrainer("article"))
    for element in article.select(UNREAD):
        element.extract()
    for formula in article.select("span.math"):
        formula.replace_with(spell(formula.text[2:-2]))
    for block in article.select(BLOCKS):
        block.append(" ")
    page = words(*article.select("h1")[:1])

    for term in reversed(article.select("dl.glossary > dt, dl.py > dt[id]")):
        body = term.find_next_sibling("dd") or Tag(name="dd")
        url, links, terms = f"{address}#{term['id']}", [], []
        if term.select(".sig-name"):
            term.string = str(term["id"])
        else:
            links = [urljoin(address, str(a["href"])) for a in body.select("a:has(.std-ref)")]
            english = re.match(r"\((.+?)\)", words(body))
            terms = [words(term), *(english[1].split(", ") if english else [])]
        record = take(url, page, term, body)
        record.terms = terms
        yield record, links

    for title in reversed(article.select("section[id] > :is(h1, h2, h3, h4)")):
        section = title.find_parents("section")[0]
        if title.name == "h1":
            record = take(address, page, title, section)
            record.terms = [re.sub(r"^\d+\. ", "", page)]
        else:
            record = take(f"{address}#{section['id']}", page, title, section)
        yield record, []


def records(pages: Mapping[str, str], subjects: Mapping[str, list[str]]) -> list[Record]:
    """Los trozos de todas las páginas, dadas por su dirección.

    `subjects` da, para la etiqueta de una sección, otros nombres de lo que enseña.
    """
    pieces = [piece for address, html in pages.items() for piece in split(address, html)]
    places = {record.url: record for record, _ in pieces}
    for record, _ in pieces:
        places |= {urljoin(record.url, f"#{anchor}"): record for anchor in record.anchors}
        for label in sorted(record.anchors & subjects.keys()):
            record.terms += subjects[label]
    for entry, links in pieces:
        for link in places.keys() & links:
            places[link].terms += entry.terms
    return [record for record, _ in pieces if record.text or record.code or record.terms]
