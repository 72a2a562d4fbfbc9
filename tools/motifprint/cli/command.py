"""What all commands share: options made from settings, --paper, --threads and --version."""

import inspect
from collections.abc import Callable, Collection
from dataclasses import Field, fields
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from motifprint import __version__
from motifprint.cli.process import process
from motifprint.settings.base import Settings, flag


def show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"motifprint {__version__}")
        raise typer.Exit


Version = Annotated[
    bool, typer.Option("--version", callback=show_version, is_eager=True, help="Print the version.")
]
Threads = Annotated[
    int | None, typer.Option(min=1, max=1024, show_default="all cores", help="Threads to use.")
]
Paper = Annotated[bool, typer.Option("--paper", help="Run as published. Options that you give still hold.")]


class Command(TyperCommand):
    """An option that may be repeated also takes several values at once, as in `--reads *.bam`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        repeatable = {name for parameter in self.params if parameter.multiple for name in parameter.opts}
        spread, option = list[str](), ""
        for argument in args:
            if argument.startswith("-"):
                option = argument
            elif option in repeatable and spread[-1] != option:
                spread.append(option)
            spread.append(argument)
        return super().parse_args(ctx, spread)


def new_app(**options: Any) -> typer.Typer:
    # Plain help, since rich alone would take longer to load than --help may take.
    return typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
        **options,
    )


def command(function: Callable[..., None], only: Collection[str] | None = None) -> typer.Typer:
    """Make a program of `function`.

    A parameter whose type is a Settings class becomes one option for each of its fields, or for those
    named in `only`. Fields of one name share an option.
    """
    own = dict(inspect.signature(function).parameters)
    groups = {name: own.pop(name).annotation for name in list(own) if is_settings(own[name].annotation)}
    tuning = {f.name: f for group in groups.values() for f in fields(group) if only is None or f.name in only}

    def run(threads: int | None, version: bool, paper: bool = False, **values: Any) -> None:
        given = {name: values[name] for name in tuning if values[name] is not None}
        with process(threads):
            settings = {name: choose(group, given, paper) for name, group in groups.items()}
            function(**{name: values[name] for name in own}, **settings)

    published = any(group.paper() != group() for group in groups.values())
    parameters = [
        *(parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in own.values()),
        *(keyword(name, option_type(field), None) for name, field in tuning.items()),
        *([keyword("paper", Paper, False)] if published else []),
        keyword("threads", Threads, None),
        keyword("version", Version, False),
    ]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    run.__wrapped__ = function  # type: ignore[attr-defined]
    app = new_app()
    name = function.__name__.replace("_", "-")
    needs_options = any(parameter.default is parameter.empty for parameter in own.values())
    app.command(name, cls=Command, help=function.__doc__, no_args_is_help=needs_options)(run)
    return app


def is_settings(annotation: Any) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, Settings)


def keyword(name: str, annotation: Any, default: Any) -> inspect.Parameter:
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, annotation=annotation, default=default)


def option_type(field: Field[Any]) -> Any:
    """An option that is None unless given, so that --paper can tell a choice from a default."""
    paper = field.metadata["paper"]
    default = f"{field.default}" if paper is None else f"{field.default}; with --paper {paper}"
    kind: Any = field.type
    name = f"{flag(field.name)}/{flag('no_' + field.name)}" if kind is bool else flag(field.name)
    return Annotated[kind | None, typer.Option(name, help=field.metadata["help"], show_default=default)]


def choose(group: type[Settings], given: dict[str, Any], paper: bool) -> Settings:
    changes = {field.name: given[field.name] for field in fields(group) if field.name in given}
    return group.paper(**changes) if paper else group(**changes)
