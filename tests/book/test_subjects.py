"""Las materias de la búsqueda remiten a secciones que existen."""

import re
from pathlib import Path

import yaml

BOOK = Path(__file__).parents[2] / "book"


def test_every_subject_has_its_section():
    subjects = yaml.safe_load((BOOK / "_ext/materias.yml").read_text(encoding="utf-8"))
    text = "".join(path.read_text(encoding="utf-8") for path in BOOK.glob("*.ipynb"))
    assert subjects.keys() - set(re.findall(r"\(([\w-]+)\)=", text)) == set()
