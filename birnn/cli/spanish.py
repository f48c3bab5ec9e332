"""Las órdenes de click, con la ayuda y los errores de uso en español."""

import difflib
import re
from collections.abc import Iterable
from typing import Any

import click


class UsageError(click.UsageError):
    """Un error de uso cuyo mensaje ya está en español."""


class Command(click.Command):
    """Una orden. Se declara con `@click.command(cls=Command)`."""

    allow_extra_args = True  # los rechaza `parse_args`, con su propio mensaje

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.options_metavar = "[OPCIONES]"
        self.add_help_option = False
        click.help_option("-h", "--help", help="Muestra esta ayuda.")(self)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        given = list(args)
        try:
            extra = super().parse_args(ctx, args)
        except click.UsageError as error:
            raise UsageError(_explain(error, self, given), ctx) from error
        if extra and not isinstance(self, click.Group):
            hint = "Un texto o una ruta con espacios va entre comillas."
            raise UsageError(f"Sobra «{' '.join(extra)}». {hint}", ctx)
        return extra

    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_usage(
            ctx.command_path, " ".join(self.collect_usage_pieces(ctx)), "Uso: "
        )

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Opciones"):
            formatter.write_dl([_row(p) for p in self.params if isinstance(p, click.Option)])


class Group(Command, click.Group):
    """Un grupo de órdenes. Se declara con `@click.group(cls=Group)`."""

    command_class = Command

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.subcommand_metavar = "ORDEN ..."

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, ["--help"] if args in ([], ["--"]) else args)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in (names := self.list_commands(ctx)):
            raise UsageError(f"No existe la orden «{args[0]}».{_suggest(args[0], names)}", ctx)
        return super().resolve_command(ctx, args)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        commands = {name: self.get_command(ctx, name) for name in self.list_commands(ctx)}
        with formatter.section("Órdenes"):
            formatter.write_dl(
                [(n, c.get_short_help_str(80)) for n, c in commands.items() if c]
            )
        super().format_options(ctx, formatter)


def _row(option: click.Option) -> tuple[str, str]:
    names = ", ".join(option.opts)
    text = option.help or ""
    if option.is_flag:
        return names, text
    if option.required:
        text += " Es obligatoria."
    elif isinstance(option.default, str | int | float):
        text += f" Por omisión, {option.default}."
    choices = "|".join(option.type.choices) if isinstance(option.type, click.Choice) else None
    return f"{names} {option.metavar or choices or 'N'}", text


def _suggest(word: str, names: Iterable[str]) -> str:
    close = difflib.get_close_matches(word, list(names), n=1)
    return f" ¿Querías decir «{close[0]}»?" if close else ""


def _explain(error: click.UsageError, command: click.Command, args: list[str]) -> str:
    """El mensaje sale del tipo del error, no de su texto, que cambia entre versiones."""
    options = {n: p for p in command.params if isinstance(p, click.Option) for n in p.opts}
    match error:
        case UsageError():
            return error.message
        case click.NoSuchOption(option_name=name):
            if name[1] != "-" and any(re.match("-[^-].* ", arg) for arg in args):
                return "Un texto que empieza con guion va al final, después de «--»."
            return f"No existe la opción «{name}».{_suggest(name, options)}"
        case click.BadOptionUsage(option_name=name):
            return f"{name} {'no lleva' if options[name].is_flag else 'necesita un'} valor."
        case click.BadParameter(param=click.Parameter() as p):
            name = "/".join(p.opts) if isinstance(p, click.Option) else p.human_readable_name
            if isinstance(error, click.MissingParameter):
                return f"Falta {name.rstrip('.')}."
            return f"{name} debe ser {_expected(p.type)}."
    return "La orden no está bien escrita."


def _expected(kind: object) -> str:
    if isinstance(kind, click.Choice):
        return f"uno de estos valores: {', '.join(kind.choices)}"
    if not isinstance(kind, click.IntRange | click.FloatRange):
        return "un valor válido"
    limits = []
    if kind.min is not None:
        limits.append(f"mayor {'' if kind.min_open else 'o igual '}que {kind.min}")
    if kind.max is not None:
        limits.append(f"menor {'' if kind.max_open else 'o igual '}que {kind.max}")
    noun = "un entero" if isinstance(kind, click.IntRange) else "un número (con punto decimal)"
    return f"{noun} {' y '.join(limits)}"
