"""The peers' library, with a company whose two years differ in every part of a profile."""

from tests.peers import LIBRARY, LOOP, PLEDGE, SOLAR, Filing, Line, says, states
from tests.web.library import MARKUP

NAME = "Hazel & <i>Söhne</i>"
SCHOOL = Line("Our Forest Pupils programme taught 300 children to plant.", "giving", "action", (4,))
SCHOOL_AGAIN = Line("Forest Pupils programme: 450 children took part.", "giving", "action", (4,))
TRUCKS = Line(f"We bought electric trucks {MARKUP}.", "ghg", "action", (13,))
CRECHE = Line("A creche opened beside the warehouse.", "people", "action", (5,))
LESS_WATER = Line("We will reduce water withdrawal by 20% by 2030, from 2020.", "water", "target")
WEAKER = Line(PLEDGE.text.replace("30%", "15%"), "ghg", "target")

_BEFORE = [*states(2023, 8000, 90), SCHOOL, CRECHE, PLEDGE, LESS_WATER, *says(waste=20, ghg=20)]
_AFTER = [
    *states(2024, 6000, 90),
    SCHOOL_AGAIN,
    TRUCKS,
    WEAKER,
    SCHOOL_AGAIN,
    *says(safety=20, ghg=20),
]
MILLS = [
    *LIBRARY,
    Filing(NAME, 2023, "Paper", _BEFORE),
    Filing(NAME, 2024, "Paper", _AFTER),
    Filing("Ivy Mills", 2024, "Paper", [LOOP, LOOP]),
    Filing("Undated", None, "Shipping", [SOLAR]),
]
