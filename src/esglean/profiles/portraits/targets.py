"""A year's targets with their places, and what became of those of the year before."""

from collections.abc import Sequence

from esglean.figures.targets.changes import Mention, compare_targets
from esglean.figures.targets.wording import describe
from esglean.profiles.portraits.records import Place, TargetState
from esglean.workspace.facade import Workspace
from esglean.workspace.summaries.records import ReportSummary

ALARMING = ("changed", "vanished")


def target_states(
    workspace: Workspace, earlier: Sequence[ReportSummary], later: Sequence[ReportSummary]
) -> list[TargetState]:
    """What an analyst should read first comes first."""
    before, now = ([workspace.report(one.id) for one in side] for side in (earlier, later))
    by_hash = {
        whole.entry.sha256: (summary, whole)
        for summary, whole in zip([*earlier, *later], [*before, *now], strict=True)
    }

    def place(mention: Mention | None) -> Place | None:
        if mention is None:
            return None
        summary, whole = by_hash[mention.sha256]
        passage = whole.passages[mention.unit_id]
        return Place.of(summary, mention.page, passage.unit.page_label, [passage.id], mention.text)

    changes = compare_targets(
        [one.report for one in before], [one.report for one in now], year=later[0].year or 0
    )
    return [
        TargetState(
            wording=describe(one.target),
            target=one.target,
            status=one.status if earlier else None,
            differences=tuple(difference.message for difference in one.differences),
            earlier=place(one.earlier),
            later=place(one.later),
        )
        for one in changes
    ]
