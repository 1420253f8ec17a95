"""A target in one line."""

from esglean.figures.targets.amounts import COUNT, NET, PERCENT, RATIO
from esglean.report import Target


def describe(target: Target) -> str:
    """Such as "Scope 1 emissions: reduce by 30% by 2030, from 2020"."""
    subject = target.subject or ""
    parts = []
    if target.amount is not None and (target.printed or "") not in subject * (target.amount == 0):
        verb = "reach" if target.direction in (None, "reach") else f"{target.direction} by"
        parts.append(f"{verb} {amount_text(target)}")
    elif target.direction in ("reduce", "increase"):
        parts.append(target.direction)
    if target.target_year:
        parts.append(f"by {target.target_year}")
    aim = " ".join(parts)
    if target.base_year:
        aim = f"{aim}, from {target.base_year}".lstrip(", ")
    line = ": ".join(filter(None, (subject, aim)))
    return line[:1].upper() + line[1:]


def amount_text(target: Target) -> str:
    """As printed, but a percentage without its sign: the direction says that."""
    printed = target.printed or ""
    if target.unit == PERCENT and not any(dash in printed[2:] for dash in "-–"):
        return f"{target.amount:g}%"
    if (
        target.unit not in (None, NET, COUNT, RATIO)
        and not any(map(str.isalpha, printed))
        and printed[:1].isdigit()
        and printed[-1:].isdigit()
    ):
        return f"{printed} {target.unit}"
    return printed
