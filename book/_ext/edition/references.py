"""Las referencias y las citas de la prosa, convertidas en texto y enlaces corrientes.

Si el sitio tiene dirección, los enlaces a otras páginas llevan a él. Si no, abren el cuaderno
vecino; y quedan en texto si esa página no tiene cuaderno, o si este se descarga suelto.
"""

import re
from pathlib import PurePosixPath

from docutils.nodes import make_id  # type: ignore[import-untyped]
from sphinx.util.nodes import _make_id

from edition.labels import Label
from edition.myst import EditionError
from edition.project import Project

INLINE = re.compile(
    r"""
      \{(?P<role>[\w:-]+)\}(?P<ticks>`+)(?P<content>.+?)(?P=ticks)
    | (?P<code>`+).+?(?P=code)                  # ni el código ni las fórmulas se tocan
    | \\. | \$[^$]+\$
    | \[(?P<text>[^\[\]]+)\]\((?!\w+:)(?P<file>[^()\s\#]*)(?:\#(?P<anchor>[^()\s]+))?\)
    """,
    re.VERBOSE | re.DOTALL,
)
HEADING = re.compile(r'^#+ .*<span id="(ir-a-[\w-]+)"></span>$', re.MULTILINE)


def link(text: str, url: str | None) -> str:
    return f"[{text}]({url})" if url else text


def heading_id(heading: str) -> str:
    """El ancla de un encabezado, que es también el identificador de su celda.

    Va en ASCII, porque JupyterLab no encuentra una con tildes; nbformat admite 64 caracteres.
    """
    return str(make_id(f"ir-a-{heading}"))[:64]


class References:
    """Resuelve las de un capítulo, y apunta en `cited` las obras que cita."""

    def __init__(self, project: Project, page: str, alone: bool) -> None:
        self.project, self.page, self.alone = project, page, alone
        self.cited: set[str] = set()

    def resolve(self, text: str) -> str:
        return INLINE.sub(self.replace, text)

    def heading(self, marks: str, text: str) -> str:
        return f'{marks} {self.resolve(text)}<span id="{heading_id(text)}"></span>'

    def replace(self, match: re.Match[str]) -> str:
        if match["role"]:
            return self.role(match["role"], " ".join(match["content"].split()))
        if match["text"] and match["file"]:
            page = PurePosixPath(match["file"]).stem
            return link(match["text"], self.page_url(page, match["anchor"] or ""))
        if match["text"]:
            return link(match["text"], self.label_url(match["anchor"]))
        return match[0]

    def role(self, name: str, content: str) -> str:
        explicit = re.fullmatch(r"(.+?) ?<([^<>]+)>", content)
        text, target = explicit.groups() if explicit else ("", content)
        match name:
            case "cite:p" | "cite:t":
                keys = [key.strip() for key in content.split(",")]
                self.cited.update(keys)
                return self.project.citations.cite(name[-1], keys)
            case "eq":
                return link(f"({self.label(target).number})", self.label_url(target))
            case "numref" if "%s" in text:
                text = text.replace("%s", self.label(target).number)
                return link(text, self.label_url(target))
            case "ref":
                label = self.label(target)
                if label.number and not label.heading:  # una figura: se busca por su número
                    text = f"{text or 'figura'} ({label.number})"
                url = self.label_url(target)
                section = re.match(r"\d+\.\d+(?=\. )", label.heading)
                if text and section and not url and section[0] not in text:
                    text = f"{text} (sección {section[0]})"  # sin enlace, que se pueda buscar
                return link(text or label.heading or label.title, url)
            case "term":
                label = self.label(f"term-{target.lower()}")
                anchor = _make_id(f"term-{label.title}")
                return link(text or target, self.page_url(label.page, anchor, label.heading))
        raise EditionError(f"no sé convertir {{{name}}}`{content}`")

    def label(self, name: str) -> Label:
        if name not in self.project.labels:
            raise EditionError(f"no existe la etiqueta «{name}»")
        return self.project.labels[name]

    def label_url(self, name: str) -> str | None:
        label = self.label(name)
        if label.page == self.page:
            return label.heading and f"#{heading_id(label.heading)}"
        anchor = f"equation-{name}" if name.startswith("eq-") else name
        return self.page_url(label.page, anchor, label.heading)

    def page_url(self, page: str, anchor: str = "", heading: str = "") -> str | None:
        if site := self.project.address.site:
            return f"{site}book/{page}.html" + (anchor and f"#{anchor}")
        if page in self.project.notebooks and not self.alone:
            # En un cuaderno recién abierto, JupyterLab encuentra una celda, pero no un ancla.
            return f"{page}.ipynb" + (heading and f"#cell-id={heading_id(heading)}")
        return None
