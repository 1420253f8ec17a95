"""What the user asked to see, and what to tell them when there is none of it."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from esglean.errors import UsageError
from esglean.report import Failure, Report
from esglean.taxonomy import TOPICS

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Selection:
    topics: tuple[str, ...]
    only_initiatives: bool = False

    @property
    def is_narrowed(self) -> bool:
        return not TOPICS.keys() <= set(self.topics)

    def shows_findings(self, report: Report) -> bool:
        return report.model_gives_topics and not self.only_initiatives

    def why_no_initiatives(self, report: Report) -> str:
        if not report.model_finds_initiatives:
            return cannot_find_initiatives(report.model)
        if not self.is_narrowed or not report.initiatives:
            return "No initiatives were found."
        if not report.model_gives_topics:
            return gives_no_topics(report.model)
        listed, count = " or ".join(self.topics), len(report.initiatives)
        return f"No initiatives were found on {listed}. The report has {count:,} in all."


def cannot_find_initiatives(model: str) -> str:
    return f"The {model} model cannot find initiatives. Use one that can, such as --model english."


def gives_no_topics(model: str) -> str:
    return f"The {model} model gives no topics. Leave out --topic, or use --model english."


def checked(
    results: Iterable[Report | Failure], selection: Selection, warn: bool
) -> Iterator[Report | Failure]:
    """The same results. An empty output must not pass for a company that did nothing."""
    for result in results:
        if isinstance(result, Report) and not selection.shows_findings(result):
            if not result.model_finds_initiatives:
                raise UsageError(cannot_find_initiatives(result.model))
            if warn and not result.initiative_findings(selection.topics):
                log.warning("%s: %s", result.source, selection.why_no_initiatives(result))
        elif isinstance(result, Report) and result.units:
            scored = result.units[0].scores
            if lacking := ", ".join(topic for topic in selection.topics if topic not in scored):
                log.warning("%s: the %s model lacks %s.", result.source, result.model, lacking)
        yield result
