"""Pone al día la cabecera de un archivo antiguo. El resto del paquete solo ve la de hoy."""

from typing import Any


def upgrade(header: dict[str, Any]) -> None:
    """Añade a la cabecera lo que su versión del formato daba por supuesto."""
    kind = header["kind"]
    architecture = header["architecture"]

    # El formato 1 solo tenía un tokenizador, y no guardaba el tamaño de la muestra.
    for name in ("vocabulary", "source", "target"):
        if "tokenizer" in header.get(name, {}):
            header[name]["tokenizer"].setdefault("kind", "words")
    if "training" in header:
        header["training"]["run"].setdefault("samples", None)

    # Hasta el formato 2 no había pasajes, ni se guardaba la orden con que se entrena.
    if kind == "language_model":
        architecture.setdefault("passages", False)
    if kind == "piece_translator":
        architecture.setdefault("attention", True)
    if kind in ("translator", "piece_translator"):
        header.setdefault("glossary", None)
    if kind == "classifier":  # ni se calibraba, ni constaba de dónde había partido
        header.setdefault("calibration", None)
        header.setdefault("transferred", False)
        header.setdefault("unlabelled", None)
    if kind == "tagger":
        architecture.setdefault("crf", False)
        if "pretrained" in header:
            upgrade(header["pretrained"])
    if "training" in header:
        header["training"].setdefault("command", None)
