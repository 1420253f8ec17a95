"""One module for each page, with its routes in a `router`."""

from importlib import import_module

from fastapi import APIRouter

_PAGES = (
    "shell",
    "library",
    "exchange",
    "decisions",
    "sheets",
    "report",
    "review",
    "audit",
    "disagreements",
    "search",
    "news",
    "news_review",
    "company",
    "sector",
    "figures",
    "compare",
    "financials",
    "topics",
    "recall",
    "models",
    "drift",
)


def routers() -> list[APIRouter]:
    return [import_module(f"{__name__}.{page}").router for page in _PAGES]
