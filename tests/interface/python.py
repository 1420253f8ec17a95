"""The names in `esglean.__all__`, their arguments, and the members of all that they return."""

import ast
import inspect
import sys
import typing
from functools import cache

import esglean

# What only esglean itself uses. docs/python.md says so too.
OPAQUE = {"Calibration", "Model"}
FIELDS_ONLY = {"Card", "Place", "Point", "Summary"}
INTERNAL = {
    *("Classification.headings", "Classification.input_file", "Classification.place"),
    *("Entry.reading", "Exported.noun", "TopicDefinition.as_json", "Unit.numbers"),
    *("Figures.as_printed", "Figures.check_page", "Figures.leads", "Figures.pages_printing"),
    "Readiness.own_remark",
}


def promises(_):
    yield "esglean", esglean.__all__
    seen = set()
    for name in esglean.__all__:
        value = inspect.unwrap(getattr(esglean, name))
        if inspect.isfunction(value):
            yield from _function(f"esglean.{name}", value, seen)
        elif isinstance(value, dict):
            yield f"esglean.{name}", map(str, value)
            yield from _types(type(next(iter(value.values()))), seen)
        elif issubclass(value, Exception):
            yield f"esglean.{name}", [f"is({base.__name__})" for base in value.__mro__[1:-2]]
        else:
            yield from _types(value, seen)
    for made in (esglean.Workspace, esglean.TopicDefinition):
        yield f"{made.__name__}()", arguments_of(made)


def arguments_of(function):
    """A new argument without a default changes "needs", and a moved one its number."""
    listed = [one for one in inspect.signature(function).parameters.values() if one.name != "self"]
    yield f"needs({','.join(sorted(one.name for one in listed if one.default is one.empty))})"
    for place, one in enumerate(listed):
        if one.kind is not one.KEYWORD_ONLY:
            yield f"{place}:{one.name}"
        if one.default is not one.empty:
            is_plain = isinstance(one.default, str | int | float | tuple | None)
            yield f"{one.name}={one.default!r}" if is_plain else f"{one.name}=..."


def _function(name, function, seen):
    yield f"{name}()", arguments_of(function)
    yield from _types(_hints(function).get("return"), seen)


def _types(hint, seen):
    for argument in typing.get_args(hint):
        yield from _types(argument, seen)
    is_ours = isinstance(hint, type) and hint.__module__.startswith("esglean")
    if not is_ours or hint in seen or (name := hint.__name__) in OPAQUE:
        return
    seen.add(hint)
    fields = _hints(hint)
    others = [] if name in FIELDS_ONLY else [one for one in dir(hint) if not hasattr(tuple, one)]
    members = {
        one for one in (*fields, *others) if one[0] != "_" and f"{name}.{one}" not in INTERNAL
    }
    yield name, members
    for member in members:
        value = inspect.getattr_static(hint, member, None)
        if member in fields:
            yield from _types(fields[member], seen)
        elif inspect.isfunction(value):
            yield from _function(f"{name}.{member}", value, seen)
        elif isinstance(value, property):
            yield from _types(_hints(value.fget).get("return"), seen)


def _hints(thing):
    return typing.get_type_hints(thing, _names_in(thing.__module__))


@cache
def _names_in(module):
    """With those that it imports only for the type checker."""
    names = dict(vars(sys.modules[module]))
    for node in ast.parse(inspect.getsource(sys.modules[module])).body:
        if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
            exec(compile(ast.Module(node.body, []), module, "exec"), names)
    return names
