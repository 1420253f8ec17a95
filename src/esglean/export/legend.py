"""A workbook's sheet `about`: what its sheets, words and topics mean."""

from collections.abc import Iterable, Mapping

from esglean.export.answers import NOT_DISCLOSED, NOT_FOUND, NOT_REVIEWED, UNSURE
from esglean.export.columns import Column
from esglean.export.headings import worded
from esglean.export.sheets import Book
from esglean.taxonomy import KINDS, Topic
from esglean.version import __version__

WORKBOOK_FORMAT = 1

_COLUMNS = worded([Column("part"), Column("subject"), Column("note", wraps=True, widest=100)])
_SHEETS = {
    "summary": "Each key figure in the latest year and the one before, with the change, and each "
    "value's review and source. Of several reports, it has the figure that stands for the year.",
    "trends": "The key figures of every year, also of those that only a later report looks back "
    "on. The sources and reviews are to the right of the values.",
    "heat map": "Coverage: how much each company says on each topic, not how well it does.",
    "coverage trends": "Coverage in each year that has a report.",
    "percentiles": "Each company's place among its peers, from 0 to 100.",
    "risk": "The disclosure risk, from 0 to 100. Lower is better.",
    "method": "How coverage, percentiles, gaps and risk are worked out.",
    "gaps": "Topics that a company's peers report on and it does not.",
    "topics": "Each company and topic, with the terms of its risk and its best passage.",
    "figures": "Every number in the reports that may be a key figure, chosen or not.",
    "targets": "What the reports promise, by when.",
    "passages": "The sentences and table rows on each topic. A table row has the head of each "
    "column before its value.",
    "initiatives": "What the companies did, with the UN Sustainable Development Goals (SDGs).",
    "warnings": "Pages and files that could not be read, and other reasons for doubt.",
    "reports": "The files that were read.",
}
_WORDS = {
    "Values": {
        "A number": "The value in the standard unit. 0 means that the report gives zero.",
        "An amber number": "A check has flagged it, and its row says why.",
        NOT_FOUND: "No candidate was found. The report may still give it, in a chart for instance.",
        UNSURE: "There are candidates, and none is safe to choose. The source names the best.",
        NOT_DISCLOSED: "A reviewer has confirmed that the company does not give it.",
        "Change": "The value less the previous one. For a share, that is in percentage points.",
    },
    "Review and state": {
        NOT_REVIEWED: "Found by esglean. Nobody has checked it against the page.",
        "accepted": "A reviewer has confirmed it.",
        "picked, typed": "A reviewer chose another candidate than esglean did, or typed the value.",
        "passed over": "A candidate in whose place a reviewer decided otherwise.",
        "rejected": "A reviewer found it wrong.",
        "disputed": "Another reviewer's answer differs.",
    },
    "Choice": {
        "chosen": "The candidate that counts for its report, key figure and year.",
        "rival": "Another candidate is chosen.",
        UNSURE: "No candidate is chosen.",
    },
    "Columns": {
        "Score": "From 0 to 1. For a passage, the probability that it is on the topic, and for an "
        "initiative that it is one. For a figure, how well it fits. It does not rate the company.",
        "Page": "It counts from the first page of the file, whatever number is printed on it.",
    },
    "Kind": {kind.id: kind.description for kind in KINDS.values()},
}


def add_about(book: Book, facts: Iterable[tuple[str, str]], topics: Mapping[str, Topic]) -> None:
    """`facts` are on this workbook, such as its filters."""
    made = [("Made by", f"esglean {__version__}"), ("Workbook format", str(WORKBOOK_FORMAT))]
    rows = [
        *(("This workbook", *fact) for fact in (*facts, *made)),
        *(("Sheets", name, _SHEETS[name]) for name in book.names if name in _SHEETS),
        *((part, *word) for part, words in _WORDS.items() for word in words.items()),
        *(("Topics", one.name, f"{one.description} (id: {one.id})") for one in topics.values()),
    ]
    book.table("about", _COLUMNS, rows)
