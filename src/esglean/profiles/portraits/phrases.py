"""The words in which the terminal and the app both give a profile."""

from esglean.profiles.comparison.changes import earlier_value, figure_change, signed
from esglean.profiles.portraits.peers import MOST_SIMILAR

__all__ = [
    "LIKELY",
    "MOVES",
    "SIMILAR",
    "TARGETS",
    "earlier_value",
    "figure_change",
    "sector_change",
    "signed",
]

SIMILAR = (
    f"Similar companies are those of its sector, at most {MOST_SIMILAR}, whose coverage of the "
    "topics is most like its own. An initiative is lacking if none of the company's, in any year, "
    "is near it in meaning or wording. That says what it reports, not what it does."
)
LIKELY = (
    "The chance that a company which talks about topics as this one does has an initiative on the "
    "goal. It is learnt from the other companies alone, and this one's initiatives are not used. "
    "The base rate is the share of its sector's other companies that have one."
)
TARGETS = (
    "Rules match the targets, and a reworded one can look as if it vanished. Read both reports "
    "before you say so."
)
MOVES = {"started": "Now reported", "stopped": "No longer reported", "rose": "Rose", "fell": "Fell"}


def sector_change(change: float, unit: str) -> str:
    """Of a `SectorFigure`."""
    if unit != "percent" or not change:
        return signed(change)
    return f"{change:+.1f} points".replace("-", "−")
