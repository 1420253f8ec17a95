"""How far a report's length decides its coverage and its risk, in a workspace of real reports.

python -m benchmarks.coverage WORKSPACE

Every report stands for a company of its own, and all are peers.
"""

import sys

import numpy as np
from scipy.stats import spearmanr

import esglean
from esglean.profiles.comparison import measures
from esglean.workspace.summaries.records import Counts


def main() -> None:
    with esglean.Workspace(sys.argv[1]) as workspace:
        summary = workspace.summaries.counts()
    scored = [place for place, one in enumerate(summary.reports) if one.length and one.page_count]
    reports = [summary.reports[place] for place in scored]
    counts = Counts(*summary.counts[scored].transpose(2, 0, 1))
    pages, units, lengths = np.array([(r.page_count, r.unit_count, r.length) for r in reports]).T
    print(f"{len(reports)} reports of {pages.min()} to {pages.max()} pages")
    for language in sorted({one.language for one in reports}):
        its = (units / pages)[[one.language == language for one in reports]]
        print(f"Passages a page, {language}: {its.min():.0f} to {its.max():.0f}")
    shares = sorted(zip(lengths / units, (one.name for one in reports), strict=True))
    for share, name in (*shares[:3], shares[-1]):
        print(f"ESG passages in {name}: {share:.0%}")
    covered = measures.coverage(counts.passages, lengths[:, None])
    for name, values in {"passages": counts.passages, "coverage": covered}.items():
        each = [spearmanr(column, units).statistic for column in values.T]
        print(f"Rank correlation of length with {name}, median topic: {np.nanmedian(each):.2f}")
    reported = measures.is_reported(counts.passages, counts.accepted, covered)
    short = measures.shortfall(
        covered, measures.medians_of_others(covered), measures.is_usual(reported)
    )
    talk = measures.talk(counts.action + counts.figure, counts.passages, reported)
    others = {"topics reported": reported.sum(axis=1), "risk": measures.risk(short, talk).mean(1)}
    for name, values in others.items():
        print(f"Rank correlation of length with {name}: {spearmanr(values, units).statistic:.2f}")


if __name__ == "__main__":
    main()
