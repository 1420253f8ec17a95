"""What holds for a whole report: its year, its way of writing numbers, and its company's name."""

import re
from collections import Counter
from dataclasses import dataclass, field

from esglean.figures.lexicon import Lexicon, fold
from esglean.figures.numbers import Convention, convention_of
from esglean.figures.tokens import Token, tokens_of
from esglean.figures.years import report_year
from esglean.report import Report

_NAME = re.compile(r" ([A-Z][\w&]{1,20})")
_ACRONYMS = frozenset("tcfd sdg sdgs rse csr cdp esrs iso uk eu usa ceo plan form item".split())
_SAMPLE = 150_000  # characters, which are enough to tell


@dataclass(frozen=True)
class Setting:
    report: Report
    lexicon: Lexicon
    year: int | None
    convention: Convention
    company: str | None
    _tokens: dict[str, list[Token]] = field(default_factory=dict)

    def tokens(self, text: str) -> list[Token]:
        """The company's name stands for the whole group."""
        if (found := self._tokens.get(text)) is None:
            found = tokens_of(text, self.lexicon, self.convention.groups_by_spaces)
            for token in found:
                if token.text == self.company:
                    token.roles |= {"filler", "company"}
            self._tokens[text] = found
        return found

    def may_name(self, text: str) -> bool:
        return self.lexicon.may_name(fold(text)) is not None


def setting_of(report: Report, lexicon: Lexicon, year: int | None) -> Setting:
    texts = [unit.text for unit in report.units]
    sample = texts[:: 1 + sum(map(len, texts)) // _SAMPLE]
    return Setting(
        report,
        lexicon,
        report_year(sample, year),
        convention_of(sample, report.language),
        _company(" ".join(sample), lexicon),
    )


def _company(text: str, lexicon: Lexicon) -> str | None:
    """The commonest name that is no ordinary word."""
    for name, count in Counter(_NAME.findall(text)).most_common(12):
        word = fold(name)
        is_word = lexicon.meaning(word, name).roles or 4 * text.count(f" {name.lower()} ") > count
        if (
            count > 2
            and not is_word
            and word not in _ACRONYMS
            and not word.startswith(("scope", "co2"))
        ):
            return word
    return None
