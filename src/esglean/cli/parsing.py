"""How commands parse and describe themselves, where that differs from typer's way."""

from collections import Counter
from collections.abc import Callable
from typing import Any, TypeVar

import typer
from typer.core import TyperCommand, TyperGroup

from esglean.errors import UsageError

_Function = TypeVar("_Function", bound=Callable[..., Any])

# What newcomers try. The nearest spelling would be a poor guide: for "review" it is "remove".
_GUESSES = {
    "serve": ("app", "dashboard", "open", "review", "ui", "web"),
    "add": ("create", "init", "new"),
    "list": ("ls", "reports", "status"),
    "analyse": ("analyze", "extract", "read", "run"),
    "--help": ("help",),
    "--version": ("version",),
}


class Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Of an option that is given twice, typer would keep the last value and say nothing."""
        _, _, given = self.make_parser(ctx).parse_args(args=list(args))
        for option, count in Counter[Any](given).items():
            is_single = not (option.multiple or getattr(option, "is_flag", False))
            if count > 1 and is_single and not ctx.resilient_parsing:
                raise UsageError(f"{option.opts[-1]} takes one value here. Give it once.")
        return super().parse_args(ctx, args)

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [*(one.metavar for one in self._of_kind(ctx, "argument")), "[OPTIONS]"]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        """An argument is shown as its metavar has it, and without its Python type."""
        arguments = [(one.metavar, one.help) for one in self._of_kind(ctx, "argument")]
        options = [one.get_help_record(ctx) for one in self._of_kind(ctx, "option")]
        for heading, rows in (("Arguments", arguments), ("Options", options)):
            if rows:
                with formatter.section(heading):
                    formatter.write_dl(rows)

    def _of_kind(self, ctx: Any, kind: str) -> list[Any]:
        return [one for one in self.get_params(ctx) if one.param_type_name == kind]


class Group(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        meant = next((name for name, tried in _GUESSES.items() if args[0] in tried), None)
        if meant and not (ctx.parent or ctx.resilient_parsing):
            raise UsageError(f"There is no command '{args[0]}'. Use `esglean {meant}`.")
        return super().resolve_command(ctx, args)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """`esglean figures -w study` is `esglean figures list -w study`, and so for each group."""
        is_option = args and args[0].startswith("-") and args[0] not in ctx.help_option_names
        if ctx.parent and is_option and not ctx.resilient_parsing:
            args = ["list", *args]
        return super().parse_args(ctx, args)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        """Under headings, and with no line cut short."""
        sections: dict[str, list[tuple[str, str]]] = {}
        for name, command in self.commands.items():
            heading = getattr(command, "rich_help_panel", None)
            summary = command.short_help or (command.help or "").partition("\n")[0]
            row = name.ljust(max(map(len, self.commands))), summary
            sections.setdefault(heading if isinstance(heading, str) else "Commands", []).append(row)
        for heading, rows in sections.items():
            with formatter.section(heading):
                formatter.write_dl(rows)


class App(typer.Typer):
    def __init__(self, help: str, **options: Any) -> None:
        super().__init__(help=help, cls=Group, rich_markup_mode=None, **options)

    def command(self, *name: Any, **options: Any) -> Callable[[_Function], _Function]:
        return super().command(*name, cls=Command, **options)
