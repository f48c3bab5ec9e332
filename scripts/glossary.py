"""Pone al traductor incluido su glosario, sin tocar sus pesos. Va después de bundle.py.

Al que se aprende de CARPETA/train.tsv le añade los meses y los nombres de names.tsv: países,
ciudades y tratamientos que los pares no traen, o de los que se aprende una forma equivocada.
"""

import argparse
import calendar
from dataclasses import replace
from pathlib import Path

import birnn
from birnn.models.base import BUNDLED_FOLDER
from birnn.text.aloud import MONTHS
from birnn.text.literals.glossary import StandIn
from birnn.text.literals.learning import learn_glossary
from birnn.text.literals.words import DATE

# Un día de la semana pide las mismas preposiciones que una fecha.
DAYS = {"lunes": "monday", "domingo": "sunday", "viernes": "friday", "sábado": "saturday"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="CARPETA")
    learned = learn_glossary(birnn.read_pairs(parser.parse_args().folder / "train.tsv"))
    if learned is None:
        parser.error("los pares deben conservar sus mayúsculas.")
    names = learned.names | dict(birnn.read_pairs(Path(__file__).with_name("names.tsv")))
    days = [StandIn(DATE, source, target, 1, {}) for source, target in DAYS.items()]
    translator = birnn.Translator.load("traductor")
    translator.glossary = replace(
        learned,
        names=dict(sorted(names.items())),
        common=[word for word in learned.common if word not in names],
        stand_ins=learned.stand_ins + days,
        months=dict(zip(MONTHS, calendar.month_name[1:], strict=True)),
    )
    translator.save(BUNDLED_FOLDER / "traductor.safetensors", half=True)


if __name__ == "__main__":
    main()
