"""Whose words each part of a sentence is, and whether they speak of an aim or of the past."""

from typing import Literal

from esglean.figures.targets.marks import VERBS, Mark, at, first

# `history` is a target that is over, and `foreign` another's target or a forecast.
Voice = Literal["none", "aim", "will", "past", "history", "foreign"]

_CUES = frozenset(
    {"aim", "will", "past", "may", "over", "self", "outsider", "place", "citing", "comma", "stop"}
)
_REACH = 5  # marks between "achieved" and "target"


def voices(marks: list[Mark], opening: Voice) -> list[Voice]:
    """One for each mark. A cue holds until the next, and the past ends at a semicolon."""
    found: list[Voice] = []
    voice, outsider, citing, statement = opening, False, False, 0
    for place, one in enumerate(marks):
        lists = one.lists
        if _CUES.isdisjoint(lists):
            found.append(voice)
            continue
        before = at(marks, place - 1).lists
        if "over" in lists and "will" not in before:
            found[statement:] = ["history"] * (place - statement)
            voice, statement = "past", place
        elif "self" in lists:
            outsider = False
            if voice == "foreign" and "comma" in before:
                voice = opening
        elif "citing" in lists:
            citing = True
        elif "outsider" in lists or ("place" in lists and _speaks(marks, place)):
            outsider = True
            # Once the company has begun to state an aim, an outsider is only its object.
            begun = first(marks[max(place - 40, 0) : place], "aim", "amount", *VERBS)
            if voice not in ("aim", "will") or not (begun or citing):
                voice = "foreign"
        elif "comma" in lists or "stop" in lists:
            if citing and outsider:
                outsider, voice = False, opening if voice == "foreign" else voice
            citing = False
            if "stop" in lists:
                statement, voice = place, opening if voice in ("past", "history") else voice
        elif "aim" in lists:
            voice = "foreign" if outsider else "history" if _is_over(marks, place) else "aim"
        elif "may" in lists and "when" not in at(marks, place + 1).lists:
            voice = "foreign"
        elif (
            "past" in lists
            and not ("opener" in lists and place)
            and voice != "foreign"
            and before.isdisjoint(("will", "reach"))
        ):
            voice = "past"
        if "will" in lists and voice in ("none", "past") and "infinitive" not in lists:
            voice = "will"
        found.append(voice)
    return found


def _speaks(marks: list[Mark], place: int) -> bool:
    """As in "Japan's goal", and not "our UK target" or "sites in the UK have"."""
    lead = at(marks, place - 1)
    if "date" in lead.lists and "self" not in lead.lists:
        lead = at(marks, place - 2)
    after = at(marks, place + 1).lists
    return bool(after & {"has", "aim"}) and lead.lists.isdisjoint(("in", "self"))


def _is_over(marks: list[Mark], place: int) -> bool:
    """As in "we exceeded our 2020 target", but not "we met suppliers and aim"."""
    for back in range(place - 1, max(place - _REACH, 0) - 1, -1):
        lists = marks[back].lists
        if lists & {"met", "unmet", "former"}:
            return "will" not in at(marks, back - 1).lists
        if lists & {"comma", "stop", "and", "amount", "to"}:
            break
    return False
