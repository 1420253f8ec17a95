"""From numbers to a verdict. An alarm needs a difference that is both unlikely and large."""

from esglean.evaluation.drift import Chance
from esglean.workspace.drift.records import LEVELS, Check, Level, Shift

# Thirty topics with four checks each get many tries at an alarm.
WATCH_P, SHIFTED_P = 0.01, 0.001
# Six companies have only 32 arrangements. With so few, the most extreme one is worth watching.
COARSEST_P = 0.05


def level_of(chance: Chance, size: float, sizes: tuple[float, float]) -> Level:
    """`sizes` are the least that is worth watching, and the least that is a shift."""
    if chance.lowest > COARSEST_P:
        return "too little data"
    if chance.p <= SHIFTED_P and size >= sizes[1]:
        return "shifted"
    if chance.p <= max(WATCH_P, chance.lowest) and size >= sizes[0]:
        return "watch"
    return "steady"


def lacking(what: str) -> Check:
    return Check(verdict="too little data", finding=what)


def worst(*checks: Check) -> Level:
    return min((check.verdict for check in checks), key=LEVELS.index)


def conclude(acceptance: Check, shift: Shift) -> tuple[Level, str]:
    """The topic's verdict, and what to do about it."""
    reports = worst(shift.volume, shift.scores, shift.vocabulary)
    verdict = min(reports, acceptance.verdict, key=LEVELS.index)
    if verdict == "too little data":
        return verdict, "Review more passages, or add reports of more companies."
    if verdict == "steady":
        if acceptance.verdict != "steady":
            return verdict, "Nothing to do. No change shows in the reports; decisions are too few."
        if reports != "steady":
            return verdict, "Nothing to do. Decisions match the scores; reports are too few."
        return verdict, "Nothing to do."
    if acceptance.verdict == verdict:
        is_lower = (acceptance.found or 0) < (acceptance.expected or 0)
        fact = (
            f"Reviewers accept {'fewer' if is_lower else 'more'} passages than the model expects."
        )
        cure = "Retrain it." if verdict == "shifted" else "Review on, and retrain if this lasts."
        return verdict, f"{fact} {cure}"
    if verdict == "shifted":
        return verdict, (
            "The new reports differ, so the model may misjudge them. Review some of their "
            "passages, least certain first, and retrain."
        )
    return verdict, "The new reports may differ. Check a few of their passages."
