"""One export under way: its reports, one at a time, and what it has to say."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from esglean.export.selection import Selection
from esglean.progress import Progress, tracked
from esglean.taxonomy import Topic
from esglean.workspace.figures.facade import Figures
from esglean.workspace.passages import reviewed_report
from esglean.workspace.records import Entry, ReviewedReport
from esglean.workspace.scores import View

log = logging.getLogger(__name__)

_Item = TypeVar("_Item")
_NAMED_AT_MOST = 5


@dataclass(kw_only=True)
class Job:
    """`entries` and `topics` are those that the filters leave: all, unless they are `narrowed`."""

    view: View
    what: str
    format: str
    entries: Sequence[Entry]
    reports_narrowed: bool
    topics: Mapping[str, Topic]
    topics_narrowed: bool
    states: frozenset[str]
    states_narrowed: bool
    years: frozenset[int]  # empty for all
    progress: Progress
    count: int = 0
    warnings: list[str] = field(default_factory=list)

    @cached_property
    def selection(self) -> Selection:
        only = None if self.what == "findings" else self.what
        return Selection(tuple(self.topics), only, Figures(self.view.store).metrics().by_id)

    def warn(self, message: str) -> None:
        self.warnings.append(message)
        log.warning("%s", message)

    def counting(self, items: Iterable[_Item]) -> Iterator[_Item]:
        for item in items:
            self.count += 1
            yield item

    def reports(self, entries: Iterable[Entry] | None = None) -> Iterator[ReviewedReport]:
        ready = [one for one in (self.entries if entries is None else entries) if one.reading]
        for entry in tracked(ready, len(ready), "Exporting", self.progress):
            yield reviewed_report(self.view, entry)


def some_of(names: Sequence[object]) -> str:
    rest = len(names) - _NAMED_AT_MOST
    return "; ".join(map(str, names[:_NAMED_AT_MOST])) + f"; and {rest:,} more" * (rest > 0)
