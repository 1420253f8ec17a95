"""What every reader of news gives."""

from typing import NamedTuple


class Article(NamedTuple):
    """What a file does not state is empty. `date` is spelt as the file spells it."""

    title: str = ""
    body: str = ""
    date: str = ""
    source: str = ""
    url: str = ""
