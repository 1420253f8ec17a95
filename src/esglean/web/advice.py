"""Messages say which option of a command to give. In the app, they say what to do there."""

import re

_HEADINGS = "name the columns “title” and “text” in the file, and add it again."
_CURES = {
    r"Give the right one with --password\.": (
        "Add a copy without a password, or start the app with `esglean serve --password`."
    ),
    r"which --password cannot open": "which esglean cannot open",
    r"close other programs, or use --workers 1\.": "close other programs, and try again.",
    r"--sheet chooses another\.": "To read another, save it as a file of its own, and add that.",
    r"--column names other columns\.": f"If that is wrong, {_HEADINGS}",
    r'Name the one to classify, as in --column ".*"\.': _HEADINGS.capitalize(),
    r"give --lines\.": "put them in a table under the heading “text”, and add that.",
    r"--field date=COLUMN names them\.": "Dates are read from a column that is named “date”.",
    r"Give --dates day-first or --dates month-first,": "Choose the order under “Dates”,",
    r"--dates sets the order\.": "You can choose the order under “Dates” when you add a file.",
    r"add it with --dates year-first\.": "add it again with “Year first” under “Dates”.",
}


def in_app(message: str) -> str:
    for option, cure in _CURES.items():
        message = re.sub(option, cure, message)
    return message
