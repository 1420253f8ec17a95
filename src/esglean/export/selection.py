"""What the user asked to see, and what to tell them when there is none of it."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from esglean.errors import UsageError
from esglean.report import Failure, Figure, InitiativeFinding, Report, Target
from esglean.taxonomy import TOPICS
from esglean.taxonomy.metrics import Metric, load_metrics

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Selection:
    """`only` is initiatives, figures or targets. `metrics` are those that were looked for."""

    topics: tuple[str, ...]
    only: str | None = None
    metrics: Mapping[str, Metric] = field(default_factory=lambda: load_metrics().by_id)

    @property
    def is_narrowed(self) -> bool:
        return not TOPICS.keys() <= set(self.topics)

    def shows(self, part: str) -> bool:
        return self.only in (None, part)

    def shows_findings(self, report: Report) -> bool:
        return report.model_gives_topics and self.only is None

    def initiatives(self, report: Report) -> list[InitiativeFinding]:
        return report.initiative_findings(self.topics) if self.shows("initiatives") else []

    def metrics_of(self, report: Report | None = None) -> dict[str, Metric]:
        """A metric that only the report knows goes by its id, so that no figure is lost."""
        known = dict(self.metrics)
        for figure in report.figures if report else ():
            if figure.metric not in known:
                known[figure.metric] = Metric(
                    id=figure.metric, name=figure.metric, unit=figure.unit
                )
        shown = known.items() if self.shows("figures") else ()
        return {id: metric for id, metric in shown if self._covers(metric.topic)}

    def figures(self, report: Report) -> list[Figure]:
        metrics = self.metrics_of(report)
        return [figure for figure in report.figures if figure.metric in metrics]

    def targets(self, report: Report) -> list[Target]:
        return [one for one in report.targets if self.shows("targets") and self._covers(one.topic)]

    def _covers(self, topic: str | None) -> bool:
        return not self.is_narrowed or topic in self.topics

    def why_no_figures(self, report: Report) -> str:
        if not self.metrics_of(report):
            return f"No metric is on {' or '.join(self.topics)}, so there are no key figures."
        return f"No key figures were found{self._on_topics}."

    def why_no_targets(self) -> str:
        return f"No targets were found{self._on_topics}."

    @property
    def _on_topics(self) -> str:
        return f" on {' or '.join(self.topics)}" if self.is_narrowed else ""

    def why_no_initiatives(self, report: Report) -> str:
        if not report.model_finds_initiatives:
            return cannot_find_initiatives(report.model)
        if not self.is_narrowed or not report.initiatives:
            return "No initiatives were found."
        if not report.model_gives_topics:
            return gives_no_topics(report.model)
        listed, count = " or ".join(self.topics), len(report.initiatives)
        return f"No initiatives were found on {listed}. The report has {count:,} in all."


def only_of(initiatives: bool, figures: bool, targets: bool) -> str | None:
    asked = {"initiatives": initiatives, "figures": figures, "targets": targets}
    named = [name for name, is_asked in asked.items() if is_asked]
    if len(named) > 1:
        raise UsageError(
            f"{' and '.join(f'--{name}' for name in named)} each leave out the rest. Give one of "
            "them, or none and -o results.xlsx for a workbook with everything."
        )
    return named[0] if named else None


def cannot_find_initiatives(model: str) -> str:
    return f"The {model} model cannot find initiatives. Use one that can, such as --model english."


def gives_no_topics(model: str) -> str:
    return f"The {model} model gives no topics. Leave out --topic, or use --model english."


def checked(
    results: Iterable[Report | Failure], selection: Selection, warn: bool
) -> Iterator[Report | Failure]:
    """The same results. An empty output must not pass for a company that did nothing."""
    for result in results:
        if isinstance(result, Report) and selection.only == "figures":
            if warn and not selection.figures(result):
                log.warning("%s: %s", result.source, selection.why_no_figures(result))
        elif isinstance(result, Report) and selection.only == "targets":
            if warn and not selection.targets(result):
                log.warning("%s: %s", result.source, selection.why_no_targets())
        elif isinstance(result, Report) and not selection.shows_findings(result):
            if not result.model_finds_initiatives:
                raise UsageError(cannot_find_initiatives(result.model))
            if warn and not result.initiative_findings(selection.topics):
                log.warning("%s: %s", result.source, selection.why_no_initiatives(result))
        elif isinstance(result, Report) and result.units:
            scored = result.units[0].scores
            if lacking := ", ".join(topic for topic in selection.topics if topic not in scored):
                log.warning("%s: the %s model lacks %s.", result.source, result.model, lacking)
        yield result
