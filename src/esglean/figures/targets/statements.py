"""The targets that one sentence, bullet or cell states."""

from dataclasses import dataclass

from esglean.figures.targets.amounts import COUNT, NET, RATIO, read_amounts
from esglean.figures.targets.clauses import Clause, clauses, deadline_of, direction_of
from esglean.figures.targets.evidence import Setting, is_aim
from esglean.figures.targets.marks import VERBS, Mark, first, mark
from esglean.figures.targets.subjects import subject_of, subject_without_amount
from esglean.figures.targets.vocabulary import Vocabulary
from esglean.figures.targets.voices import Voice, voices
from esglean.figures.targets.years import read_years

LONGEST = 1500  # characters read of one text, which bounds the work on it


@dataclass(slots=True, kw_only=True)
class Stated:
    """The fields of a `Target` that come from its words."""

    subject: str | None
    topic: str | None
    direction: str | None
    amount: float | None = None
    unit: str | None = None
    printed: str | None = None
    base_year: int | None
    target_year: int | None


def read_marks(text: str, words: Vocabulary) -> list[Mark]:
    return read_amounts(read_years(mark(text[:LONGEST], words)), words)


def read_statement(text: str, words: Vocabulary, setting: Setting) -> list[Stated]:
    marks = read_marks(text, words)
    if marks and marks[0].lists & {"stop", "minus", "sign"}:
        del marks[0]  # a bullet
    if not first(marks, "amount", "deadline_year"):
        return []
    spoken = voices(marks, "aim" if setting.listed else "foreign" if setting.supposed else "none")
    found: list[Stated] = []
    parts = clauses(marks, words)
    for place, clause in enumerate(parts):
        deadline = deadline_of(clause, words, setting.year)
        if is_aim(clause, spoken[clause.head], deadline, setting, words):
            stated = _with_amount(text, clause, words, setting, found[-1] if found else None)
            stated.target_year = int(deadline.value) if deadline else setting.target_year
            if not stated.subject and place:  # "women hold 31% of posts, and our goal is 40%"
                stated.subject = _printed(text, subject_of(parts[place - 1], words))
            if stated.subject or deadline:
                found.append(stated)
    return found or _without_amount(text, marks, spoken, words, setting)


def way_of(marks: list[Mark]) -> str | None:
    """Reduce or increase, if one of the marks says so."""
    one = first(marks, "reduce", "increase")
    return None if one is None else "reduce" if "reduce" in one.lists else "increase"


def year_of(marks: list[Mark], role: str) -> int | None:
    one = first(marks, role)
    return int(one.value) if one else None


def topic_of(marks: list[Mark]) -> str | None:
    return next((one.topic for one in marks if one.topic), None)


def _unit_of(amount: Mark, subject: list[Mark]) -> str | None:
    """A bare number counts nothing if it is the level of a rate, a ratio or an intensity."""
    named = first(subject, "ratio")
    is_level = named and (named.start < amount.start or not amount.value or amount.value % 1)
    return RATIO if amount.unit == COUNT and is_level else amount.unit


def _with_amount(
    text: str, clause: Clause, words: Vocabulary, setting: Setting, previous: Stated | None
) -> Stated:
    one, own = clause.amount, clause.marks[clause.start : clause.end]
    subject, direction = subject_of(clause, words), direction_of(clause, words)
    stated = Stated(
        subject=_printed(text, subject) or setting.subject,
        topic="ghg" if one.unit == NET else topic_of(subject),
        direction=direction or setting.direction or "reach",
        amount=one.value,
        unit=_unit_of(one, subject),
        printed=text[one.start : one.end],
        base_year=year_of(own, "base_year"),
        target_year=None,
    )
    alike = (one.unit, RATIO if one.unit == COUNT else one.unit)
    if previous and previous.unit in alike:  # "by 30% by 2030, and 50% by 2040"
        if not subject:
            stated.subject, stated.topic = previous.subject, previous.topic
            stated.unit = previous.unit
        continues = not subject or (
            "extent" in clause.lead.lists and not first(clause.before, *VERBS)
        )
        if continues and not direction:
            stated.direction = previous.direction
    if not stated.base_year and stated.direction != "reach":
        stated.base_year = year_of(clause.statement, "base_year")
    if not stated.base_year and "neutral" not in one.lists:
        stated.base_year = setting.base_year
    return stated


def _without_amount(
    text: str, marks: list[Mark], spoken: list[Voice], words: Vocabulary, setting: Setting
) -> list[Stated]:
    """An aim with no amount is a target if it has a deadline."""
    deadline = first(marks, "deadline_year")
    if not deadline or deadline.value < (setting.year or 0):
        return []
    place = marks.index(deadline)
    voice = spoken[min(place + 6, len(marks) - 1)] if spoken[place] == "none" else spoken[place]
    called = setting.kind == "target"
    if not (
        voice == "aim"
        or (voice == "will" and not setting.kind)
        or (called and voice in ("will", "none"))
    ):
        return []
    if not (
        subject := subject_without_amount(marks, words, cued=not called and not setting.listed)
    ):
        return []
    start = marks.index(subject[0])
    way = way_of(marks[max(start - 3, 0) : start])
    stated = Stated(
        subject=_printed(text, subject),
        topic=topic_of(subject),
        direction=way or "reach",
        base_year=year_of(marks, "base_year") if way else None,
        target_year=int(deadline.value),
    )
    return [stated]


def _printed(text: str, marks: list[Mark]) -> str | None:
    return text[marks[0].start : marks[-1].end] if marks else None
