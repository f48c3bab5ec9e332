"""Rehace carrying.json: cuántos números y nombres nuevos conserva `traductor` (capítulo 12).

En unas oraciones de prueba se cambian, en las dos lenguas, los números por otros al azar, y
Tom, Mary, John y Boston por personas y lugares de AnCora. DATOS contiene pairs y ancora.
Con --dev se mide en validación, que es donde se eligen los ajustes, y no se guarda nada.
"""

import argparse
import re
from pathlib import Path
from typing import Any

import numpy as np
from sacrebleu.metrics import BLEU

import birnn
from birnn import results

SETTINGS: dict[str, Any] = {
    "model": "traductor",
    "sentences": 200,  # la mitad con algún número, y las demás con algún nombre
    "seed": 0,
    "replaced": {"Tom": "PER", "Mary": "PER", "John": "PER", "Boston": "LOC"},
    # Una de cada cinco personas se llama como una palabra corriente.
    "words": "Rosa Dolores Luz Paz Sol Pilar Mercedes Blanca Clara Esperanza Victoria Lucía "
    "Marcos Julio Ángel León Soledad Consuelo Gloria Alba",
    # Como hay pocas oraciones con cifras, estos números en letras pasan antes a cifras.
    "spelled": {"dos": "two", "tres": "three", "cinco": "five", "diez": "ten"},
    # Cada # es una cifra.
    "numbers": ["##", "###", "####", "#####", "##,#", "#.###", "## %", "## €", "AB-####"],
}
RECIPE = results.Recipe("python scripts/experiments/carrying.py DATOS", SETTINGS)

NUMBER = r"\d+(?:[.,:]\d+)*"
Case = tuple[str, str, list[str], list[str]]  # la oración, su traducción, sus números y nombres


def entities(file: Path, translator: birnn.Translator) -> dict[str, list[str]]:
    """Las personas y los lugares que no están en el glosario del traductor."""
    assert translator.glossary is not None
    found: dict[str, set[str]] = {"PER": set(), "LOC": set()}
    for sentence in birnn.read_bio(file):
        marked = " ".join(
            f"{tag}|{w}" for w, tag in zip(sentence.words, sentence.tags, strict=True)
        )
        for kind, names in found.items():
            for match in re.finditer(rf"B-{kind}\|\S+(?: I-{kind}\|\S+)*", marked):
                name = re.sub(r"[BI]-\w+\|", "", match[0])
                words = name.split()
                proper = words[0].istitle() and words[-1].istitle()
                if (
                    proper
                    and "".join(words).isalpha()
                    and name not in translator.glossary.names
                ):
                    names.add(name)
    return {kind: sorted(names) for kind, names in found.items()}


def new_number(old: str, rng: np.random.Generator) -> str:
    if ":" in old:
        return f"{rng.integers(24)}:{rng.integers(60):02}"
    return re.sub("#", lambda _: str(rng.integers(1, 10)), rng.choice(SETTINGS["numbers"]))


def shared(pattern: str, pair: tuple[str, str]) -> list[str]:
    """Lo que casa con el patrón en las dos lenguas."""
    source, target = (re.findall(pattern, side) for side in pair)
    return [text for text in dict.fromkeys(source) if text in target]


def in_figures(source: str, target: str) -> tuple[str, str]:
    for figure, (spanish, english) in enumerate(SETTINGS["spelled"].items(), start=2):
        new_source, here = re.subn(rf"\b{spanish}\b", str(figure), source)
        new_target, there = re.subn(rf"\b{english}\b", str(figure), target)
        if here and there:
            source, target = new_source, new_target
    return source, target


def replaced(text: str, pattern: str, new: dict[str, str]) -> str:
    return re.sub(pattern, lambda match: new.get(match[0], match[0]), text)


def cases(data: Path, part: str, translator: birnn.Translator) -> list[Case]:
    rng = np.random.default_rng(SETTINGS["seed"])
    pairs = birnn.read_pairs(data / "pairs" / f"{part}.tsv")
    pairs = list(dict(in_figures(*pairs[i]) for i in rng.permutation(len(pairs))).items())
    pools = entities(data / "ancora" / f"{part}.bio", translator)
    name = rf"\b(?:{'|'.join(SETTINGS['replaced'])})\b"
    with_numbers = [p for p in pairs if shared(NUMBER, p)][: SETTINGS["sentences"] // 2]
    with_names = [p for p in pairs if shared(name, p) and p not in with_numbers]
    found = []
    for pair in (with_numbers + with_names)[: SETTINGS["sentences"]]:
        numbers = {old: new_number(old, rng) for old in shared(NUMBER, pair)}
        names = {}
        for old in shared(name, pair):
            kind = SETTINGS["replaced"][old]
            common = kind == "PER" and rng.random() < 0.2
            names[old] = str(rng.choice(SETTINGS["words"].split() if common else pools[kind]))
        new = numbers | names
        source, target = (replaced(side, f"{NUMBER}|{name}", new) for side in pair)
        found.append((source, target, list(numbers.values()), list(names.values())))
    return found


def measure(found: list[Case], written: list[str], lowercase: bool) -> dict[str, Any]:
    """Los que llegan enteros y cuántos hay, y el BLEU. Sin `lowercase`, con sus mayúsculas."""
    flags = re.IGNORECASE if lowercase else 0
    result: dict[str, Any] = {}
    for kind, position in (("numbers", 2), ("names", 3)):
        kept = [
            bool(re.search(rf"(?<!\w){re.escape(wanted)}(?!\d)", text, flags))
            for case, text in zip(found, written, strict=True)
            for wanted in case[position]
        ]
        result[kind] = [sum(kept), len(kept)]
    bleu = BLEU(lowercase=True, force=True).corpus_score(written, [[case[1] for case in found]])
    return result | {"bleu": round(bleu.score, 2)}


def run(data: Path, part: str) -> dict[str, Any]:
    translator = birnn.Translator.load(SETTINGS["model"])
    found = cases(data, part, translator)
    sources = [case[0] for case in found]
    alone = [each.text for each in translator.translate_all(sources, carry=False)]
    carried = [each.text for each in translator.translate_all(sources)]
    return {
        "la red sola": measure(found, alone, lowercase=True),
        "con sustitutos": measure(found, carried, lowercase=False),
    }


def sample(stored: Any, data: Path) -> list[tuple[float, float]]:
    """El experimento entero, que tarda unos segundos."""
    return [(x["bleu"], stored[system]["bleu"]) for system, x in run(data, "test").items()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATOS")
    parser.add_argument("--dev", action="store_true")
    arguments = parser.parse_args()
    result = run(arguments.data, "dev" if arguments.dev else "test")
    print(result)
    if not arguments.dev:
        results.save("carrying", result, RECIPE)


if __name__ == "__main__":
    main()
