"""Targets."""

from esglean.report import Report, Target


def find_targets(report: Report) -> tuple[Target, ...]:
    return ()
