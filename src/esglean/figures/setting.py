"""What holds for a whole report: its year, its way of writing numbers, and its company's name."""

import re
from collections import Counter
from typing import NamedTuple

from esglean.figures.clues import clues_of
from esglean.figures.columns import Layout
from esglean.figures.lexicon import Lexicon, Role, fold, term_of
from esglean.figures.measures import Measure, measure_in, says_only_measure
from esglean.figures.naming import Tokens, roles_in
from esglean.figures.numbers import convention_of
from esglean.figures.tokens import tokens_of
from esglean.figures.years import report_year, years_named
from esglean.report import Report
from esglean.taxonomy.metrics import Metric, Words

_NAME = re.compile(r" ([A-Z][\w&]{1,20})")
_ACRONYMS = ("tcfd", "sdg", "rse", "csr", "cdp", "esrs", "iso", "ceo", "scope", "co2", "item")
_SAMPLE = 100_000  # characters, which are enough to tell
_OFTEN = 4  # times on a page
_COVER = 12  # units
_LONGEST_UNIT = 50  # characters


class Text(NamedTuple):
    text: str
    tokens: Tokens
    roles: set[Role]


class Setting:
    def __init__(self, report: Report, lexicon: Lexicon, year: int | None) -> None:
        texts = [unit.text for unit in report.units]
        step = 1 + sum(map(len, texts)) // _SAMPLE
        sample = texts[::step]
        self.report, self.lexicon, self.clues = report, lexicon, clues_of(lexicon)
        self.layout = Layout(report)
        self.folded = list(map(fold, texts))
        self.year = report_year(self.folded[::step], year)
        self.convention = convention_of(sample, report.language)
        self._company = _company(" ".join(sample), " ".join(texts[:_COVER]), lexicon)
        self._subjects: dict[tuple[int | None, Words], bool] = {}
        self._mentions: dict[Words, bool] = {}
        self._years: dict[int | None, set[int]] = {}
        self._texts: dict[str, Text] = {}
        self._measures: dict[tuple[str, Metric], Measure] = {}

    def cut(self, text: str) -> Text:
        """The company's name stands for the whole group."""
        if (found := self._texts.get(text)) is None:
            tokens = tokens_of(text, self.lexicon, self.convention.groups_by_spaces)
            for token in tokens:
                if token.text in self._company:
                    token.roles |= {"filler", "company"}
            found = self._texts[text] = Text(text, tokens, roles_in(tokens))
        return found

    def tokens(self, text: str) -> Tokens:
        return self.cut(text).tokens

    def measure_in(self, text: Text, metric: Metric) -> Measure:
        """Every cell of a table asks it of the same labels and titles."""
        if (found := self._measures.get((text.text, metric))) is None:
            found = self._measures[text.text, metric] = measure_in(text.tokens, metric)
        return found

    def may_name(self, text: str) -> bool:
        return self.lexicon.may_name(fold(text)) is not None

    def is_measure(self, text: str) -> bool:
        return len(text) < _LONGEST_UNIT and says_only_measure(self.tokens(text))

    def is_about(self, page: int | None, words: Words) -> bool:
        if words and page and (page, words) not in self._subjects:
            text = fold(" ".join(unit.text for unit in self.layout.pages[page]))
            self._subjects[page, words] = sum(text.count(term_of(one)) for one in words) >= _OFTEN
        return self._subjects.get((page, words), False)

    def mentions(self, words: Words) -> bool:
        """Anywhere in the report."""
        if words not in self._mentions:
            terms = list(map(term_of, words))
            self._mentions[words] = any(
                one.rstrip("*") in text for one in terms for text in self.folded
            )
        return self._mentions[words]

    def years_on(self, page: int | None) -> set[int]:
        """Those that a figure could be for, so not a target's."""
        if page not in self._years:
            text = fold(" | ".join(unit.text for unit in self.layout.pages.get(page, ())))
            self._years[page] = {year for year in years_named(text) if not self.is_ahead(year)}
        return self._years[page]

    def is_ahead(self, year: int) -> bool:
        """The next year is allowed, since a fiscal year may be named for either end."""
        return self.year is not None and year > self.year + 1


def _company(text: str, cover: str, lexicon: Lexicon) -> set[str]:
    """The words of the commonest name that is no ordinary word, or is one on the cover."""
    counts = Counter(_NAME.findall(text)).most_common(20)
    on_cover = set(fold(cover).split())
    for name, count in sorted(counts, key=lambda one: -one[1] * (1 + (fold(one[0]) in on_cover))):
        word = fold(name)
        is_word = lexicon.meaning(word, name).roles or 3 * text.count(f" {name.lower()} ") > count
        if count > 2 and not is_word and not word.startswith(_ACRONYMS):
            pairs = re.findall(
                rf" {re.escape(name)} ([A-Z]\w+)| ([A-Z]\w+) {re.escape(name)}\b", text
            )
            others = Counter(fold(after or before) for after, before in pairs)
            return {word, *(other for other, times in others.items() if 2 * times > count)}
    return set()
