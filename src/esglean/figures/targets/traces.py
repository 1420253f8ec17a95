"""What a year's reports say of a target that was not read among theirs."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Literal

from esglean.figures.numbers import NUMBER
from esglean.figures.targets.amounts import COUNT, NET, PERCENT
from esglean.figures.targets.likeness import Gist, gist_in, gist_of, terms_of
from esglean.figures.targets.marks import first
from esglean.figures.targets.rows import has_targets, is_marked_met
from esglean.figures.targets.statements import LONGEST, read_marks
from esglean.figures.targets.vocabulary import vocabulary_for
from esglean.figures.targets.voices import voices
from esglean.report import Report, Target, Unit

Finding = Literal["met", "restated", "mentioned"]

_BEST_FIRST: tuple[Finding, ...] = ("met", "restated", "mentioned")
_NUMBER = re.compile(NUMBER)
_READ = 40  # of the units that share most words with a target
_RARE = 100  # an amount from here up seldom recurs by chance
_FEW = 4  # words
_SOME, _ENOUGH, _MOST, _VERBATIM = 0.2, 0.5, 0.7, 0.8


class Traces:
    """The units of some reports, by their words."""

    def __init__(self, reports: Sequence[Report]) -> None:
        self._units = [(report, unit) for report in reports for unit in report.units]

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        places = defaultdict(list)
        for place, (report, unit) in enumerate(self._units):
            text = unit.text[:LONGEST]
            terms = terms_of(text, vocabulary_for(text, report.language))
            for term in terms.union(_NUMBER.findall(text)):
                places[term].append(place)
        return dict(places)

    def find(
        self, target: Target, language: str, taken: Collection[tuple[str, int]]
    ) -> tuple[Finding, Report, Unit] | None:
        """The unit that says most of it. Those `taken` by other targets are no mere mention."""
        gist = gist_of(target, language)
        whole = terms_of(target.text[:LONGEST], vocabulary_for(target.text, language))
        shares, sentences = self._shares(gist.terms or whole), self._shares(whole)
        near = {place for one in (shares, sentences) for place in one if one[place] >= _SOME}
        found: dict[Finding, tuple[Report, Unit]] = {}
        printed = _NUMBER.findall(target.printed or "")[:1]
        numbered = {place for number in printed for place in self._places.get(number, ())}

        def likeliest(places: set[int]) -> list[int]:
            return sorted(places, key=lambda p: (-shares[p] - sentences[p], p))[:_READ]

        for place in dict.fromkeys(likeliest(near) + likeliest(numbered)):
            report, unit = self._units[place]
            shared = (shares[place], sentences[place] if len(whole) > _FEW else 0)
            spoken_for = (report.sha256, unit.id) in taken
            if finding := _judge(target, gist, unit, report.language, *shared, spoken_for):
                found.setdefault(finding, (report, unit))
        return next(((one, *found[one]) for one in _BEST_FIRST if one in found), None)

    def _shares(self, terms: frozenset[str]) -> dict[int, float]:
        """How much of `terms` each unit has. A rare word counts for more."""
        counts = Counter({term: len(self._places.get(term, ())) for term in sorted(terms)})
        weights = {term: math.log(2 + len(self._units) / (2 + n)) for term, n in counts.items()}
        total = sum(weights.values())
        shares: dict[int, float] = defaultdict(float)
        for term, weight in weights.items():
            for place in self._places.get(term, ()):
                shares[place] += weight / total
        return shares


def _judge(
    target: Target,
    gist: Gist,
    unit: Unit,
    language: str,
    subject: float,
    sentence: float,
    taken: bool,
) -> Finding | None:
    """`subject` and `sentence` are the shares of the target's words that `unit` has."""
    words = vocabulary_for(unit.text, language)
    its = gist_in(unit.text[:LONGEST], words)
    if gist.contradicts(its):
        return None
    marks = read_marks(unit.text, words)
    amount = any("amount" in one.lists and one.value == target.amount for one in marks)
    dated = any("when" in one.lists and one.value == target.target_year for one in marks)
    aims = bool(first(marks, "aim")) or unit.kind == "target" or has_targets(unit, language)
    common = len(gist.terms & its.terms)
    telling = common > 2 and subject >= _MOST
    if subject >= _MOST and (amount or (target.amount is None and telling)):
        said = first(marks, "met") and "history" in voices(marks, "none")
        if (said and not first(marks, "unmet")) or is_marked_met(unit, language):
            return "met"
    agrees = (amount or target.amount is None) and (dated or target.target_year is None)
    named = amount and subject >= (_ENOUGH if dated else _MOST) and (dated or aims)
    if agrees and (named or sentence >= _VERBATIM):
        return "restated"
    # A false "vanished" costs more than a passage shown in vain, so weak signs will do.
    if target.unit not in (None, PERCENT, NET) and (target.amount or 0) >= _RARE:
        alike = any(one.unit == target.unit != COUNT for one in marks if "amount" in one.lists)
        if (amount and (dated or common > 1)) or (alike and dated and sentence >= _SOME):
            return "mentioned"
    if (
        (amount and dated and subject >= _SOME)
        or sentence >= _ENOUGH
        or (common >= _FEW and subject >= _SOME)
    ):
        return "mentioned"
    if taken and not (common > 1 and (amount or dated)):
        return None
    echoes = (amount or dated) and (common > 1 or subject >= _ENOUGH)
    return "mentioned" if telling or (aims and (echoes or subject >= _MOST)) else None
