"""Los bloques de MyST, escritos en Markdown corriente."""

import re
import textwrap

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from edition.labels import Numbering
from edition.myst import Block, EditionError, blocks, terms
from edition.references import References

NOTICES = {
    "{admonition}": "",
    "{important}": "Importante",
    "{note}": "Nota",
    "{seealso}": "Ver también",
    "{tip}": "Consejo",
    "{warning}": "Advertencia",
}
MARGIN = "border-left: 4px solid #767676; padding-left: 16px"
# Dentro de <summary> Jupyter compone las fórmulas, pero no lee Markdown.
TITLES = MarkdownIt().use(dollarmath_plugin)
TITLES.add_render_rule("math_inline", lambda _, tokens, i, *__: f"${tokens[i].content}$")


def folded(title: str, body: str) -> str:
    summary = f"<summary><b>{TITLES.renderInline(title)}</b></summary>"
    return f'<details style="{MARGIN}">\n{summary}\n\n{body.strip()}\n\n</details>'


class Prose:
    """Convierte, en orden, los bloques de un capítulo."""

    def __init__(self, references: References) -> None:
        self.references = references
        self.numbering = Numbering(references.page)

    def text(self, source: str) -> str:
        return "".join(map(self.block, blocks(source))).strip()

    def block(self, block: Block) -> str:
        """El bloque convertido, con su salto de línea final."""
        if block.kind == "prose":
            return block.body and self.references.resolve(block.body) + "\n"
        if block.kind == "code":
            return block.body + "\n"
        return "\n" + textwrap.indent(self.convert(block), block.indent) + "\n\n"

    def convert(self, block: Block) -> str:
        match block.kind:
            case "target":
                return ""
            case "heading":
                return self.references.heading(block.body, self.numbering.heading(block))
            case "equation":
                number = block.argument and self.references.label(block.argument).number
                return f"$$\n{block.body}\n" + (number and f"\\tag{{{number}}}\n") + "$$"
            case "definitions":
                return self.definitions(block.body)
            case "{glossary}":
                return "\n\n".join(
                    f"{self.references.heading('###', term)}\n\n{self.text(text)}"
                    for term, text in terms(block)
                )
            case "{exercise}":
                heading = self.references.label(block.options["label"]).heading
                return f"{self.references.heading('###', heading)}\n\n{self.text(block.body)}"
            case "{solution}":
                return self.solution(block.argument, self.text(block.body))
            case "{dropdown}":
                return folded(self.references.resolve(block.argument), self.text(block.body))
            case kind if kind in NOTICES:
                return self.notice(block)
        raise EditionError(f"no sé convertir la directiva {block.kind}")

    def solution(self, exercise: str, body: str) -> str:
        return folded(f"Solución del ejercicio {self.references.label(exercise).number}", body)

    def notice(self, block: Block) -> str:
        title = NOTICES[block.kind] or self.references.resolve(block.argument)
        opening = block.argument if NOTICES[block.kind] else ""
        body = self.text(f"{opening}\n{block.body}")
        if "dropdown" in block.options.get("class", "").split():
            return folded(title, body)
        # Una cita (`>`) sería más sencilla, pero Jupyter metería sus marcas en las fórmulas.
        heading = f"<b>{TITLES.renderInline(title)}</b>"
        return f'<div style="{MARGIN}">\n\n{heading}\n\n{body}\n\n</div>'

    def definitions(self, source: str) -> str:
        """Una lista de definiciones pasa a ser una de viñetas, con el término en negrita."""
        items = re.sub(r"(?m)^(\S.*)\n+: +", r"- **\1**. ", source)
        return self.text(re.sub(r"(?m)^: +", "\n  ", items))
