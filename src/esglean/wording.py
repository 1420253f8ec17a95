"""Phrases that messages and pages share."""

import difflib
from collections.abc import Iterable, Mapping

_MOST_SUGGESTIONS = 4


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or f'{noun}s'}"


def percent(share: float) -> str:
    """With a decimal only if it has one."""
    return f"{round(100 * share, 1):g}%"


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    """A sentence after a space, or nothing. A mapping gives what to show for each key.

    Those that hold what was typed come before those that only look like it: for "water",
    water_withdrawal and not waste_total.
    """
    keys = list(known)
    near = [key for key in keys if typed and typed in key] or difflib.get_close_matches(
        typed, keys, 1
    )
    shown = dict.fromkeys(known[key] if isinstance(known, Mapping) else key for key in near)
    return f" Did you mean {' or '.join(map(repr, [*shown][:_MOST_SUGGESTIONS]))}?" if shown else ""
