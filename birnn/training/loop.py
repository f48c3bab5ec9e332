"""El bucle: épocas, lotes, pasos, validación y parada temprana."""

import math
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from tqdm import tqdm

from birnn.formats.destinations import StrPath
from birnn.models.base import Example, Model
from birnn.models.files import exclusive
from birnn.nn import clip_gradients
from birnn.text.batches import group_by_length
from birnn.training.gradients import in_two_threads
from birnn.training.progress import History, Progress
from birnn.training.settings import Settings

SECONDS_BETWEEN_CHECKPOINTS = 60
_BAR = "{desc} {percentage:3.0f}% |{bar}| faltan {remaining}{postfix}"


def optimize(
    model: Model,
    examples: Sequence[Example],
    held_out: Sequence[Example],
    settings: Settings,
    *,
    progress: bool = True,
    checkpoint: StrPath | None = None,
    resume: bool = False,
    on_epoch: Callable[[History], object] | None = None,
    command: Mapping[str, Any] | None = None,
) -> History:
    """Entrena el modelo. Acabe como acabe, lo deja con los pesos de su mejor época."""
    lengths = [model.length(example) for example in examples]
    per_epoch = len(group_by_length(lengths, settings.batch_tokens))
    sparse = any(p.used is not None for p in model.parameters().values())
    with exclusive(checkpoint), in_two_threads(model, sparse) as accumulate:
        state = Progress(model, settings, checkpoint, examples, held_out, command)
        if resume:
            state.load()
        state.save()  # si no se puede escribir, se sabe de inmediato
        history = state.history
        total = settings.epochs * per_epoch
        bar = tqdm(
            total=total, initial=state.step, disable=not progress, bar_format=_BAR, smoothing=0
        )
        try:
            while history.epochs < (plan := settings.plan(history.validation_loss)).epochs:
                bar.total = plan.epochs * per_epoch
                bar.set_description_str(f"época {history.epochs + 1}/{plan.epochs}", False)
                if plan.cooling and state.step == plan.cooling * per_epoch:
                    state.use_best()
                shuffle = np.random.default_rng([settings.seed, 0, history.epochs])
                groups = group_by_length(lengths, settings.batch_tokens, shuffle)
                for group in groups[state.step - history.epochs * per_epoch :]:
                    rng = np.random.default_rng([settings.seed, 1, state.step])
                    loss = accumulate([examples[i] for i in group], rng)
                    rate = settings.rate(state.step, per_epoch, plan)
                    _update(state, settings, loss, sum(lengths[i] for i in group), rate)
                    bar.update()
                    if time.monotonic() - state.saved_at > SECONDS_BETWEEN_CHECKPOINTS:
                        state.save()
                targets = sum(map(model.targets, examples))
                state.end_epoch(targets, _validate(state, model, held_out))
                if held_out:
                    report = model.report(history.validation_loss[-1], validation=True)
                    bar.set_postfix_str(f"{report} en validación")
                if on_epoch:
                    on_epoch(history)
        finally:
            bar.close()
            state.use_best()
    return history


@np.errstate(all="ignore")
def _update(state: Progress, settings: Settings, loss: float, size: int, rate: float) -> None:
    """Un paso con el gradiente medio de las `size` predicciones del lote."""
    parameters = state.parameters.values()
    for p in parameters:
        p.grad[p.active] /= size
    norm = clip_gradients(parameters, settings.clip or math.inf)
    _require_finite(loss + norm, state)
    for p in parameters:
        if settings.weight_decay and p.value.ndim == 2:  # los sesgos no decaen
            p.value[p.active] *= 1 - rate * settings.weight_decay
    state.optimizer.step(rate)
    state.step += 1
    state.epoch_loss += loss
    state.epoch_norm = max(state.epoch_norm, norm)


@np.errstate(all="ignore")
def _validate(state: Progress, model: Model, held_out: Sequence[Example]) -> float | None:
    loss = model.validation_loss(held_out) if held_out else None
    _require_finite(sum(p.value.sum() for p in state.parameters.values()) + (loss or 0), state)
    return loss


def _require_finite(value: float, state: Progress) -> None:
    if not math.isfinite(value):
        raise FloatingPointError(
            f"La pérdida o su gradiente dejaron de ser finitos en el paso {state.step + 1}. "
            "Baja la tasa de aprendizaje (learning_rate) o recorta el gradiente (clip)."
        )
