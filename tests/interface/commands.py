"""Every command, with its arguments and flags."""

import typer

from esglean.cli.app import app


def promises(_):
    yield from _command("esglean", typer.main.get_command(app))


def _command(name, command):
    """A flag ends in = if it takes a value, with its default, and in ... if it takes several."""
    arguments = [one for one in command.params if one.param_type_name == "argument"]
    options = [one for one in command.params if one not in arguments]
    needed = sum(one.required for one in arguments), *(o.opts[-1] for o in options if o.required)
    words = [f"needs({','.join(map(str, needed))})"]
    for place, one in enumerate(arguments):
        words += [f"{place}:{one.name}", *[f"{place}..."] * (one.nargs != 1)]
    for one in options:
        default = "" if one.default is None or one.required else one.default
        for flag in (*one.opts, *one.secondary_opts):
            words += [flag if one.is_flag else f"{flag}={default}", *[f"{flag}..."] * one.multiple]
    yield name, words
    for word, inner in getattr(command, "commands", {}).items():
        yield from _command(f"{name} {word}", inner)
