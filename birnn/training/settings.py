"""Los ajustes de un entrenamiento, y la tasa de aprendizaje que dan en cada paso."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from birnn.checks import check_choice, check_integer, check_number
from birnn.nn import SGD, Adam

OPTIMIZERS: dict[str, type[SGD | Adam]] = {"adam": Adam, "sgd": SGD}
WARM_UP = 100  # con la softmax muestreada, los pasos en que la tasa sube desde cero


class Plan(NamedTuple):
    epochs: int  # cuántas habrá
    cooling: int = 0  # tras cuál se agotó la paciencia, si ocurrió


@dataclass(frozen=True)
class Settings:
    """Los ajustes de la optimización. `birnn.train` explica cada uno."""

    epochs: int
    batch_tokens: int
    learning_rate: float
    schedule: str = "linear"
    optimizer: str = "adam"
    weight_decay: float = 0.1
    clip: float | None = 1.0
    patience: int | None = None
    seed: int = 0
    samples: int | None = None

    def __post_init__(self) -> None:
        check_integer("epochs", self.epochs)
        check_integer("batch_tokens", self.batch_tokens)
        check_integer("seed", self.seed, 0)
        check_number("learning_rate", self.learning_rate)
        check_number("weight_decay", self.weight_decay, ends="[)")
        check_choice("schedule", self.schedule, ("linear", "constant"))
        check_choice("optimizer", self.optimizer, OPTIMIZERS)
        if self.clip is not None:
            check_number("clip", self.clip)
        if self.patience is not None:
            check_integer("patience", self.patience)
        if self.samples is not None:
            check_integer("samples", self.samples, 0)
            object.__setattr__(self, "samples", self.samples or None)  # 0 es no muestrear

    def plan(self, validation: Sequence[float]) -> Plan:
        """Si la paciencia se agota, quedan unas épocas para bajar la tasa hasta cero."""
        best = math.inf
        waited = 0
        for epoch, loss in enumerate(validation, 1):
            waited = 0 if loss <= best else waited + 1
            best = min(best, loss)
            if waited == self.patience:
                extra = math.ceil(epoch / 4) if self.schedule == "linear" else 0
                return Plan(min(self.epochs, epoch + extra), epoch)
        return Plan(self.epochs)

    def rate(self, step: int, per_epoch: int, plan: Plan) -> float:
        """La tasa baja en línea recta hacia cero, más deprisa desde `plan.cooling`."""
        rate = self.learning_rate
        total = self.epochs * per_epoch
        start = plan.cooling * per_epoch
        if self.samples:
            rate *= min(1, (step + 1) / min(WARM_UP, total / 10))
        if self.schedule == "constant":
            return rate
        return (
            rate
            * (1 - start / total)
            * (1 - (step - start) / (plan.epochs * per_epoch - start))
        )


def default_sizes(
    tokens: int, batch_tokens: int | None, epochs: int | None, usual: int
) -> tuple[int, int]:
    """Las épocas y el lote pedidos o, si no, `usual` épocas, y al menos unos 200 pasos."""
    if batch_tokens is None:
        batch_tokens = 512 if tokens >= 20_000 else 128
    check_integer("batch_tokens", batch_tokens)
    if epochs is None:
        epochs = max(usual, 200 // math.ceil(tokens / batch_tokens))
    return epochs, batch_tokens
