"""Lists of commands in --help: under headings, and with no line cut short."""

from typing import Any

import typer
from typer.core import TyperGroup


class Group(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = {}
        for name, command in self.commands.items():
            heading = getattr(command, "rich_help_panel", None)
            summary = command.short_help or (command.help or "").partition("\n")[0]
            row = name.ljust(max(map(len, self.commands))), summary
            sections.setdefault(heading if isinstance(heading, str) else "Commands", []).append(row)
        for heading, rows in sections.items():
            with formatter.section(heading):
                formatter.write_dl(rows)


def group(help: str, **options: Any) -> typer.Typer:
    return typer.Typer(help=help, cls=Group, rich_markup_mode=None, **options)
