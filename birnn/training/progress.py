"""Lo que un entrenamiento lleva hecho, y el punto de control que permite retomarlo."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from birnn.formats.destinations import StrPath
from birnn.models import files
from birnn.models.base import Example, Model
from birnn.nn import Adam
from birnn.nn.core import Array, collect
from birnn.training.checkpoint import fingerprint
from birnn.training.settings import OPTIMIZERS, Settings

_SAVED = ("step", "epoch_loss", "epoch_norm")


@dataclass(repr=False)
class History:
    """Un valor por época terminada.

    Attributes:
        train_loss: la pérdida media por predicción mientras se entrenaba, con dropout. En
            un modelo de lenguaje es la de la vista `left`.
        validation_loss: la misma en validación, al acabar la época; vacía si no hay.
        gradient_norm: la mayor norma del gradiente en la época, antes del recorte.
        best_epoch: la época, desde 1, cuyos pesos se queda el modelo.
    """

    train_loss: list[float] = field(default_factory=list)
    validation_loss: list[float] = field(default_factory=list)
    gradient_norm: list[float] = field(default_factory=list)
    best_epoch: int = 0

    @property
    def epochs(self) -> int:
        return len(self.train_loss)

    @property
    def train_perplexity(self) -> list[float]:
        return np.exp(self.train_loss).tolist()

    @property
    def validation_perplexity(self) -> list[float]:
        return np.exp(self.validation_loss).tolist()

    def __repr__(self) -> str:
        return f"History({self.epochs} épocas)"


class Progress:
    """Todo el estado de un entrenamiento.

    El azar no necesita guardarse aparte: cada época y cada paso derivan su generador de la
    semilla y de su propio número.
    """

    def __init__(
        self,
        model: Model,
        settings: Settings,
        path: StrPath | None,
        examples: Sequence[Example],
        held_out: Sequence[Example],
        command: Mapping[str, Any] | None,
    ) -> None:
        self.path = path
        self.command = command
        self.saved_at = time.monotonic()
        self.parameters = parameters = model.parameters()
        self.frozen = {name: p.value for name, p in collect(model.frozen).items()}
        self.optimizer = OPTIMIZERS[settings.optimizer](parameters.values())
        if settings.samples and isinstance(self.optimizer, Adam):
            self.optimizer.beta2 = 0.99  # una columna rara no llega a recibir mil gradientes
        if path is not None:
            self.header = model.header()
            self.run = asdict(settings)  # con los datos, lo que no puede cambiar al retomar
            self.run |= {"corpus": fingerprint(examples), "validation": fingerprint(held_out)}
        self.best = {name: p.value.copy() for name, p in parameters.items()}
        self.history = History()
        self.step = 0
        self.epoch_loss = self.epoch_norm = 0.0  # lo acumulado en la época en curso

    def use_best(self) -> None:
        for name, p in self.parameters.items():
            p.value[...] = self.best[name]
            p.clear()

    def end_epoch(self, predictions: int, validation_loss: float | None) -> None:
        """Anota la época, y conserva sus pesos si es la mejor (o si no hay validación)."""
        history = self.history
        history.train_loss.append(self.epoch_loss / predictions)
        history.gradient_norm.append(self.epoch_norm)
        self.epoch_loss = self.epoch_norm = 0.0
        if validation_loss is not None:
            history.validation_loss.append(validation_loss)
        if validation_loss is None or validation_loss <= min(history.validation_loss):
            self.best = {name: p.value.copy() for name, p in self.parameters.items()}
            history.best_epoch = history.epochs
        self.save()

    def _arrays(self) -> dict[str, Array]:
        """Los mejores pesos llevan su nombre a secas: el archivo sirve también de modelo."""
        arrays = self.best | self.frozen
        for i, (name, p) in enumerate(self.parameters.items()):
            arrays[f"current/{name}"] = p.value
            if isinstance(self.optimizer, Adam):
                arrays[f"mean/{name}"] = self.optimizer.means[i]
                arrays[f"square/{name}"] = self.optimizer.squares[i]
        return arrays

    def save(self) -> None:
        if self.path is not None:
            training = {name: getattr(self, name) for name in _SAVED}
            training |= {"run": self.run, "command": self.command}
            training["history"] = asdict(self.history)
            files.write(self.path, self.header | {"training": training}, self._arrays())
        self.saved_at = time.monotonic()

    def load(self) -> None:
        """Retoma lo guardado. `Begun.check` ha visto antes que es el mismo entrenamiento."""
        assert self.path is not None
        with files.read(self.path) as (header, arrays):
            vars(self).update({name: header["training"][name] for name in _SAVED})
            self.history = History(**header["training"]["history"])
            for name, array in self._arrays().items():
                array[...] = arrays[name]
        if isinstance(self.optimizer, Adam):
            self.optimizer.steps = self.step
