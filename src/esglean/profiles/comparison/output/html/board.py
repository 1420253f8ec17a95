"""The frame of the dashboard and its numbers, which the scripts in static/ draw."""

import json

from markupsafe import Markup

from esglean.export.page.templates import templates_of
from esglean.profiles.comparison.output.html.payload import payload
from esglean.profiles.comparison.records import Comparison
from esglean.wording import counted

TEMPLATES = templates_of("esglean.profiles.comparison.output.html")


def board(comparison: Comparison, actions: str = "", filters: str = "") -> Markup:
    """`actions` and `filters` are the markup that the page around it adds to its two bars."""
    template = TEMPLATES.get_template("board.html")
    data = payload(comparison)
    return Markup(
        template.render(comparison=comparison, data=data, actions=actions, filters=filters)
    )


def embedded(value: object) -> Markup:
    """JSON for a script element. Without a "<", no user's text can end that element."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    return Markup(text.replace("<", "\\u003c"))


def plain(number: float) -> str:
    """With separators, and without an exponent or trailing zeros."""
    return f"{number:,.6f}".rstrip("0").removesuffix(".")


TEMPLATES.filters.update(embedded=embedded, counted=counted, plain=plain)
