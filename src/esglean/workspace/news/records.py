"""What `Workspace.news` returns: frozen records."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from esglean.taxonomy import Issue
from esglean.wording import counted
from esglean.workspace.records import Passage, Verdict

Way = Literal["given", "found", "linked"]
Disclosure = Literal["reported", "silent", "no reports"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Copy:
    """One publication of an article. `text` is None unless it is another than the article's."""

    source: str | None
    url: str | None
    date: datetime.date | None
    file: str
    text: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Mention:
    """The company was `given` with the file, `found` in the text, or `linked` by a reviewer."""

    company: str
    way: Way
    written: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Article:
    """`issues` follow the decisions, best first; `flagged` and `scores` are the model's alone.

    `evidence` has, for each issue, the (start, end) in `text` of the sentence that supports it
    best. Both are empty until the article is labelled. `date` is its copies' earliest.
    """

    id: int
    title: str
    body: str = field(repr=False)
    date: datetime.date | None
    copies: tuple[Copy, ...]
    mentions: tuple[Mention, ...]
    issues: tuple[str, ...]
    flagged: tuple[str, ...]
    scores: Mapping[str, float] = field(repr=False)
    evidence: Mapping[str, tuple[int, int]] = field(repr=False)
    verdicts: Mapping[str, Verdict] = field(repr=False)

    @property
    def text(self) -> str:
        return joined(self.title, self.body)

    @property
    def headline(self) -> str:
        return headline_of(self.title, self.body)

    @property
    def companies(self) -> tuple[str, ...]:
        return tuple(mention.company for mention in self.mentions)

    @property
    def sources(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(copy.source for copy in self.copies if copy.source))

    def sentence(self, issue: str) -> str:
        return self.text[slice(*self.evidence.get(issue, (0, 0)))]


@dataclass(frozen=True, slots=True, kw_only=True)
class Articles:
    """`total` articles fit. `remark` says why there are none, or what is not labelled yet."""

    articles: tuple[Article, ...]
    total: int
    remark: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class AddedNews:
    """What became of one file's rows. Each is `new`, `merged` as a further copy, `known` from
    before, or `empty`. `unmatched` of its articles have no company.
    """

    source: str
    new: int
    merged: int
    known: int
    empty: int
    unmatched: int
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Company:
    name: str
    aliases: tuple[str, ...]
    sector: str | None
    report_count: int
    article_count: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Coverage:
    """One issue of one company: the news, and what its reports say on the issue's topics.

    `dates` has one for each article. `articles` and `passages` are the latest few, and
    `passage_counts` counts all passages by their report's year.
    """

    issue: Issue
    dates: tuple[datetime.date | None, ...]
    articles: tuple[Article, ...]
    disclosure: Disclosure
    passage_counts: Mapping[int | None, int]
    passages: tuple[Passage, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class NewsItem:
    """A question in the queue: is the article on this issue?"""

    article: Article
    issue: str


@dataclass(frozen=True, slots=True, kw_only=True)
class NewsReadiness:
    """`changes` counts decisions made or taken back since the model in use learnt its own."""

    decisions: int
    articles: int
    changes: int
    can_be_checked: bool


def summary_of(files: Sequence[AddedNews]) -> str:
    new, merged, known = (
        sum(getattr(one, name) for one in files) for name in ("new", "merged", "known")
    )
    sentences = (
        f"Added {counted(new, 'article')}.",
        f"Merged {counted(merged, 'duplicate')}." * bool(merged),
        f"{counted(known, 'row')} {'was' if known == 1 else 'were'} there already." * bool(known),
    )
    return " ".join(filter(None, sentences))


def joined(title: str, body: str) -> str:
    return "\n".join(filter(None, (title, body)))


def headline_of(title: str, body: str, most: int = 160) -> str:
    line = title or " ".join(body[: 2 * most].split())
    return line if len(line) <= most else f"{line[: most - 1].rstrip()}…"
