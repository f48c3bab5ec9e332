"""Rehace el experimento del capítulo 12: traducir `grammar`, con atención y sin ella.

Escribe attention.json y translator.safetensors (con atención, semilla 0) en birnn/results/.
"""

from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from typing import Any

import birnn
from birnn import results
from birnn.text import grammar
from birnn.training.progress import History

BANDS = {"1-5": 5, "6-10": 10, "11-15": 15, "16-20": 20, "21+": 200}  # hasta cuántos tokens
RUNS = [
    {"attention": attention, "hidden_dim": 48, "seed": seed}
    for seed in range(3)
    for attention in (True, False)
]
RUNS += [{"attention": False, "hidden_dim": 96, "seed": 0}]  # ¿le basta con ser más grande?
SETTINGS: dict[str, Any] = {
    "runs": RUNS,
    "network": {"cell": "gru", "embedding_dim": 32, "dropout": 0.1},
    "training": {"epochs": 12, "batch_tokens": 384, "learning_rate": 0.01, "weight_decay": 0.1},
    "bands": BANDS,
}
RECIPE = results.Recipe("python scripts/experiments/attention.py", SETTINGS)
MODEL = results.FOLDER / "translator.safetensors"

Pairs = list[tuple[list[str], list[str]]]


def distinct(pairs: Pairs) -> Pairs:
    return list({tuple(source): (source, target) for source, target in pairs}.values())


def by_length(pairs: Pairs) -> dict[str, Pairs]:
    bands: dict[str, Pairs] = {name: [] for name in BANDS}
    for pair in pairs:
        bands[next(name for name, top in BANDS.items() if len(pair[0]) <= top)].append(pair)
    return bands


def first_error(translator: birnn.Translator, pairs: Pairs) -> list[str] | None:
    """La primera oración mal traducida: el original, lo correcto y lo que se escribió."""
    for source, target in pairs:
        if (written := translator.translate(source).tokens) != target:
            return [" ".join(tokens) for tokens in (source, target, written)]
    return None


def corpus() -> tuple[Pairs, Pairs, Pairs]:
    train, validation, test = ([(e.tokens, e.english) for e in s] for s in grammar.splits())
    return train, distinct(validation), distinct(test)


def fit(
    options: dict[str, Any], on_epoch: Callable[[History], object] | None = None
) -> tuple[birnn.Translator, History]:
    train, validation, _ = corpus()
    translator = birnn.Translator(train, **options, **SETTINGS["network"])
    training = SETTINGS["training"] | {"seed": options["seed"], "on_epoch": on_epoch}
    history = birnn.train_translator(translator, train, validation, **training, progress=False)
    return translator, history


def run(options: dict[str, Any]) -> dict[str, Any]:
    train, validation, test = corpus()
    translator, history = fit(options)
    if options == RUNS[0]:
        translator.save(MODEL)
    accuracy = birnn.evaluate_translator(translator, validation)
    print(f"{translator}, semilla {options['seed']}: {accuracy:.1%} en validación", flush=True)

    def hits(pairs: Pairs) -> dict[str, list[int]]:
        """Los aciertos y el total de cada tramo de longitud."""
        return {
            name: [round(birnn.evaluate_translator(translator, band) * len(band)), len(band)]
            for name, band in by_length(pairs).items()
        }

    return {
        **options,
        "parameters": sum(p.value.size for p in translator.parameters().values()),
        "validation_loss": [round(loss, 4) for loss in history.validation_loss],
        "train": hits(distinct(train)[:1000]),
        "test": hits(test),
        "validation_errors": {
            name: first_error(translator, band) for name, band in by_length(validation).items()
        },
    }


def sample(stored: Any) -> list[tuple[float, float]]:
    """La primera época del primer traductor de vector fijo."""
    losses: list[float] = []

    def stop(history: History) -> None:
        losses.extend(history.validation_loss)
        raise InterruptedError

    with suppress(InterruptedError):
        fit(RUNS[1], on_epoch=stop)
    return [(losses[0], stored["runs"][1]["validation_loss"][0])]


if __name__ == "__main__":
    with ProcessPoolExecutor(2) as pool:
        results.save("attention", {"runs": list(pool.map(run, RUNS))}, RECIPE)
