"""What a target is about, in the report's own words."""

from esglean.figures.targets.marks import Mark, at
from esglean.figures.targets.vocabulary import Vocabulary

VERBS = frozenset({"reduce", "increase", "reach"})
EMPTY = VERBS | {"link", "bound", "aim", "will", "self", "sign", "extent", "minus", "colon"}
_PUNCTUATION = frozenset({"comma", "stop", "colon", "open", "close", "plus", "slash"})
_BLANK = EMPTY | _PUNCTUATION | {"by", "when", "amount", "number", "and", "cut"}
_LONGEST = 24  # marks; a Chinese character is one, so there twice as many


def subject_of(clause: list[Mark], head: int, words: Vocabulary) -> list[Mark]:
    """The marks that say what the amount at `head` measures."""
    one = clause[head]
    if words.amount_last:
        before = _before_in_chinese(clause, head)
        after = _run(clause, head + 1, 2 * _LONGEST, commas=False)
        if one.lists & {"neutral", "zero"}:
            near = before and all(
                "when" not in m.lists for m in clause[clause.index(before[-1]) : head]
            )
            return clause[clause.index(before[0]) : head + 1] if near else [one]
        return (
            before
            if _weight(before) > 1 and _weight(before) >= min(_weight(after), 4)
            else after or before
        )
    after = _run(clause, head + 1, _LONGEST)
    if one.lists & {"neutral", "zero"} and not (
        "zero" in one.lists and "to" in _lead(clause, head).lists
    ):
        follows = after and not any(
            m.lists & {"when", "comma"} for m in clause[head : clause.index(after[0])]
        )
        return clause[head : clause.index(after[-1]) + 1] if follows else [one]
    governed = _governed(clause, head)
    if (
        governed
        and _lead(clause, head).lists & {"extent", "to"}
        and not (after and _introduced(clause, head))
    ):
        return governed
    return after or governed or _before(clause, head)


def subject_without_amount(clause: list[Mark], words: Vocabulary) -> list[Mark]:
    """What follows the last cue of an aim before the first verb: "we aim to publish a report"."""
    cues = [place for place, one in enumerate(clause) if one.lists & {"aim", "will"}]
    longest = _LONGEST * (1 + words.amount_last)
    for start in (*(cue + 1 for cue in cues[:3]), 0):
        while at(clause, start).lists & {"when", "comma", "self", "colon"}:
            start += 1
        found = _run(clause, start, longest)
        if _weight(found) >= 2 and not any("aim" in one.lists for one in found):
            return found
    return []


def is_content(one: Mark) -> bool:
    return _BLANK.isdisjoint(one.lists)


def _weight(marks: list[Mark]) -> int:
    return sum(map(is_content, marks))


def _lead(clause: list[Mark], head: int) -> Mark:
    """The word before an amount, past "at least"."""
    return at(clause, head - 1 - ("bound" in at(clause, head - 1).lists))


def _introduced(clause: list[Mark], head: int) -> bool:
    """As in "a target of 3% women", where the subject follows. Not "a waste reduction of 3%"."""
    return any("aim" in one.lists for one in clause[max(head - 3, 0) : head])


def _run(clause: list[Mark], start: int, longest: int, commas: bool = True) -> list[Mark]:
    """From the first word that says something to the end of its phrase."""
    found: list[Mark] = []
    for place in range(start, min(start + longest, len(clause))):
        one = clause[place]
        if not found:
            if one.lists & {"stop", "comma", "close"} or ("cut" in one.lists and place > start):
                break
            if "open" in one.lists:
                closed = [i for i in range(place, len(clause)) if "close" in clause[i].lists]
                return _run(clause, closed[0] + 1, longest - 4, commas) if closed else []
            if "cut" in one.lists:
                break
            if is_content(one):
                found.append(one)
        elif one.lists & {"when", "stop", "cut", "colon"} or one.text == "." or ("comma" in one.lists and not (commas and _in_list(clause, place))):
            break
        else:
            found.append(one)
    return _trimmed(found)


def _in_list(clause: list[Mark], comma: int) -> bool:
    """As in "reusable, recyclable or compostable"."""
    following = clause[comma + 1 : comma + 4]
    return (
        bool(following)
        and is_content(following[0])
        and any(one.text in ("and", "or", "et", "ou", ",") for one in following[1:])
    )


def _governed(clause: list[Mark], head: int) -> list[Mark]:
    """What stands between the last verb of change and the amount."""
    verbs = [place for place in range(head) if clause[place].lists & {"reduce", "increase"}]
    return _run(clause[:head], verbs[-1] + 1, _LONGEST) if verbs else []


def _before(clause: list[Mark], head: int) -> list[Mark]:
    """The last phrase before the amount."""
    start = head
    while start > 0 and not is_content(clause[start - 1]):
        start -= 1
    edges = {"stop", "colon", "when", "aim", "comma", "cut", "amount"}
    while start > max(head - _LONGEST, 0) and clause[start - 1].lists.isdisjoint(edges):
        start -= 1
    return _run(clause[:head], start, _LONGEST)


def _before_in_chinese(clause: list[Mark], head: int) -> list[Mark]:
    end = head
    while end > 0 and not is_content(clause[end - 1]) and clause[end - 1].text != ",":
        end -= 1
    start = end
    while start > max(end - 2 * _LONGEST, 0):
        one = clause[start - 1]
        if one.text == "," or one.lists & {"stop", "colon", "when", "amount", "will"}:
            break
        start -= 1
    while start < end and not is_content(clause[start]):
        start += 1
    if not (
        found := _trimmed(
            clause[start : end + 1 if end < head and "close" in clause[end].lists else end]
        )
    ):
        # 減碳 is verb and subject at once.
        return [one for one in clause[end:head] if "object" in one.lists][-1:]
    return found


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
