"""Phrases that messages and pages share."""


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def percent(share: float) -> str:
    """With a decimal only if it has one."""
    return f"{round(100 * share, 1):g}%"
