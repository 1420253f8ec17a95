"""Whether a review may stop, in plain words."""

from collections.abc import Collection
from dataclasses import fields
from typing import Any, Literal, NamedTuple

from esglean.training.own.doubt import ROUGH_BELOW
from esglean.wording import percent
from esglean.workspace.records import Tally

ENOUGH = 0.95  # of the relevant passages, for a topic with no recall target


class Advice(NamedTuple):
    stage: Literal["start", "go on", "thin", "stop"]
    text: str


def total_of(tallies: Collection[Tally]) -> Tally:
    """The ends of the ranges are added too, since a strict reviewer is strict on every topic."""
    names = [field.name for field in fields(Tally) if field.name != "target"]
    sums: dict[str, Any] = {name: sum(getattr(one, name) for one in tallies) for name in names}
    sums["rough"] = any(one.rough and one.high for one in tallies)
    if not any(one.target for one in tallies):
        return Tally(**sums)
    weights = [max(one.accepted + one.remaining, 1e-9) for one in tallies]
    wanted = sum((one.target or ENOUGH) * w for one, w in zip(tallies, weights, strict=True))
    return Tally(**sums, target=round(wanted / sum(weights), 3))


def share_found(tally: Tally) -> float:
    return tally.accepted / (tally.accepted + tally.remaining) if tally.accepted else 0.0


def advice_on(tally: Tally) -> Advice:
    share = f"{min(share_found(tally), 0.99):.0%}"
    enough = tally.target or ENOUGH
    if tally.rough and tally.high:
        guess = "A topic of your own is uncalibrated at first: these counts are guesses"
        return Advice("start", f"{guess} until it has {ROUGH_BELOW} decisions.")
    if not tally.flagged and tally.high < 1:
        return Advice("stop", "You can stop: it is unlikely that a relevant passage is left.")
    if tally.accepted >= enough * (tally.accepted + tally.high):
        return Advice(
            "stop", f"You can stop: you have very likely found {percent(enough)} or more."
        )
    if share_found(tally) >= enough:
        return Advice("stop", f"You can probably stop: you have found about {share}.")
    if not tally.flagged:
        rest = "If you need nearly all, go on in the order “Near unexpected finds”."
        return Advice("thin", f"Nothing that the model flagged is left. {rest}")
    if not tally.accepted + tally.rejected:
        return Advice("start", "So far this rests on the model alone. Your decisions sharpen it.")
    return Advice("go on", f"Go on: you have found about {share}. Stop at about {percent(enough)}.")
