"""--resume: lo que la orden calla se toma del punto de control, y lo que dice se comprueba."""

from collections.abc import Callable
from dataclasses import asdict
from functools import wraps
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from birnn.models.base import Model
from birnn.models.language_model import LanguageModel
from birnn.training.checkpoint import Begun

# No se comparan por su nombre, sino por los ejemplos que salen de ellas.
_ABOUT_THE_DATA = (
    "validation",
    "format",
    "encoding",
    "column",
    "label_column",
    "file_column",
    "source_column",
    "target_column",
)


def checkpoint_of(output: Path) -> Path:
    return output.with_name(f"{output.name}.checkpoint")


def typed_options() -> dict[str, Any]:
    """Las opciones escritas en la orden que deciden qué modelo sale."""
    context = click.get_current_context()
    return {
        option.name: context.params[option.name]
        for option in context.command.params
        if isinstance(option, click.Option)
        and option.name not in (None, "output", "resume")
        and context.get_parameter_source(option.name) == ParameterSource.COMMANDLINE
    }


def resumable(kind: type[Model]) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Con --resume, la orden recibe las opciones con que se empezó, como si se repitieran."""

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(command)
        def with_saved_options(**params: Any) -> Any:
            output = Path(params["output"]).expanduser()
            if params["resume"] and output.name and checkpoint_of(output).is_file():
                begun = Begun.read(checkpoint_of(output), kind)
                _refuse_changes(begun)
                params |= _restore(begun.command or {})
            return command(**params)

        return with_saved_options

    return decorate


def _known_choices(begun: Begun) -> dict[str, Any]:
    """El valor que tuvo cada opción, hasta donde consta."""
    known = asdict(begun.model.architecture) | asdict(begun.settings)
    if isinstance(begun.model, LanguageModel):
        tokenizer = begun.model.vocabulary.tokenizer
        known |= {"tokenizer": tokenizer.kind, "letters": tokenizer.letters}
        known["samples"] = begun.settings.samples or 0
    return known | (begun.command or {})


def _refuse_changes(begun: Begun) -> None:
    options = {option.name: option for option in click.get_current_context().command.params}
    known = _known_choices(begun)
    for name, value in typed_options().items():
        flag = options[name].opts[-1]
        if name in _ABOUT_THE_DATA or known.get(name) == value:
            continue
        if name not in known and begun.command is None:
            continue  # no se guardó la orden: vale el modelo que se empezó
        if name not in known or known[name] is False:
            change = f"se empezó sin {flag}"
        else:
            change = f"{flag} era {known[name]} y ahora es {value}"
        raise ValueError(
            f"No se puede retomar «{begun.path}»: {change}. Quita esa opción para continuar, "
            "o quita --resume para empezar de nuevo."
        )


def _restore(saved: dict[str, Any]) -> dict[str, Any]:
    """Las opciones guardadas que faltan en la orden. Desde ahora cuentan como escritas."""
    context = click.get_current_context()
    typed = typed_options()
    missing = {name: value for name, value in saved.items() if name not in typed}
    for name, value in missing.items():
        context.params[name] = value
        context.set_parameter_source(name, ParameterSource.COMMANDLINE)
    return missing
