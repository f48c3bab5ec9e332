"""Entrenar cualquier modelo desde la terminal: progreso, punto de control e interrupción."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
from tqdm import tqdm

import birnn
from birnn.cli import options
from birnn.cli.console import Call, duration, note
from birnn.cli.errors import INTERRUPTED
from birnn.cli.resume import checkpoint_of, typed_options
from birnn.models import files
from birnn.models.base import BUNDLED
from birnn.training.checkpoint import Begun, saved_settings


@contextmanager
def start(
    call: Call, kind: type[birnn.Model], output: str, resume: bool, *inputs: str | None
) -> Iterator["Run"]:
    """Comprueba que se puede escribir `output`, y lo reserva mientras dura el entrenamiento."""
    path = options.writable_file(output, lambda file: files.holds(file, kind.kind), *inputs)
    with files.exclusive(path):
        yield Run(call, kind, path, resume)


class Run:
    """Mientras se entrena solo se escribe el punto de control; `output`, al terminar."""

    def __init__(self, call: Call, kind: type[birnn.Model], output: Path, resume: bool) -> None:
        self.call = call
        self.output = output
        self.checkpoint = checkpoint_of(output)
        self.previous = output.with_name(f"{output.name}.checkpoint.old")
        self.resume = resume and self.checkpoint.exists()
        self.begun = Begun.read(self.checkpoint, kind) if self.resume else None
        if resume and not self.resume:
            missing = f"No hay nada que retomar, porque no existe «{self.checkpoint}»"
            if output.exists():
                raise ValueError(f"{missing}. Para reemplazar «{output}», quita --resume.")
            note(f"{missing}: se empieza desde el principio.")

    def train(
        self,
        train: Callable[..., birnn.History],
        model: birnn.Model,
        *data: Any,
        **settings: Any,
    ) -> None:
        """Llama a `train(model, *data)` con los ajustes que no sean `None`, y lo guarda.

        Al retomar, `model` pasa a ser el que se empezó, y los ajustes son los suyos.
        """
        if self.checkpoint.exists() and not self.resume:
            self.checkpoint.replace(self.previous)
            note(
                "Sin --resume se empieza de nuevo. El entrenamiento que había a medias queda "
                f"en «{self.previous}» hasta que este termine."
            )
        settings = {name: value for name, value in settings.items() if value is not None}
        command: dict[str, Any] | None = typed_options()
        if self.begun:
            model.become(self.begun.model)
            settings = {k: v for k, v in settings.items() if k not in vars(self.begun.settings)}
            command = self.begun.command
        settings |= {"checkpoint": self.checkpoint, "resume": self.resume, "command": command}
        try:
            note(f"{'Retomando' if self.resume else 'Entrenando'}… Ctrl-C lo interrumpe.")
            report = _Reporter(model, self.checkpoint)
            history = train(
                model, *data, progress=sys.stderr.isatty(), on_epoch=report, **settings
            )
            model.save(self.output)
        except KeyboardInterrupt:
            self._interrupted()
            raise click.exceptions.Exit(INTERRUPTED) from None
        self.checkpoint.unlink(missing_ok=True)
        self.previous.unlink(missing_ok=True)
        if history.validation_loss:
            best = model.report(min(history.validation_loss), validation=True)
            epoch = f"{history.best_epoch} de {history.epochs}"
            note(f"La mejor época fue la {epoch}, con {best} en validación.")
        note(f"Modelo guardado en «{self.output}». Prueba ahora:")

    def _interrupted(self) -> None:
        args = self.call.args
        if not self.checkpoint.exists():
            note("Interrumpido antes de empezar.")
            return
        best = _saved(self.checkpoint)["history"]["best_epoch"]
        kept = f"Interrumpido. El mejor modelo hasta ahora, el de la época {best}, está en"
        if not best:
            note("Interrumpido antes de acabar la primera época: aún no hay modelo.")
        elif self.output.exists():
            note(f"{kept} «{self.checkpoint}», que sirve como --model.")
            note(f"«{self.output}» sigue como estaba.")
        else:
            birnn.save(birnn.load(self.checkpoint), self.output)
            note(f"{kept} «{self.output}».")
        if "--resume" not in args:
            end = args.index("--") if "--" in args else len(args)
            args = [*args[:end], "--resume", *args[end:]]
        note(f"Para continuar:\n  {self.call.command(*args)}")

    def suggest(self, *args: str) -> None:
        """Propone una orden que usa el modelo recién guardado."""
        name = str(self.output)
        note(
            "  " + self.call.command(*args, "--model", f"./{name}" if name in BUNDLED else name)
        )


def _saved(checkpoint: Path) -> files.Header:
    with files.read(checkpoint) as (header, _):
        return header["training"]


class _Reporter:
    """Una línea por época (unas veinte si hay muchas), que sirve también para un registro."""

    def __init__(self, model: birnn.Model, checkpoint: Path) -> None:
        self.model = model
        self.checkpoint = checkpoint
        self.started = time.monotonic()
        self.done = 0

    def __call__(self, history: birnn.History) -> None:
        if not self.done:
            self.settings = saved_settings(_saved(self.checkpoint)["run"])
        self.done += 1
        total = self.settings.plan(history.validation_loss).epochs
        left = total - history.epochs
        if left and history.epochs % max(1, total // 20):
            return
        line = f"época {history.epochs}/{total}: {self.model.report(history.train_loss[-1])} "
        line += "con la muestra" if self.settings.samples else "en entrenamiento"
        if history.validation_loss:
            line += f" y {self.model.report(history.validation_loss[-1], True)} en validación"
        if left:
            line += f"; faltan {duration((time.monotonic() - self.started) / self.done * left)}"
        tqdm.write(line, file=sys.stderr)
