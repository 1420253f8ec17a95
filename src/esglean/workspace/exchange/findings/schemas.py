"""The columns that an export adds to those of `analyse`."""

from esglean.export.columns import Column
from esglean.export.schemas import TABLES

_COMPANY = Column("company", "text", "As it is in the library.")
_SECTOR = Column("sector", "text", "As it is in the library.")
_REPORT = Column("report", "integer", "Its id in the library, as `esglean list` gives it.")
_DETAILS = (_COMPANY, Column("year", "integer", "That of the report."), _SECTOR, _REPORT)
# A figure has a year of its own, and a target has two.
_DETAILS_APART = (
    _COMPANY,
    Column("report_year", "integer", "That of the report."),
    _SECTOR,
    _REPORT,
)
REVIEW = (
    Column("state", "text", "What the review has decided."),
    Column("disputed", "boolean", "Whether another reviewer's answer differs."),
    Column("reviewer", "text", "Who gave the answer that stands."),
    Column("reviewed_at", "text", "When, in UTC."),
    Column("notes", "texts", "Each as reviewer: note."),
)
ADDED = {
    "figures": (*_DETAILS_APART, *REVIEW),
    "targets": _DETAILS_APART,
    "findings": (*_DETAILS, *REVIEW),
    "initiatives": (*_DETAILS, *REVIEW),
    "warnings": (),
    "reports": _DETAILS,
}
EXPORTED = {name: (*columns, *ADDED[name]) for name, columns in TABLES.items()}
