"""What a year's reports say of a target that was not read among theirs."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Literal

from esglean.figures.targets.likeness import Gist, gist_in, gist_of, terms_of
from esglean.figures.targets.marks import first
from esglean.figures.targets.rows import is_marked_met
from esglean.figures.targets.statements import LONGEST, read_marks
from esglean.figures.targets.vocabulary import vocabulary_for
from esglean.figures.targets.voices import voices
from esglean.report import Report, Target, Unit

Finding = Literal["met", "restated", "mentioned"]

_BEST_FIRST: tuple[Finding, ...] = ("met", "restated", "mentioned")
_READ = 40  # of the units that share most words with a target
_SOME, _ENOUGH, _MOST, _VERBATIM = 0.3, 0.5, 0.7, 0.8


class Traces:
    """The units of some reports, by their words."""

    def __init__(self, reports: Sequence[Report]) -> None:
        self._units = [(report, unit) for report in reports for unit in report.units]

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        places = defaultdict(list)
        for place, (report, unit) in enumerate(self._units):
            text = unit.text[:LONGEST]
            for term in terms_of(text, vocabulary_for(text, report.language)):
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
        for place in sorted(near, key=lambda p: (-shares[p] - sentences[p], p))[:_READ]:
            report, unit = self._units[place]
            finding = _judge(target, gist, unit, report.language, shares[place], sentences[place])
            reworded = len(whole) > 5 and sentences[place] >= _ENOUGH
            if finding == "mentioned" and (report.sha256, unit.id) in taken and not reworded:
                continue
            if finding:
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
    target: Target, gist: Gist, unit: Unit, language: str, subject: float, sentence: float
) -> Finding | None:
    """`subject` and `sentence` are the shares of the target's that `unit` has."""
    words = vocabulary_for(unit.text, language)
    if gist.contradicts(gist_in(unit.text[:LONGEST], words)):
        return None
    marks = read_marks(unit.text, words)
    amount = any("amount" in one.lists and one.value == target.amount for one in marks)
    dated = any("when" in one.lists and one.value == target.target_year for one in marks)
    aims = bool(first(marks, "aim")) or unit.kind == "target"
    if max(subject, sentence) < _ENOUGH:
        return "mentioned" if aims and amount and dated else None
    telling = len(gist.terms) > 2 and subject >= _MOST
    if subject >= _MOST and (amount or (target.amount is None and telling)):
        said = first(marks, "met") and "history" in voices(marks, "none")
        if (said and not first(marks, "unmet")) or is_marked_met(unit, language):
            return "met"
    agrees = (amount or target.amount is None) and (dated or target.target_year is None)
    if agrees and (sentence >= _VERBATIM or (amount and (dated or (aims and subject >= _MOST)))):
        return "restated"
    if sentence >= _MOST or (aims and (amount or dated or subject >= _MOST)):
        return "mentioned"
    return "mentioned" if (amount and dated) or telling else None
