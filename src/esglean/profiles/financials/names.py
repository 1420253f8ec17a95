"""Which company each name of a table stands for. A doubtful name is not matched."""

import difflib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from esglean.workspace.news.matching import Directory
from esglean.workspace.news.names import bare_key, bare_tokens
from esglean.workspace.news.records import Company
from esglean.workspace.news.tokens import keys_of
from esglean.workspace.words import letters_of

_SAME_FORMS = {"corporation": "corp", "incorporated": "inc", "limited": "ltd", "company": "co"} | {
    "berhad": "bhd",
    **dict.fromkeys(("the", "group", "groupe", "holding", "holdings"), ""),
}
_MOST_SUGGESTIONS, _MOST_COMPARED, _LEAST_ALIKE = 3, 8, 0.75


def match_names(
    years: Mapping[str, set[int]], companies: Sequence[Company]
) -> dict[str, tuple[str, str]]:
    """For each name of `years` that fits one company: that company, and by what it fits."""
    spellings = [(company.name, *company.aliases) for company in companies]
    directory = Directory(
        frozenset((at, name, 1) for at, names in enumerate(spellings) for name in names)
    )
    claims: dict[int, dict[str, str]] = {}
    for name in years:
        if (at := directory.company(name)) is not None and (way := _way(name, spellings[at])):
            claims.setdefault(at, {})[name] = way
    return {
        name: (companies[at].name, way)
        for at, ways in claims.items()
        for name, way in ways.items()
        if way != "legal form" or not any(_are_two(name, other, years) for other in ways)
    }


def _way(name: str, spellings: Sequence[str]) -> str | None:
    keys = [letters_of(one) for one in spellings]
    if letters_of(name) in keys:
        return "name" if letters_of(name) == keys[0] else "alias"
    alike = [one for one in spellings if bare_key(one) == bare_key(name)]
    return "legal form" if any(not _differ_in_form(name, one) for one in alike) else None


def _are_two(name: str, other: str, years: Mapping[str, set[int]]) -> bool:
    """Two spellings with a row for the same year, or with rival forms, may be two companies."""
    if letters_of(name) == letters_of(other):
        return False
    return bool(years[name] & years[other]) or _differ_in_form(name, other)


def _differ_in_form(name: str, other: str) -> bool:
    """Alder AG is not Alder & Co, though either may be Alder."""
    first, second = _form(name), _form(other)
    return first not in second and second not in first


def _form(name: str) -> str:
    keys = keys_of(name)
    after = keys[len(bare_tokens(name)) + (keys[:1] == ["the"]) :]
    return "".join(_SAME_FORMS.get(key, key) for key in after)


class Suggester:
    """Names that look like a given one. Shared runs of letters pick the few worth comparing."""

    def __init__(self, names: Iterable[str]) -> None:
        self._holding: dict[str, list[str]] = {}
        for name in names:
            for run in _runs(name):
                self._holding.setdefault(run, []).append(name)

    def near(self, name: str) -> tuple[str, ...]:
        shared = Counter(one for run in _runs(name) for one in self._holding.get(run, ()))
        scored = [(_likeness(name, one), one) for one, _ in shared.most_common(_MOST_COMPARED)]
        best = sorted((-score, one) for score, one in scored if score >= _LEAST_ALIKE)
        return tuple(one for _, one in best[:_MOST_SUGGESTIONS])


def _runs(name: str) -> list[str]:
    key = f" {bare_key(name)} "
    runs = {key[at : at + 3] for at in range(len(key) - 2)}
    return sorted({*runs, f" {_initials(name)} "})


def _initials(name: str) -> str:
    tokens = bare_tokens(name)
    return "".join(token.key[0] for token in tokens) if tokens[1:] else bare_key(name)


def _likeness(name: str, other: str) -> float:
    short, long = sorted((name, other), key=lambda one: len(bare_key(one)))
    first, second = bare_key(short), bare_key(long)
    words = {token.key for token in bare_tokens(long)}
    is_start = len(first) > 3 and second.startswith(first)
    is_part = is_start or words >= {token.key for token in bare_tokens(short)}
    ratio = difflib.SequenceMatcher(None, first, second).ratio()
    return max(ratio, _LEAST_ALIKE * (is_part or first == _initials(long)))
