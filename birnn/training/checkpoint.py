"""Lo que dice un punto de control del entrenamiento que se empezó."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from typing import Any, Self

from birnn.formats.destinations import StrPath
from birnn.models import files
from birnn.models.base import Example, Model
from birnn.training.settings import Settings


def fingerprint(examples: Sequence[Example]) -> str:
    """Un resumen de los ejemplos, que cambia si cambia cualquiera de ellos."""
    digest = hashlib.sha256()
    for example in examples:
        digest.update(b"".join(array.tobytes() for array in example))
    return digest.hexdigest()


def saved_settings(run: files.Header) -> Settings:
    """Los ajustes que anota un punto de control, en `training.run`."""
    return Settings(**{field.name: run[field.name] for field in fields(Settings)})


@dataclass(frozen=True)
class Begun:
    """Un entrenamiento a medias.

    Attributes:
        path: su punto de control.
        model: su mejor modelo hasta ahora, con el vocabulario que se le dio al empezar.
        settings: sus ajustes.
        corpus: la `fingerprint` de los ejemplos de entrenamiento.
        validation: la de los ejemplos de validación.
        command: las opciones que se escribieron en la terminal, si constan.
    """

    path: StrPath
    model: Model
    settings: Settings
    corpus: str
    validation: str
    command: dict[str, Any] | None

    @classmethod
    def read(cls, path: StrPath | None, kind: type[Model]) -> Self:
        """Abre el punto de control de un modelo de esa clase."""
        if path is None:
            raise ValueError("Para retomar un entrenamiento, indica su archivo en checkpoint.")
        with files.read(path) as (header, _):
            if "training" in header:
                run = header["training"]["run"]
                settings = saved_settings(run)
                command = header["training"]["command"]
                model = kind.load(path)
                return cls(path, model, settings, run["corpus"], run["validation"], command)
        raise ValueError(f"No se puede retomar «{path}»: es un modelo, no un punto de control.")

    def check(
        self,
        model: Model,
        settings: Settings,
        examples: Sequence[Example],
        held_out: Sequence[Example],
    ) -> None:
        """Exige la misma red, los mismos ajustes y los mismos datos, y dice qué ha cambiado."""
        before = asdict(self.model.architecture) | asdict(self.settings)
        now = asdict(model.architecture) | asdict(settings)
        changes = [
            f"{name} era {before[name]} y ahora es {now[name]}"
            for name in now
            if now[name] != before[name] and name != "passages"  # ese lo decide el corpus
        ]
        if fingerprint(examples) != self.corpus:
            changes.append("el corpus de entrenamiento es otro, o se ha leído de otro modo")
        if fingerprint(held_out) != self.validation:
            changes.append("el corpus de validación es otro")
        if changes:
            raise ValueError(f"No se puede retomar «{self.path}»: {'; '.join(changes)}.")
