"""How far an own topic's count of remaining passages can be trusted.

Its scores start from a guess at how common it is, and are then fitted to the very decisions that
would have to check them. So the usual range is far too narrow, and is widened.
"""

ROUGH_BELOW = 100  # decisions

# Chosen on the validation companies.
_FIRST_FACTOR, _LAST_FACTOR = 6.0, 1.25
_HALFWAY = 25  # decisions


def widened(low: float, high: float, decisions: int, unreviewed: int) -> tuple[float, float]:
    factor = _LAST_FACTOR + (_FIRST_FACTOR - _LAST_FACTOR) * _HALFWAY / (_HALFWAY + decisions)
    return float(low // factor), float(min(round(max(high, 1) * factor), unreviewed))
