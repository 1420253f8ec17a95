"""Old against new, on decisions of companies that neither model learnt from."""

from dataclasses import dataclass

import numpy as np
from sklearn.model_selection import GroupKFold

from esglean.models.correction import Head, topic_logits
from esglean.progress import Progress, silent, tracked
from esglean.training.feedback.fitting import OF_REPORTS, Priors, fit_head
from esglean.training.feedback.lessons import KIND, Background, Lessons
from esglean.training.feedback.regression import log_losses
from esglean.wording import counted

_FOLDS = 5
_FEW = 100  # decisions. Neighbours are decided alike, so they weigh less than their number says


@dataclass(frozen=True)
class Measures:
    """To three decimals. One is None if no decision bears on it."""

    log_loss: float | None
    f1: float | None
    kind_accuracy: float | None


@dataclass(frozen=True)
class Comparison:
    """The gain `is_clear` if it is over twice its standard error."""

    old: Measures
    new: Measures
    decisions: int
    companies: int
    held_out_by: str = "company"
    is_clear: bool = False

    @property
    def setbacks(self) -> list[str]:
        """Each way in which the new model is worse."""
        old, new = self.old, self.new
        return [
            f"{name} {'rose' if bad > 0 else 'fell'} from {before:.3f} to {after:.3f}"
            for name, before, after, bad in (
                ("log loss", old.log_loss, new.log_loss, 1),
                ("F1", old.f1, new.f1, -1),
                ("kind accuracy", old.kind_accuracy, new.kind_accuracy, -1),
            )
            if before is not None and after is not None and (after - before) * bad > 0
        ]

    @property
    def reason(self) -> str:
        basis = f"on {counted(self.decisions, 'decision')} held out by {self.held_out_by}"
        if self.setbacks:
            return f"Worse {basis}: {', and '.join(self.setbacks)}."
        if self.old == self.new:
            return f"No worse {basis}."
        if self.decisions < _FEW:
            return f"Better {basis}. With fewer than {_FEW} decisions, that may be chance."
        return (
            f"Better {basis}.{' The gain is so small that it may be chance.' * (not self.is_clear)}"
        )


@dataclass(frozen=True)
class Incumbent:
    """The retrained head in use, and those of its decisions that are still to be had."""

    head: Head
    lessons: Lessons


def unchecked_questions(lessons: Lessons) -> list[int]:
    """Those decided for one company only: with it held out, there is nothing to learn from."""
    return [
        int(question)
        for question in np.unique(lessons.question)
        if len(np.unique(lessons.company[lessons.question == question])) < 2
    ]


def compare(
    lessons: Lessons,
    background: Background,
    thresholds: np.ndarray,
    incumbent: Incumbent | None = None,
    progress: Progress = silent,
    priors: Priors = OF_REPORTS,
) -> Comparison | None:
    """Against the base model, or the `incumbent`. None if no question can be checked."""
    if len(unchecked_questions(lessons)) == len(np.unique(lessons.question)):
        return None
    companies = len(np.unique(lessons.company))
    folds = list(GroupKFold(min(companies, _FOLDS)).split(lessons.answer, groups=lessons.company))
    old, new = np.zeros((2, len(lessons)))
    for learnt, held in tracked(folds, len(folds), "Comparing", progress):
        exam, taught = lessons[held], lessons[learnt]
        new[held] = _answers(_fitted_for(exam, taught, background, priors), exam)
        rival = incumbent.head if incumbent else None
        if incumbent and (seen := np.isin(incumbent.lessons.company, exam.company)).any():
            rival = _fitted_for(exam, incumbent.lessons[~seen], background, priors)
        old[held] = _answers(rival, exam)
    before, after = (_measures(answers, lessons, thresholds) for answers in (old, new))
    gains = _losses(old, lessons) - _losses(new, lessons)
    is_clear = bool(gains.mean() > 2 * gains.std(ddof=1) / np.sqrt(len(gains)))
    return Comparison(before, after, len(lessons), companies, priors.group, is_clear)


def _losses(answers: np.ndarray, lessons: Lessons) -> np.ndarray:
    """For each decision: its log loss, or 1 for a wrong kind."""
    losses, of_topic = (answers != lessons.answer).astype(float), lessons.question != KIND
    losses[of_topic] = log_losses(topic_logits(answers[of_topic]), lessons.answer[of_topic])
    return np.asarray(losses)


def _fitted_for(exam: Lessons, lessons: Lessons, background: Background, priors: Priors) -> Head:
    return fit_head(lessons[np.isin(lessons.question, exam.question)], background, priors)


def _answers(head: Head | None, lessons: Lessons) -> np.ndarray:
    """For each decision, the score of its topic, or the column of the likeliest kind."""
    topics = head.topics(lessons.topics, lessons.vectors) if head else lessons.topics
    kinds = head.kinds(lessons.kinds, lessons.vectors) if head else lessons.kinds
    answers, of_kind = topics[np.arange(len(lessons)), lessons.question], lessons.question == KIND
    if of_kind.any():
        answers[of_kind] = kinds[of_kind].argmax(axis=1)
    return np.asarray(answers)


def _measures(answers: np.ndarray, lessons: Lessons, thresholds: np.ndarray) -> Measures:
    of_kind = lessons.question == KIND
    scores, truth = answers[~of_kind], lessons.answer[~of_kind]
    flagged = scores >= thresholds[lessons.question[~of_kind]]
    hits = (flagged * truth).sum()
    return Measures(
        log_loss=_share(log_losses(topic_logits(scores), truth).sum(), len(truth)),
        f1=_share(2 * hits, flagged.sum() + truth.sum()) if truth.any() else None,
        kind_accuracy=_share((answers == lessons.answer)[of_kind].sum(), of_kind.sum()),
    )


def _share(part: float, whole: float) -> float | None:
    return round(float(part / whole), 3) if whole else None
