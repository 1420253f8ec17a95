"""Tables known by their values: numbers that stand one under another and side by side."""

from collections import Counter
from itertools import pairwise

from esglean.reading.pdf.lines import Line, levels_of
from esglean.reading.values import is_period

_TALLEST_ROW = 9.0  # in units of the font's size


def numeric_regions(lines: list[Line], largest: float) -> list[list[Line]]:
    """The values of each table, from the top down. A number above `largest` is a call-out."""
    values = {line for line in lines if line.size < largest and line.is_value}
    if len(values) < 2:
        return []
    levels = levels_of(lines)
    stacks = _stacks(levels, values)
    owner = {value: number for number, stack in enumerate(stacks) for value in stack}
    votes: Counter[tuple[int, int]] = Counter()
    for level in levels:
        places = [place for place, line in enumerate(level) if line in values]
        for first, second in pairwise(places):
            before, after = level[first], level[second]
            in_turn = 0 < after.drawn - before.drawn <= second - first + 2
            is_alike = 0.75 < before.size / after.size < 1.33
            is_near = second == first + 1 and after.left - before.right < 25 * before.size
            votes[owner[before], owner[after]] += 1 if is_alike and (in_turn or is_near) else -1
    groups = [{number} for number in range(len(stacks))]
    for (first, second), vote in votes.items():
        if vote > 0 and groups[first] is not groups[second]:
            groups[first] |= groups[second]
            for number in groups[second]:
                groups[number] = groups[first]
    regions = [
        [value for member in sorted(group) for value in stacks[member]]
        for number, group in enumerate(groups)
        if number == min(group)
    ]
    # A row of years comes last, since it may be the header of the values under it.
    regions.sort(key=lambda region: all(is_period(value.text) for value in region))
    return [region for region in regions if len(region) > 1]


def _stacks(levels: list[list[Line]], values: set[Line]) -> list[list[Line]]:
    stacks: list[list[Line]] = []
    growing: list[list[Line]] = []
    for level in levels:
        own = [line for line in level if line in values]
        years = len(own) > 1 and all(is_period(line.text) for line in own)
        for line in level:
            above = [
                stack
                for stack in growing
                if stack[-1].left < line.right + 1 and line.left < stack[-1].right + 1
            ]
            if line not in values:
                ended = [stack for stack in above if _interrupts(line, stack)]
            elif above and _goes_on(nearest := max(above, key=_foot), line, years):
                nearest.append(line)
                continue
            else:
                ended = above
                stacks.append([line])
                growing.append(stacks[-1])
            for stack in ended:
                growing.remove(stack)
    return stacks


def _foot(stack: list[Line]) -> float:
    return stack[-1].baseline


def _goes_on(stack: list[Line], value: Line, among_years: bool) -> bool:
    last = stack[-1]
    if among_years and not is_period(last.text):  # the header of another table
        return False
    is_alike = 0.7 < last.size / value.size < 1.43
    return is_alike and value.baseline - last.baseline < _TALLEST_ROW * value.size


def _interrupts(line: Line, stack: list[Line]) -> bool:
    """Prose across a column, or the header of another table, ends it. A word in a cell does not."""
    last = stack[-1]
    if line.size > 1.25 * last.size or (len(line.text) > 60 and line.left < last.left - 100):
        return True
    pitch = (last.baseline - stack[0].baseline) / max(len(stack) - 1, 1)
    return line.baseline - last.baseline > max(3.2 * last.size, 1.7 * pitch)
