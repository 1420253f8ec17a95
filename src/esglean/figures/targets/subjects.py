"""What a target is about, in the report's own words."""

from esglean.figures.targets.clauses import Clause
from esglean.figures.targets.marks import Mark, at, first, is_content
from esglean.figures.targets.vocabulary import Vocabulary

_LONGEST = 24  # marks; a Chinese character is one, so there twice as many
_EDGES = frozenset({"stop", "colon", "when", "aim", "comma", "cut", "amount"})
_CHINESE_EDGES = frozenset({"stop", "colon", "when", "amount", "will"})


def subject_of(clause: Clause, words: Vocabulary) -> list[Mark]:
    """The marks that say what the clause's amount measures. "Net zero" is part of its subject."""
    if words.amount_last:
        return _in_chinese(clause)
    one, after = clause.amount, _phrase(clause.after)
    if "neutral" in one.lists or ("zero" in one.lists and "to" not in clause.lead.lists):
        rest = clause.after[: clause.after.index(after[-1]) + 1] if after else []
        return [one] if first(rest, "when") else [one, *rest]
    verbs = [p for p, other in enumerate(clause.before) if other.lists & {"reduce", "increase"}]
    governed = _phrase(clause.before[verbs[-1] + 1 :]) if verbs else []
    # In "a target of 3% women" the subject follows; in "cut waste by 3%" it does not.
    introduced = after and first(clause.before[-3:], "aim")
    if governed and clause.lead.lists & {"extent", "to"} and not introduced:
        return governed
    # "A recycling rate of 70% across the group", "an intensity of 20 kg/t"
    named = "extent" in clause.lead.lists and is_content(at(clause.before, len(clause.before) - 2))
    following = at(clause.after, 0).lists
    ends = "per" in following or (named and "link" in following and "extent" not in following)
    if after and "/" not in (one.unit or "") and not ends:
        return after
    return governed or _last_phrase(clause.before) or after


def subject_without_amount(marks: list[Mark], words: Vocabulary, cued: bool) -> list[Mark]:
    """What follows the cue of an aim: "we aim to publish a report". Unless `cued`, or the start."""
    cues = [place for place, one in enumerate(marks) if one.lists & {"aim", "will"}]
    starts = [cue + 1 for cue in cues[:3] if not cued or "when" not in at(marks, cue + 1).lists]
    for start in starts if cued else [*starts, 0]:
        while at(marks, start).lists & {"when", "comma", "self", "colon"}:
            start += 1
        found = _phrase(marks[start:], _LONGEST * (1 + words.amount_last))
        if _weight(found) >= 2 + 2 * words.amount_last and not first(found, "aim"):
            return found
    return []


def _weight(marks: list[Mark]) -> int:
    return sum(map(is_content, marks))


def _length(marks: list[Mark]) -> int:
    return sum(len(one.text) for one in marks if is_content(one))


def _phrase(marks: list[Mark], longest: int = _LONGEST) -> list[Mark]:
    """From the first word that says something to the end of its phrase."""
    found: list[Mark] = []
    skipping = False
    for place, one in enumerate(marks[:longest]):
        if found:
            ends = one.text == "." and len(found[-1].text) > 1  # but not "U.S."
            if ends or one.lists & {"when", "stop", "cut", "colon"}:
                break
            if "comma" in one.lists and not _in_list(marks[place : place + 4]):
                break
            found.append(one)
        elif skipping or "open" in one.lists:
            skipping = "close" not in one.lists
        elif one.lists & {"comma", "close", "cut"} or ("stop" in one.lists and place):
            break
        elif is_content(one):
            found.append(one)
    return _trimmed(found)


def _in_list(marks: list[Mark]) -> bool:
    """Of the comma that opens `marks`, as in "reusable, recyclable or compostable"."""
    return marks[0].text == "、" or (
        is_content(at(marks, 1)) and bool(first(marks[2:], "listing", "comma"))
    )


def _last_phrase(marks: list[Mark]) -> list[Mark]:
    start = len(marks)
    while start > 0 and not is_content(marks[start - 1]):
        start -= 1
    while start > max(len(marks) - _LONGEST, 0) and marks[start - 1].lists.isdisjoint(_EDGES):
        start -= 1
    return _phrase(marks[start:])


def _in_chinese(clause: Clause) -> list[Mark]:
    marks, one = clause.before, clause.amount
    end = len(marks)
    while end and not is_content(marks[end - 1]) and marks[end - 1].text not in (",", ")"):
        end -= 1
    start = end
    while start > max(end - 2 * _LONGEST, 0) and not _parts_chinese(marks[start - 1]):
        start -= 1
    while start < end and not is_content(marks[start]):
        start += 1
    before = _trimmed(marks[start:end])
    if one.lists & {"neutral", "zero"}:
        return [*marks[start:], one] if before and not first(marks[end:], "when") else [one]
    after = _phrase(clause.after, 2 * _LONGEST)
    if _length(before) >= min(max(_length(after), 1), 4):
        return before
    # A verb such as 減碳 holds its own object.
    return after or before or [other for other in marks if "object" in other.lists][-1:]


def _parts_chinese(one: Mark) -> bool:
    return one.text == "," or not _CHINESE_EDGES.isdisjoint(one.lists)


def _trimmed(marks: list[Mark]) -> list[Mark]:
    """Without small words at its end, or a bracket that is left open."""
    opened = None
    for place, one in enumerate(marks):
        if "open" in one.lists:
            opened = place
        elif "close" in one.lists:
            if opened is None:
                return _trimmed(marks[:place])
            opened = None
    end = len(marks) if opened is None else opened
    while end and not is_content(marks[end - 1]) and "close" not in marks[end - 1].lists:
        if "label" in at(marks, end - 2).lists:
            break
        end -= 1
    return marks[:end]
