"""Phrases that messages and pages share."""


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or f'{noun}s'}"


def percent(share: float) -> str:
    """With a decimal only if it has one."""
    return f"{round(100 * share, 1):g}%"
