"""A sentence as clauses of one amount each, with the years that belong to them."""

from dataclasses import dataclass
from itertools import pairwise

from esglean.figures.targets.amounts import PERCENT
from esglean.figures.targets.marks import VERBS, Mark, at, first, is_content
from esglean.figures.targets.vocabulary import Vocabulary

_PARTING = frozenset({"and", "comma", "stop", "colon", "when"})
FAR = 2030  # with no year to go by, one from here on is taken to lie ahead


@dataclass(frozen=True, slots=True)
class Clause:
    """Of the sentence's `marks`, those from `start` to `end`, with the amount at `head`."""

    marks: list[Mark]
    start: int
    head: int
    end: int

    @property
    def amount(self) -> Mark:
        return self.marks[self.head]

    @property
    def before(self) -> list[Mark]:
        return self.marks[self.start : self.head]

    @property
    def after(self) -> list[Mark]:
        return self.marks[self.head + 1 : self.end]

    @property
    def lead(self) -> Mark:
        """The word before the amount, past "at least"."""
        return at(self.marks, self.head - 1 - ("bound" in at(self.marks, self.head - 1).lists))

    @property
    def statement(self) -> list[Mark]:
        """The clause with its neighbours, up to a semicolon either way."""
        stops = [place for place, one in enumerate(self.marks) if "stop" in one.lists]
        start = max((stop for stop in stops if stop < self.head), default=0)
        return self.marks[start : min((s for s in stops if s > self.head), default=None)]


def clauses(marks: list[Mark], words: Vocabulary) -> list[Clause]:
    heads = _heads(marks, words)
    edges = [0, *(_edge(marks, a, b, words) for a, b in pairwise(heads)), len(marks)]
    return [Clause(marks, edges[i], head, edges[i + 1]) for i, head in enumerate(heads)]


def deadline_of(clause: Clause, words: Vocabulary, year: int | None) -> Mark | None:
    """The clause's own, else the one that opens the sentence, else the next that is stated."""
    marks, before, after = clause.marks, clause.before, clause.after
    own = before[::-1] + after if words.amount_last else after + before[::-1]
    opening = marks[: clause.start][::-1] if words.amount_last else marks[: min(clause.start, 2)]
    later = [one for one in clause.statement if one.start > clause.amount.start]
    # "Our 2030 target", but not "Strategy 2030"
    named = [one for lead, one in pairwise(before) if lead.lists & {"link", "self"}]
    for name, where in (
        ("deadline_year", own),
        ("loose_year", own),
        ("deadline_year", opening),
        ("deadline_year", later),
        ("named_year", before[-1:] + after[:2] + named),
    ):
        for one in where:
            if name in one.lists and (name == "deadline_year" or _is_ahead(marks, one, year)):
                return None if _is_anothers(clause, one) else one
    return None


def _is_anothers(clause: Clause, deadline: Mark) -> bool:
    """As in "we have 400 vans, and aim to electrify them by 2030"."""
    between = [one for one in clause.after if one.start < deadline.start]
    joint = first(between, "comma", "and")
    cue = first(between[between.index(joint) :], "aim", "will") if joint else None
    return cue is not None and not first(clause.before, "reduce", "increase")


def direction_of(clause: Clause, words: Vocabulary) -> str | None:
    """Reduce and increase mean by the amount. "Increase to 40%" is a level to reach."""
    one, lead = clause.amount, clause.lead
    if one.lists & {"neutral", "zero"}:
        return "reach"
    telling = [one, lead]
    if words.amount_last:
        telling += clause.before[::-1] if "to" not in lead.lists else []
    else:
        if "extent" in lead.lists and not first(clause.before[-2:], "aim"):
            telling += clause.before[::-1]
        near = clause.after[: 4 if one.unit == PERCENT else 1]
        telling += [other for other in near if "noun" in other.lists]
    for other in telling:
        if way := next((name for name in ("reduce", "increase") if name in other.lists), None):
            return way
        if "reach" in other.lists and words.amount_last:
            break
    return "reach" if lead.lists & {"to", "reach"} else None


def _is_ahead(marks: list[Mark], one: Mark, year: int | None) -> bool:
    """Tells "in 2030" from "in 2021 we set a target"."""
    if year:
        return one.value > year
    return one.value >= FAR or not any(
        other.start > one.start and other.lists & {"past", "aim"} for other in marks
    )


def _heads(marks: list[Mark], words: Vocabulary) -> list[int]:
    """The places of the amounts that could be aimed at. One in brackets only explains another."""
    heads: list[int] = []
    bracketed: list[int] = []
    depth, parted = 0, True
    for place, one in enumerate(marks):
        lists = one.lists
        if "amount" not in lists:
            depth = max(depth + ("open" in lists) - ("close" in lists), 0)
            parted = parted or not lists.isdisjoint(_PARTING)
            parted = parted or (words.amount_last and "reduce" in lists)
        elif _could_be_aim(marks, place, words):
            if depth:
                bracketed.append(place)
            elif parted:
                heads.append(place)
                parted = False
            elif _replaces(marks, heads[-1], place):
                heads[-1] = place
    return heads or [place for place in bracketed[:1] if "bare" not in marks[place].lists]


def _replaces(marks: list[Mark], earlier: int, later: int) -> bool:
    """Of two amounts in one clause the first is the aim, with these exceptions."""
    one, other = marks[earlier], marks[later]
    in_a_row = all(mark.lists & {"amount", "bound"} for mark in marks[earlier:later])
    return (
        ("bare" in one.lists and other.unit == PERCENT)  # "12 sites 100% solar"
        or (one.value == 100 and "neutral" in other.lists)
        or (in_a_row and "deadline_year" in at(marks, later + 1).lists)  # "61% 75% 100% by 2030"
    )


def _could_be_aim(marks: list[Mark], place: int, words: Vocabulary) -> bool:
    one, after = marks[place], at(marks, place + 1)
    bound = "bound" in at(marks, place - 1).lists
    before, earlier = at(marks, place - 1 - bound), at(marks, place - 2 - bound)
    if "spelt" in one.lists:
        named = words.amount_last or is_content(after) or "to" in before.lists
        return "zero" not in one.lists or named
    if "aside" in before.lists or ("aside" in earlier.lists and "link" in before.lists):
        return False
    if "base" in after.lists or ("in" in before.lists and "when" in earlier.lists):
        return False  # "by 2030 for 38% of assets"
    if "from" in before.lists and ("extent" not in before.lists or _leads_to(marks, place)):
        return False  # where it starts from
    if "bare" not in one.lists:
        return True
    if first(marks[max(place - 8, 0) : place], "likening"):
        return False  # "equivalent to the emissions of 400 cars"
    if words.amount_last or (before.text and before.end == one.start and not bound):
        return False  # a footnote's mark
    if is_content(after) and after.start > one.end:
        led = bound or before.lists & (VERBS | {"to", "extent", "colon"})
        return bool(led) or one.value >= 100 or (place == 0 and one.value > 9)
    return (
        bound
        or "deadline_year" in after.lists
        or ("extent" in before.lists and "aim" in earlier.lists)
    )


def _leads_to(marks: list[Mark], place: int) -> bool:
    following = [one for one in marks[place + 1 : place + 4] if "when" not in one.lists]
    return "to" in at(following, 0).lists and "amount" in at(following, 1).lists


def _edge(marks: list[Mark], earlier: int, later: int, words: Vocabulary) -> int:
    """Where the clause of the later amount begins."""
    between = range(earlier + 1, later)
    if stops := [place for place in between if "stop" in marks[place].lists]:
        return stops[0]
    joints = [place for place in between if marks[place].lists & {"and", "comma"}]
    if words.amount_last:
        return joints[0] if joints else earlier + 1
    for place in joints:
        if first(marks[place + 1 : min(place + 4, later)], *VERBS, "aim", "will"):
            return place
    years = [place for place in between if "deadline_year" in marks[place].lists]
    if past := [place for place in joints if years and place > years[0]]:
        return next((place for place in past if "and" in marks[place].lists), past[-1])
    if years:
        return years[0] + 1
    return joints[-1] if joints else later
