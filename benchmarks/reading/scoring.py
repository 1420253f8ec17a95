"""Scoring one tool's reading of one page against its labels, by letters and digits alone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from benchmarks.matching import squeezed
from benchmarks.reading.labels import Label

Span = tuple[int, int]  # offsets into the squeezed text of the page

_MARK = r"(?:\d{1,2}|[a-z])?"  # a footnote mark, or a bullet that its font maps to a letter


@dataclass(frozen=True)
class Output:
    """A page in a tool's order. `lines` is the same text cut another way: either cut may count."""

    units: Sequence[str]
    lines: Sequence[str] = ()


@dataclass(frozen=True)
class Score:
    """Whether each label came out whole, and each pair of neighbours in a flow in order."""

    whole: list[tuple[Label, bool]]
    ordered: list[tuple[Label, Label, bool]]


def score(labels: Sequence[Label], output: Output) -> Score:
    """Order is judged on the running text, so that a wrong cut is not counted twice."""
    letters = "".join(map(squeezed, output.units))
    places = _whole_places(labels, output)
    whole = [(label, index in places) for index, label in enumerate(labels)]
    # Short labels go last, since their words often occur inside longer units too.
    for index in sorted(range(len(labels)), key=lambda index: -len(labels[index].patterns)):
        if index not in places and (place := _loose_place(labels[index], letters, places)):
            places[index] = place

    ordered = []
    for flow in dict.fromkeys(label.flow for label in labels):
        members = [index for index, label in enumerate(labels) if label.flow == flow]
        for first, second in pairwise(members):
            others = [places[i] for i in members if i in places and i not in (first, second)]
            is_right = _follows(places.get(first), places.get(second), others)
            ordered.append((labels[first], labels[second], is_right))
    return Score(whole, ordered)


def is_whole(label: Label, text: str) -> bool:
    """Whether `text` begins with the label's first words and ends with its last."""
    # A digit more at the end of a row is a stray cell. Marks there are in the label.
    mark_after = "" if label.kind == "row" else _MARK
    return bool(re.fullmatch(_MARK + ".*".join(label.patterns) + mark_after, squeezed(text)))


def _whole_places(labels: Sequence[Label], output: Output) -> dict[int, Span]:
    """Each piece of text serves one label, so repeated units pair up in order."""
    pieces = sorted([*_with_spans(output.units), *_with_spans(output.lines)])
    places: dict[int, Span] = {}
    for index, label in enumerate(labels):
        fitting = [
            span
            for span, text in pieces
            if is_whole(label, text) and not any(_overlap(span, one) for one in places.values())
        ]
        if fitting:
            # A heading may recur as furniture or a caption: take the one nearest its forerunner.
            previous_end = places.get(index - 1, (0, 0))[1]
            places[index] = min(fitting, key=lambda span: abs(span[0] - previous_end))
    return places


def _with_spans(texts: Sequence[str]) -> Iterator[tuple[Span, str]]:
    start = 0
    for letters in map(squeezed, texts):
        yield (start, start + len(letters)), letters
        start += len(letters)


def _loose_place(label: Label, letters: str, taken: dict[int, Span]) -> Span | None:
    """The shortest stretch from first words to last whose ends belong to no other label."""
    stretches = re.finditer(f"(?=({'.*?'.join(label.patterns)}))", letters)
    free = [
        (start, end)
        for start, end in (stretch.span(1) for stretch in stretches)
        if not any(start == other[0] or end == other[1] for other in taken.values())
    ]

    def doubt(span: Span) -> tuple[bool, int]:
        return any(_overlap(span, other) for other in taken.values()), span[1] - span[0]

    return min(free, key=doubt, default=None)


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def _follows(first: Span | None, second: Span | None, others: Sequence[Span]) -> bool:
    if first is None or second is None or first[1] > second[0]:
        return False
    return not any(first[0] < start < second[0] for start, _ in others)
