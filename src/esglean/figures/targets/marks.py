"""A text as a row of marks: known phrases, years, numbers and other words."""

from dataclasses import dataclass

from esglean.figures.targets.vocabulary import Vocabulary

WORD, SIGN = frozenset({"word"}), frozenset({"sign"})
YEAR, NUMBER = frozenset({"year"}), frozenset({"number"})
VERBS = frozenset({"reduce", "increase", "reach"})
EMPTY = VERBS | {"link", "bound", "aim", "will", "self", "extent", "to"}  # say nothing of a subject
_BLANK = EMPTY | {"sign", "comma", "stop", "colon", "open", "close", "plus", "minus", "slash"}
_BLANK |= {"by", "when", "amount", "number", "and", "cut"}
_STOP = frozenset({"stop"})
_SCOPE = frozenset({"word", "scope"})
_SCOPE_NUMBERS = frozenset("123一二三")
_SCOPE_JOINTS = frozenset({",", "and", "&", "+", "et", "/", "、", "及", "与", "和", "-", "–"})


@dataclass(slots=True, eq=False)
class Mark:
    """`text` is folded, and `start` and `end` are its place in the text as printed."""

    lists: frozenset[str]
    text: str
    start: int
    end: int
    value: float = 0
    unit: str | None = None
    topic: str | None = None


NOTHING = Mark(frozenset(), "", 0, 0)


def at(marks: list[Mark], place: int) -> Mark:
    return marks[place] if 0 <= place < len(marks) else NOTHING


def first(marks: list[Mark], *names: str) -> Mark | None:
    """The first of `marks` that is in one of the named lists."""
    for one in marks:
        if not one.lists.isdisjoint(names):
            return one
    return None


def is_content(one: Mark) -> bool:
    return bool(one.text) and _BLANK.isdisjoint(one.lists)


def mark(text: str, words: Vocabulary) -> list[Mark]:
    folded = words.fold(text)
    found = list(words.token.finditer(folded))
    tokens = [one[0] for one in found]
    marks, place, phrases = [], 0, words.phrases
    while place < len(tokens):
        token, one, length = tokens[place], found[place], 1
        start, end = one.span()
        if one.lastindex != 3:
            marks.append(Mark(YEAR if one.lastindex == 1 else NUMBER, token, start, end))
            place += 1
            continue
        for phrase, meaning in phrases.get(token, ()):
            if len(phrase) == 1 or tokens[place : place + len(phrase)] == phrase:
                length, lists = len(phrase), meaning.lists
                if "scope" in lists:
                    length, lists = _scope_end(tokens, place + length) - place, _SCOPE
                elif text[start].isupper() and marks and _runs_on(text, marks[-1], lists):
                    marks.append(Mark(_STOP, "", start, start))
                end = found[place + length - 1].end()
                value, unit, topic = meaning.value, meaning.unit, meaning.topic
                marks.append(Mark(lists, folded[start:end], start, end, value, unit, topic))
                break
        else:
            marks.append(Mark(WORD if token[0].isalpha() else SIGN, token, start, end))
        place += length
    return marks


def _runs_on(text: str, last: Mark, lists: frozenset[str]) -> bool:
    """A cell's items lose their line breaks: "Keep zero spills Train all staff"."""
    return not VERBS.isdisjoint(lists) and "word" in last.lists and text[last.start].islower()


def _scope_end(tokens: list[str], place: int) -> int:
    """The numbers of "Scopes 1, 2 and 3" are part of a name, and its "and" joins no clauses."""
    end = place
    for here in range(place, min(place + 8, len(tokens))):
        if tokens[here] in _SCOPE_NUMBERS and tokens[here + 1 : here + 2] != ["%"]:
            end = here + 1
        elif tokens[here] not in _SCOPE_JOINTS:
            break
    return end
