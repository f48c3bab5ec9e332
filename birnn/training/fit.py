"""Lo que tienen en común las recetas: de los datos y los ajustes, al bucle."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from birnn.checks import check_memory
from birnn.formats.destinations import StrPath
from birnn.models.base import Example, Model
from birnn.training.checkpoint import Begun
from birnn.training.loop import optimize
from birnn.training.progress import History
from birnn.training.sampling import sampling
from birnn.training.settings import Settings

NONE_TURNS_OFF = ("clip", "patience")  # en los demás ajustes, `None` pide el de costumbre


def fit(
    model: Model,
    data: Iterable[Any],
    validation: Iterable[Any] | None,
    usual: Settings,
    *,
    progress: bool = True,
    checkpoint: StrPath | None = None,
    resume: bool = False,
    on_epoch: Callable[[History], object] | None = None,
    command: Mapping[str, Any] | None = None,
    **given: Any,
) -> History:
    """Entrena con los ajustes de la receta, `usual`, salvo los que cambie `given`.

    Al retomar, lo de costumbre es lo que guarda el punto de control, y de él sale también
    el vocabulario. `command` se anota allí. Lo demás lo explica `birnn.train`.
    """
    begun = Begun.read(checkpoint, type(model)) if resume else None
    settings = _chosen(begun.settings if begun else usual, given)
    reader = begun.model if begun else model
    examples = reader.examples(data)
    if validation is not None and not isinstance(validation, str):
        validation = list(validation)
    held_out = reader.held_out(validation) if validation else []
    if begun:
        begun.check(model, settings, examples, held_out)
        model.become(begun.model)
    check_memory("Este entrenamiento", memory_needed(model, examples, settings))
    with sampling(model, examples, settings.samples):
        return optimize(
            model,
            examples,
            held_out,
            settings,
            progress=progress,
            checkpoint=checkpoint,
            resume=resume,
            on_epoch=on_epoch,
            command=command,
        )


def _chosen(usual: Settings, given: Mapping[str, Any]) -> Settings:
    if unknown := sorted(given.keys() - vars(usual).keys()):
        raise TypeError(f"Un entrenamiento no tiene el ajuste «{unknown[0]}».")
    changes = {k: v for k, v in given.items() if v is not None or k in NONE_TURNS_OFF}
    return replace(usual, **changes)


def memory_needed(model: Model, examples: Sequence[Example], settings: Settings) -> int:
    """Una estimación, por lo alto, de los bytes que añade el entrenamiento."""
    lengths = [model.length(example) for example in examples]
    slots = min(sum(lengths), max(settings.batch_tokens, *lengths))  # las del mayor lote
    numbers = slots * model.activations(settings.samples)
    # Gradientes, medias de Adam, mejores pesos y las copias del punto de control.
    numbers += 14 * model.size
    return numbers * model.itemsize
