"""La referencia del paquete: autodoc y napoleon, ajustados a nuestros docstrings."""

from docutils import nodes  # type: ignore[import-untyped]
from sphinx import addnodes
from sphinx.application import Sphinx

HIDDEN_COLON = "\ue000"  # un carácter de uso privado
LABELS = {"Muestra": "Errores", "Variables": "Atributos", " -- ": ": "}


def protect_colon(
    app: Sphinx, what: str, name: str, obj: object, options: object, lines: list[str]
) -> None:
    """En una propiedad, napoleon toma por un tipo lo que precede a los primeros dos puntos."""
    if what == "property" and lines:
        lines[0] = lines[0].replace(":", HIDDEN_COLON)


def tidy(
    app: Sphinx, what: str, name: str, obj: object, options: object, lines: list[str]
) -> None:
    """Repone los dos puntos y quita los tipos: los de NumPy ocupan varias líneas."""
    kept = [line for line in lines if not line.startswith(":vartype ")]
    lines[:] = [line.replace(HIDDEN_COLON, ":") for line in kept]


def skip_member(
    app: Sphinx, what: str, name: str, obj: object, skip: bool, options: object
) -> bool | None:
    """Muestra las propiedades, aunque no tengan docstring, y oculta las clases anidadas."""
    if what == "class" and isinstance(obj, type):  # como `architecture_type`
        return True
    return False if isinstance(obj, property) and not name.startswith("_") else None


def relabel(app: Sphinx, tree: nodes.document, page: str) -> None:
    for entry in tree.findall(addnodes.desc_content):
        for text in list(entry.findall(nodes.Text)):
            if text in LABELS:
                text.parent.replace(text, nodes.Text(LABELS[text]))


def setup(app: Sphinx) -> dict[str, bool]:
    app.setup_extension("sphinx.ext.napoleon")
    app.connect("autodoc-process-docstring", protect_colon, priority=400)  # antes de napoleon
    app.connect("autodoc-process-docstring", tidy, priority=600)
    app.connect("autodoc-skip-member", skip_member)
    app.connect("doctree-resolved", relabel)
    return {"parallel_read_safe": True}
