# mypy: allow-untyped-calls
"""El cuaderno del lector: la instalación, el capítulo y sus referencias.

Jupyter despliega toda celda que ejecuta. Por eso una solución con código no queda en varias
celdas plegadas, sino en una sola de texto, con el código y sus salidas dentro de <details>.
"""

import re
from copy import deepcopy
from itertools import pairwise

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from birnn.course.installer import install_cell
from edition.labels import figure
from edition.myst import EditionError, blocks
from edition.project import FOLDER, Project
from edition.prose import Prose
from edition.references import HEADING, References, link

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
ANSWER = "# Prueba aquí tu respuesta, o pega el código de la solución."
BOOK = "*Modelos de lenguaje recurrentes bidireccionales*"
LICENSE = "Texto bajo licencia CC BY 4.0; código bajo licencia MIT."
BOX_STYLE = "margin: 12px 0; padding: 4px 12px"
CODE_STYLE = f"border: 1px solid #767676; {BOX_STYLE}"
OUTPUT_STYLE = f"border: 1px dashed #767676; {BOX_STYLE}"


def fenced(text: str, language: str) -> str:
    fence = "```" + max(re.findall("`{3,}", text), key=len, default="")
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"


def boxed(title: str, body: str, style: str) -> str:
    """Un recuadro con rótulo, que es lo que queda donde no se admiten estilos."""
    return f'<div style="{style}">\n\n*{title}:*\n\n{body}\n\n</div>\n\n'


def description(cell: NotebookNode) -> str:
    return " ".join(cell.metadata.get("mystnb", {}).get("image", {}).get("alt", "").split())


def output_markdown(output: NotebookNode, alt: str) -> str:
    """Una salida guardada, para mostrarla dentro de una celda de texto."""
    data = output.get("data", {})
    if "image/png" in data:
        png = "".join(data["image/png"].split())
        width = output.metadata.get("image/png", {}).get("width", "100%")
        alt = alt.replace('"', "&quot;")
        return f'<img alt="{alt}" width="{width}" src="data:image/png;base64,{png}">'
    if "text/markdown" in data:
        return data["text/markdown"]
    if "text/html" in data:
        return data["text/html"].replace("$", "&#36;")
    return fenced(data.get("text/plain") or output.text, "text")


class Writer:
    """Recorre las celdas de un capítulo y deja en `cells` las de su edición."""

    def __init__(self, references: References) -> None:
        self.references, self.prose = references, Prose(references)
        self.cells: list[NotebookNode] = []
        self.text = ""  # lo que irá en la próxima celda de texto
        self.exercise: str | None = None  # aquel cuya solución se está leyendo

    def flush(self) -> None:
        if self.exercise is None:
            cuts = [0, *(heading.start() for heading in HEADING.finditer(self.text)), None]
            parts = (self.text[start:end].strip() for start, end in pairwise(cuts))
            self.cells += [new_markdown_cell(part) for part in parts if part]
            self.text = ""

    def markdown(self, cell: NotebookNode) -> None:
        for block in blocks(cell.source):
            if block.kind == "{solution-start}":
                self.flush()
                self.cells.append(new_code_cell(ANSWER))
                self.exercise = block.argument
            elif block.kind == "{solution-end}" and self.exercise:
                self.text, self.exercise = self.prose.solution(self.exercise, self.text), None
                self.flush()
            else:
                self.text += self.prose.block(block)
        self.text += "\n"
        self.flush()

    def code(self, cell: NotebookNode) -> None:
        if self.exercise:
            self.text += boxed("Código", fenced(cell.source, "python"), CODE_STYLE)
            outputs = [output_markdown(output, description(cell)) for output in cell.outputs]
            if outputs:
                self.text += boxed("Salida", "\n\n".join(outputs), OUTPUT_STYLE)
        else:
            copy = deepcopy(cell)
            copy.metadata.clear()
            for output in copy.outputs:
                if "image/png" in output.get("data", {}):
                    output.metadata.setdefault("image/png", {})["alt"] = description(cell)
            self.cells.append(copy)
        if figure(cell):
            number = self.references.label(figure(cell)["name"]).number
            self.text += f"**Figura {number}.** {self.prose.text(figure(cell)['caption'])}\n\n"
        self.flush()


def edition(project: Project, page: str, wheel: str, alone: bool = False) -> NotebookNode:
    """La edición de `page`. `wheel` es el nombre del paquete que ofrece el sitio.

    Con `alone`, el cuaderno no cuenta con tener los demás en su carpeta.
    """
    chapter, references = project.notebooks[page], References(project, page, alone)
    writer, site = Writer(references), project.address.site
    try:
        for cell in chapter.cells:
            (writer.code if cell.cell_type == "code" else writer.markdown)(cell)
        if writer.exercise:
            raise EditionError(f"a la solución de «{writer.exercise}» le falta su final")
    except EditionError as error:
        raise EditionError(f"{page}.ipynb, edición del lector: {error}.") from None

    cells, closing = writer.cells, f"---\n\nEste cuaderno es parte de {BOOK}."
    if page in project.chapters:
        cells.insert(0, new_code_cell(install_cell(site and f"{site}{FOLDER}/{wheel}")))
        cells[0].metadata.jupyter = {"source_hidden": True}
        online = link("su página del sitio", site and references.page_url(page))
        closing += f" El cuestionario del capítulo está en {online}."
    if references.cited:
        listed = project.citations.references(sorted(references.cited))
        cells.append(new_markdown_cell(f"## Referencias\n\n{listed}"))
    cells.append(new_markdown_cell(f"{closing} {LICENSE}"))
    for number, cell in enumerate(cells):
        heading = HEADING.match(cell.source)
        taken = heading and any(other.id == heading[1] for other in cells[:number])
        cell.id = heading[1] if heading and not taken else f"celda-{number}"
    return new_notebook(cells=cells, metadata=deepcopy(METADATA))
