"""One module for each page, with its routes in a `router`."""

from importlib import import_module
from importlib.util import find_spec

from fastapi import APIRouter

_PAGES = (
    "shell",
    "library",
    "exchange",
    "decisions",
    "sheets",
    "report",
    "review",
    "disagreements",
    "search",
    "models",
    "drift",
)


def routers() -> list[APIRouter]:
    names = [f"{__name__}.{page}" for page in _PAGES]
    return [import_module(name).router for name in names if find_spec(name)]
