"""Retraining: fit a head to the decisions, and put it to use only if it is no worse.

All of it runs while the store is `busy`, so reports stay as they are. Decisions go on meanwhile.
"""

import logging
import sqlite3
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from esglean.errors import UsageError
from esglean.models.card import Card, read_card
from esglean.models.catalogue import ModelName
from esglean.models.retrained import RETRAINED, learnt_decisions, read_head, write_retrained
from esglean.progress import Progress, silent
from esglean.training.feedback.comparison import Comparison, Incumbent, compare, unchecked_questions
from esglean.training.feedback.fitting import OF_NEWS, OF_REPORTS, fit_head
from esglean.training.feedback.lessons import KIND, Lessons
from esglean.wording import counted
from esglean.workspace import history
from esglean.workspace.auditing import without_doubted
from esglean.workspace.database import Store
from esglean.workspace.lessons import Gatherer
from esglean.workspace.news.lessons import NewsGatherer
from esglean.workspace.records import ModelVersion, Subject
from esglean.workspace.scores import viewing
from esglean.workspace.tally import changed_findings, findings_of
from esglean.workspace.upkeep import score_library, switch_to

log = logging.getLogger(__name__)

_UNDECIDED = {
    "reports": "there are no decisions on built-in topics or on kinds to learn from. Accept or "
    "reject some findings in `esglean serve`, for two companies or more. Your own topics need no "
    "retraining: they learn by themselves.",
    "news": "there are no decisions on news to learn from. Accept or reject some issues in "
    "`esglean serve`, under News.",
}
_UNCHECKED = {
    "reports": "It could not be checked: no topic has decisions from two companies, so none can be "
    "held out. Review the same topics for another company and retrain, or choose this model "
    "unchecked.",
    "news": "It could not be checked: no issue has decisions on two articles, so none can be held "
    "out. Review more news and retrain, or choose this model unchecked.",
}
_LEARNT = {"reports": "built-in topics and kinds", "news": "news"}
_PRIORS = {"reports": OF_REPORTS, "news": OF_NEWS}

_Gatherer = Gatherer | NewsGatherer


def retrain(
    store: Store,
    subject: Subject = "reports",
    *,
    drop_doubted: bool = False,
    reviewer: str,
    progress: Progress = silent,
) -> ModelVersion:
    """The new version, `active` if it was promoted. With nothing new to learn, the present one."""
    with store.busy():
        present = history.present_model(store, subject)
        gatherer = _gatherer(store, present, progress)
        if not (decided := gatherer.standing()):
            raise UsageError(f"{store.folder}: {_UNDECIDED[subject]}")
        remark = ""
        if drop_doubted and isinstance(gatherer, Gatherer):
            kept = without_doubted(store, gatherer, decided, progress)
            decided, remark = kept, f" Left out as doubted: {len(decided) - len(kept):,}."
        if {row["id"] for row in decided} == set(_learnt_by(present)):
            learnt = f"{counted(len(decided), 'decision')} on {_LEARNT[subject]}"
            outcome = (
                f"Nothing to do: model {present.version} has already learnt from the {learnt}."
            )
            return replace(present, outcome=outcome + remark)
        return _challenge(store, present, gatherer, decided, reviewer, progress, remark)


def change_base(
    store: Store,
    model: ModelName,
    subject: Subject = "reports",
    *,
    reviewer: str,
    progress: Progress = silent,
) -> ModelVersion:
    """Put `model` to use, and return what is in use then.

    A retrained head cannot read another encoder's vectors, so a new one is fitted on `model`.
    """
    with store.busy():
        present = history.present_model(store, subject)
        base = history.adopt_model(store, model, reviewer, subject)
        if _is_retrained(present) and not _is_retrained(base):
            score_library(store, base, progress)
            gatherer = _gatherer(store, base, progress)
            if decided := gatherer.standing():
                fitted = _challenge(store, base, gatherer, decided, reviewer, progress)
                if fitted.active:
                    return fitted
                log.warning("%s is used without the decisions. %s", base.name, fitted.outcome)
        return switch_to(store, base, reviewer, f"Chosen over model {present.version}.", progress)


def _challenge(
    store: Store,
    old: ModelVersion,
    gatherer: _Gatherer,
    decided: Sequence[sqlite3.Row],
    reviewer: str,
    progress: Progress,
    remark: str = "",
) -> ModelVersion:
    base = history.base_folder(old)
    card, lessons, background = read_card(base), gatherer.lessons(decided), gatherer.background()
    thresholds = np.array([card.thresholds[topic] for topic in _columns(card)])
    incumbent = _incumbent(old, gatherer, lessons)
    comparison = compare(lessons, background, thresholds, incumbent, progress, _PRIORS[old.subject])
    is_worse = comparison is not None and bool(comparison.setbacks)
    outcome = (comparison.reason if comparison else _UNCHECKED[old.subject]) + remark
    learnt = _summary(lessons, card)
    with history.draft_folder(store) as scratch:
        write_retrained(
            scratch,
            base,
            fit_head(lessons, background, _PRIORS[old.subject]),
            decisions=[row["id"] for row in decided],
            data=learnt,
            scores={"held_out": asdict(comparison.new)} if comparison else {},
        )
        new = history.record_model(
            store,
            scratch,
            "retrained",
            outcome,
            reviewer=reviewer,
            training=learnt | _against(old, comparison, lessons, card),
            keep=not is_worse,
        )
    return _promoted(store, new, reviewer, progress) if comparison and not is_worse else new


def _promoted(store: Store, new: ModelVersion, reviewer: str, progress: Progress) -> ModelVersion:
    """Its outcome then says how many findings it changed, which only its scores can tell."""
    if new.subject == "news":
        return switch_to(store, new, reviewer, new.outcome, progress)
    with viewing(store) as view:
        before = findings_of(view)
    new = switch_to(store, new, reviewer, new.outcome, progress)
    if not before:  # the cache was deleted
        return new
    with viewing(store) as view:
        added, gone = changed_findings(before, findings_of(view))
    parts = f": {added:,} new, and {gone:,} gone" * bool(added + gone)
    outcome = f"{new.outcome} It changed {counted(added + gone, 'finding')} in the library{parts}."
    with store.writing() as db:
        db.execute("UPDATE models SET outcome = ? WHERE version = ?", (outcome, new.version))
    return replace(new, outcome=outcome)


def _incumbent(old: ModelVersion, gatherer: _Gatherer, lessons: Lessons) -> Incumbent | None:
    if not _is_retrained(old):
        return None
    known = gatherer.named(_learnt_by(old))  # none, if it was retrained in another workspace
    its_lessons = gatherer.lessons(known) if known else lessons[np.arange(0)]
    return Incumbent(read_head(history.kept_folder(old)), its_lessons)


def _summary(lessons: Lessons, card: Card) -> dict[str, Any]:
    counts = np.bincount(lessons.question[lessons.question != KIND], minlength=len(_columns(card)))
    decided = {name: int(n) for name, n in zip(_columns(card), counts, strict=True) if n}
    groups, kinds = len(np.unique(lessons.company)), int((lessons.question == KIND).sum())
    if card.labels:
        return {"decisions": len(lessons), "articles": groups, "issues": decided}
    return {"decisions": len(lessons), "companies": groups, "topics": decided, "kinds": kinds}


def _columns(card: Card) -> list[str]:
    return card.topics or card.labels


def _gatherer(store: Store, model: ModelVersion, progress: Progress) -> _Gatherer:
    return (NewsGatherer if model.subject == "news" else Gatherer)(store, model, progress)


def _against(
    old: ModelVersion, comparison: Comparison | None, lessons: Lessons, card: Card
) -> dict[str, Any]:
    unchecked = unchecked_questions(lessons)
    return {
        "against": old.version,
        "old": comparison and asdict(comparison.old),
        "new": comparison and asdict(comparison.new),
        "unchecked": ["kinds" if one == KIND else _columns(card)[one] for one in unchecked],
    }


def _learnt_by(model: ModelVersion) -> list[str]:
    return learnt_decisions(history.kept_folder(model)) if _is_retrained(model) else []


def _is_retrained(model: ModelVersion) -> bool:
    return history.card_of(model).type == RETRAINED
