"""The targets that one sentence, bullet or cell states."""

from dataclasses import dataclass
from itertools import pairwise

from esglean.figures.targets.amounts import NET, PERCENT, read_amounts
from esglean.figures.targets.marks import Mark, at, mark
from esglean.figures.targets.subjects import VERBS, is_content, subject_of, subject_without_amount
from esglean.figures.targets.vocabulary import Vocabulary
from esglean.figures.targets.voices import Voice, voices
from esglean.figures.targets.years import read_years

LONGEST = 1500  # characters read of one text, which bounds the work on it


@dataclass(frozen=True, slots=True, kw_only=True)
class Setting:
    """What is known from outside the text. It is `listed` under a heading or header of targets."""

    listed: bool = False
    kind: str | None = None
    year: int | None = None  # that of the report
    target_year: int | None = None
    base_year: int | None = None
    direction: str | None = None
    subject: str | None = None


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
    if not any("amount" in one.lists or "deadline_year" in one.lists for one in marks):
        return []
    spoken = voices(marks, "aim" if setting.listed else "none")
    heads = _heads(marks, words)
    edges = [0, *(_edge(marks, a, b, words) for a, b in pairwise(heads)), len(marks)]
    found: list[Stated] = []
    for head, (start, end) in zip(heads, pairwise(edges), strict=False):
        one, clause = marks[head], marks[start:end]
        deadline = _deadline(marks, head, start, end, words, setting.year)
        if not _is_aim(marks, head, spoken[head], deadline, setting, words):
            continue
        if deadline not in clause and _is_dated_past(clause, head - start, setting):
            continue
        subject = subject_of(clause, head - start, words)
        direction = _direction(clause, head - start, words)
        stated = Stated(
            subject=_printed(text, subject) or setting.subject,
            topic="ghg" if one.unit == NET else _topic(subject),
            direction=direction or setting.direction or "reach",
            amount=one.value,
            unit=one.unit,
            printed=text[one.start : one.end],
            base_year=_base(clause),
            target_year=int(deadline.value) if deadline else setting.target_year,
        )
        if (
            found
            and found[-1].unit == one.unit
            and not any(m.lists & VERBS for m in clause[: head - start])
        ):
            # "by 30% by 2030 and 50% by 2040"
            stated.direction = direction or found[-1].direction
            if not subject:
                stated.subject, stated.topic = found[-1].subject, found[-1].topic
        if stated.direction != "reach" and not stated.base_year:
            stated.base_year = _base(_between_stops(marks, head)) or setting.base_year
        found.append(stated)
    return found or _without_amount(text, marks, spoken, words, setting)


def _heads(marks: list[Mark], words: Vocabulary) -> list[int]:
    """The places of the amounts that could be aimed at: one for each clause."""
    heads: list[int] = []
    bracketed: list[int] = []
    depth, parted = 0, True
    for place, one in enumerate(marks):
        lists = one.lists
        if "amount" not in lists:
            depth = max(depth + ("open" in lists) - ("close" in lists), 0)
            parted = parted or not lists.isdisjoint(("and", "comma", "stop", "colon", "when"))
            parted = parted or (words.amount_last and "reduce" in lists)
        elif _is_promised(marks, place, words):
            if depth:
                bracketed.append(place)
            elif parted:
                heads.append(place)
                parted = False
            elif _replaces(marks, heads[-1], place):
                heads[-1] = place
    return heads or [place for place in bracketed[:1] if "bare" not in marks[place].lists]


def _replaces(marks: list[Mark], first: int, second: int) -> bool:
    """Of two amounts in one clause the first is the aim, with these exceptions."""
    one, other = marks[first], marks[second]
    return (
        ("bare" in one.lists and other.unit == PERCENT)  # "12 sites 100% solar"
        or (one.value == 100 and "neutral" in other.lists)
        or (second == first + 1 and "deadline_year" in at(marks, second + 1).lists)  # a row as text
    )


def _is_promised(marks: list[Mark], place: int, words: Vocabulary) -> bool:
    one, after = marks[place], at(marks, place + 1)
    bound = "bound" in at(marks, place - 1).lists
    before = at(marks, place - 1 - bound)
    if "spelt" in one.lists:
        return (
            "zero" not in one.lists
            or words.amount_last
            or is_content(after)
            or "to" in before.lists
        )
    if "aside" in before.lists or before.text == "per" or "base" in after.lists:
        return False
    if "from" in before.lists and ("extent" not in before.lists or _leads_to(marks, place)):
        return False  # where it starts from
    if "bare" not in one.lists:
        return True
    if before.end == one.start and before.text and not bound:
        return False  # a footnote's mark
    led = bound or before.lists & (VERBS | {"to", "extent", "colon"})
    counts = is_content(after) and after.start > one.end
    if words.amount_last:
        return False
    if counts:
        return bool(led) or one.value >= 100 or (place == 0 and one.value > 9)
    return bound or ("extent" in before.lists and "aim" in at(marks, place - 2).lists)


def _leads_to(marks: list[Mark], place: int) -> bool:
    following = [one for one in marks[place + 1 : place + 4] if "when" not in one.lists]
    return "to" in at(following, 0).lists and "amount" in at(following, 1).lists


def _edge(marks: list[Mark], first: int, second: int, words: Vocabulary) -> int:
    """Where the clause of the second amount begins."""
    between = range(first + 1, second)
    if stops := [place for place in between if "stop" in marks[place].lists]:
        return stops[0]
    joints = [place for place in between if marks[place].lists & {"and", "comma"}]
    if words.amount_last:
        return joints[0] if joints else first + 1
    for place in joints:
        if any(
            one.lists & (VERBS | {"aim", "will"})
            for one in marks[place + 1 : min(place + 4, second)]
        ):
            return place
    years = [place for place in between if "deadline_year" in marks[place].lists]
    later = [place for place in joints if years and place > years[0]]
    if later:
        return next((place for place in later if "and" in marks[place].lists), later[-1])
    if years and not joints:
        return years[0] + 1
    return joints[-1] if joints else second


def _deadline(
    marks: list[Mark], head: int, start: int, end: int, words: Vocabulary, year: int | None
) -> Mark | None:
    """The clause's own, else the one that opens the sentence, else the next that is stated."""
    after, before = marks[head:end], marks[start:head][::-1]
    own = before + after if words.amount_last else after + before
    stop = next((p for p in range(end, len(marks)) if "stop" in marks[p].lists), len(marks))
    opening = marks[:start][::-1] if words.amount_last else marks[: min(start, 2)]
    for name, where in (
        ("deadline_year", own),
        ("loose_year", own),
        ("deadline_year", opening),
        ("deadline_year", marks[end:stop]),
        ("named_year", marks[max(head - 1, 0) : head + 3]),
        (
            "named_year",
            [one for lead, one in pairwise(marks[start:head]) if lead.lists & {"link", "self"}],
        ),
    ):
        for one in where:
            if name in one.lists and (name == "deadline_year" or _is_ahead(marks, one, year)):
                return one
    return None


def _is_ahead(marks: list[Mark], one: Mark, year: int | None) -> bool:
    """Tells "in 2030" from "in 2021 we set a target"."""
    if year:
        return one.value > year
    return not any(m.lists & {"past", "aim"} and m.start > one.start for m in marks) or (
        one.value >= 2030 and "base_year" not in one.lists
    )


def _is_dated_past(clause: list[Mark], head: int, setting: Setting) -> bool:
    """As in "81% (2022)" or "81% in 2022", in a report on 2023."""
    after = at(clause, head + 1 + ("open" in at(clause, head + 1).lists))
    return "loose_year" in after.lists and after.value <= (setting.year or 0) and not setting.listed


def _is_aim(
    marks: list[Mark],
    head: int,
    voice: Voice,
    deadline: Mark | None,
    setting: Setting,
    words: Vocabulary,
) -> bool:
    if voice in ("foreign", "history"):
        return False
    one, called = marks[head], setting.kind == "target" or setting.listed
    firm = deadline is not None and "deadline_year" in deadline.lists
    ahead = deadline is not None and (not setting.year or deadline.value > setting.year)
    if deadline and setting.year and deadline.value < setting.year - 1:
        return False
    near = marks[max(head - 4, 0) : head]
    if one.lists & {"neutral", "zero"} and not setting.listed:
        # As an adjective it names things: "our net-zero transition plan".
        verb = any(m.lists & {"reach", "aim"} for m in near)
        dated = deadline in marks[max(head - (20 if words.amount_last else 2), 0) : head + 8]
        if not (dated or (verb and (firm or "zero" in one.lists))):
            return False
    if voice == "past":
        return (
            firm
            and ahead
            and deadline is not None
            and 0 < deadline.start - one.end < 60
            and bool(setting.year)
        )
    own = any("self" in m.lists for m in marks[:head])
    if voice == "aim":
        if deadline or setting.listed:
            return called or own or setting.kind is None or (firm and setting.kind != "statement")
        return (
            called
            or (own and any("aim" in m.lists for m in marks[max(head - 8, 0) : head]))
            or (setting.kind is None and any("aim" in m.lists for m in near))
        )
    if not deadline:
        return called and (
            voice == "will"
            or bool(marks[0].lists & VERBS)
            or head == 0
            or any(m.lists & (VERBS | {"bound"}) for m in near)
        )
    if called:
        return True
    opens = head == 0 or bool(marks[0].lists & VERBS) or "deadline_year" in marks[0].lists
    return firm and ahead and (opens or (voice == "will" and own))


def _direction(clause: list[Mark], head: int, words: Vocabulary) -> str | None:
    """Reduce and increase mean by the amount. "Increase to 40%" is a level to reach."""
    one = clause[head]
    if one.lists & {"neutral", "zero"}:
        return "reach"
    lead = head - 1 - ("bound" in at(clause, head - 1).lists)
    before = at(clause, lead).lists
    candidates = [one, at(clause, lead)]
    if "to" in before and not any(
        m.lists & {"aim", "will"} for m in clause[max(lead - 1, 0) : lead]
    ):
        candidates = [one]
    elif "extent" in before or words.amount_last:
        candidates += clause[:head][::-1]
    if not words.amount_last:
        candidates += [m for m in clause[head + 1 : head + 5] if "noun" in m.lists]
    for other in candidates:
        for name in ("reduce", "increase"):
            if name in other.lists:
                return name
        if ("reach" in other.lists and words.amount_last) or (
            "aim" in other.lists and other.end + 8 > one.start
        ):
            break
    return "reach" if before & {"to", "reach"} else None


def _without_amount(
    text: str, marks: list[Mark], spoken: list[Voice], words: Vocabulary, setting: Setting
) -> list[Stated]:
    """An aim with no amount is a target if it has a deadline."""
    if setting.kind not in ("target", None) and not setting.listed:
        return []
    for place, one in enumerate(marks):
        if "deadline_year" not in one.lists or one.value < (setting.year or 0):
            continue
        voice = spoken[min(place + 6, len(marks) - 1)] if spoken[place] == "none" else spoken[place]
        if voice in ("aim", "will") or (voice == "none" and setting.kind == "target"):
            subject = subject_without_amount(marks, words)
            if not subject:
                break
            verbs = marks[max(marks.index(subject[0]) - 3, 0) : marks.index(subject[0])]
            ways = [name for m in verbs for name in ("reduce", "increase") if name in m.lists]
            return [
                Stated(
                    subject=_printed(text, subject),
                    topic=_topic(subject),
                    direction=ways[0] if ways else "reach",
                    base_year=_base(marks) if ways else None,
                    target_year=int(one.value),
                )
            ]
    return []


def _between_stops(marks: list[Mark], place: int) -> list[Mark]:
    stops = [here for here, one in enumerate(marks) if "stop" in one.lists]
    start = max((stop for stop in stops if stop < place), default=0)
    return marks[start : min((stop for stop in stops if stop > place), default=len(marks))]


def _base(marks: list[Mark]) -> int | None:
    return next((int(one.value) for one in marks if "base_year" in one.lists), None)


def _topic(marks: list[Mark]) -> str | None:
    return next((one.topic for one in marks if one.topic), None)


def _printed(text: str, marks: list[Mark]) -> str | None:
    return text[marks[0].start : marks[-1].end] if marks else None
