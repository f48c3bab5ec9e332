"""Rehace rereading.json: cuánto se gana al releer un hueco, en noticias (capítulo 5).

DATOS contiene noticias-mx/test.txt, con una oración por línea.
"""

import argparse
import re
from pathlib import Path
from typing import Any

import numpy as np

import birnn
from birnn import results
from birnn.rereading import SHORTLIST

SETTINGS: dict[str, Any] = {"model": "general", "gaps": 2000, "seed": 0}
RECIPE = results.Recipe("python scripts/experiments/rereading.py DATOS", SETTINGS)

WORD = re.compile(r"(?<![\w'’-])[^\W\d_]+(?![\w'’-])")
Gap = tuple[str, str, str]  # lo que hay antes en su línea, la palabra y lo que hay después


def draw_gaps(file: Path) -> list[Gap]:
    """Palabras alfabéticas al azar."""
    lines = file.read_text("utf-8").splitlines()
    gaps = [(x[: w.start()], w[0], x[w.end() :]) for x in lines for w in WORD.finditer(x)]
    order = np.random.default_rng(SETTINGS["seed"]).permutation(len(gaps))
    return [gaps[i] for i in order[: SETTINGS["gaps"]]]


def hits(model: birnn.LanguageModel, gap: Gap) -> dict[str, bool]:
    """Si acierta cada forma de elegir entre las mejores según `both`."""
    before, word, after = gap
    text = f"{before} ___ {after}"
    offered = [found.words[0] for found in birnn.fill(model, text, top=SHORTLIST)]
    if word.lower() not in offered:
        return dict.fromkeys(("both", "control", "reread", "shortlist"), False)
    # El control cambia de vistas, como al releer, pero no lee nada más allá del hueco.
    left, right = birnn.next_word(model, before), birnn.previous_word(model, after)
    alone = left.log_probabilities + right.log_probabilities
    answers = {
        "both": offered[:1],
        "control": [max(offered, key=lambda w: alone[model.vocabulary.index(w)])],
        "reread": birnn.fill(model, text, candidates=offered)[0].words,
        "shortlist": offered,
    }
    return {name: word.lower() in given for name, given in answers.items()}


def measure(data: Path, count: int) -> dict[str, list[int]]:
    """Por cada forma de elegir, un 1 o un 0 por hueco."""
    model = birnn.LanguageModel.load(SETTINGS["model"])
    rows = [hits(model, gap) for gap in draw_gaps(data / "noticias-mx/test.txt")[:count]]
    return {name: [int(row[name]) for row in rows] for name in rows[0]}


def sample(stored: Any, data: Path) -> list[tuple[float, float]]:
    """Los cuarenta primeros huecos."""
    return [(sum(x), sum(stored[name][:40])) for name, x in measure(data, 40).items()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATOS")
    results.save("rereading", measure(parser.parse_args().data, SETTINGS["gaps"]), RECIPE)


if __name__ == "__main__":
    main()
