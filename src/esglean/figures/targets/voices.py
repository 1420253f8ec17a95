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
    speech = _Speech(marks, opening)
    for place, one in enumerate(marks):
        if "over" in one.lists and "will" not in at(marks, place - 1).lists:
            found[speech.start :] = ["history"] * (place - speech.start)  # "… was achieved"
            speech.voice, speech.start = "past", place
        elif not _CUES.isdisjoint(one.lists):
            speech.follow(place)
        if "will" in one.lists and "infinitive" not in one.lists:
            speech.look_ahead()
        found.append(speech.voice)
    return found


class _Speech:
    """Who speaks and of what, while a sentence is read. Its statement began at `start`."""

    def __init__(self, marks: list[Mark], opening: Voice) -> None:
        self.voice: Voice = opening
        self.start = 0
        self._marks, self._opening = marks, opening
        self._has_outsider = self._is_citing = False

    def follow(self, place: int) -> None:
        """A phrase may be in several lists, and the first of them here decides."""
        marks, lists = self._marks, self._marks[place].lists
        if "self" in lists:
            self._hear_company(place)
        elif "citing" in lists:
            self._is_citing = True
        elif "outsider" in lists or ("place" in lists and _speaks(marks, place)):
            self._hear_outsider(place)
        elif "comma" in lists or "stop" in lists:
            self._pause(place)
        elif "aim" in lists and self._has_outsider:
            self.voice = "foreign"
        elif "aim" in lists:
            self.voice = "history" if _is_over(marks, place) else "aim"
        elif "may" in lists and "when" not in at(marks, place + 1).lists:  # but not "May 2030"
            self.voice = "foreign"
        elif self.voice != "foreign" and _tells_of_past(marks, place):
            self.voice = "past"

    def look_ahead(self) -> None:
        if self.voice in ("none", "past"):
            self.voice = "will"

    def _hear_company(self, place: int) -> None:
        self._has_outsider = False
        if self.voice == "foreign" and "comma" in at(self._marks, place - 1).lists:
            self.voice = self._opening

    def _hear_outsider(self, place: int) -> None:
        """Once the company has begun to state an aim, an outsider is only its object."""
        self._has_outsider = True
        begun = first(self._marks[max(place - 40, 0) : place], "aim", "amount", *VERBS)
        if self.voice not in ("aim", "will") or not (begun or self._is_citing):
            self.voice = "foreign"

    def _pause(self, place: int) -> None:
        """A comma ends a citation, and a stop the statement too."""
        if self._is_citing and self._has_outsider:
            self._has_outsider = False
            self._leave("foreign")
        self._is_citing = False
        if "stop" in self._marks[place].lists:
            self.start = place
            self._leave("past", "history")

    def _leave(self, *ended: Voice) -> None:
        if self.voice in ended:
            self.voice = self._opening


def _tells_of_past(marks: list[Mark], place: int) -> bool:
    """Not after "will" or "be", and "progress" only as the first word."""
    lists, before = marks[place].lists, at(marks, place - 1).lists
    is_past = "past" in lists and not ("opener" in lists and place)
    return is_past and before.isdisjoint(("will", "reach"))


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
