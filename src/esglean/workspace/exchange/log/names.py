"""What each file is called, also while the library lacks it."""

from collections.abc import Mapping

from esglean.workspace.database import Db
from esglean.workspace.exchange.log.records import ReportName


def report_names(db: Db) -> dict[str, ReportName]:
    absent = db.execute("SELECT sha256, name, company, year FROM absent_reports").fetchall()
    present = db.execute(
        "SELECT sha256, reports.name, companies.name, year "
        "FROM reports LEFT JOIN companies ON companies.id = company"
    ).fetchall()
    return {sha256: ReportName(*name) for sha256, *name in (*absent, *present)}


def remember_names(db: Db, names: Mapping[str, ReportName]) -> None:
    rows = [(sha256, *name) for sha256, name in names.items() if any(name)]
    db.executemany("INSERT OR IGNORE INTO absent_reports VALUES (?, ?, ?, ?)", rows)


def present_documents(db: Db) -> set[str]:
    rows = db.execute("SELECT sha256 FROM reports UNION SELECT digest FROM copies")
    return {sha256 for (sha256,) in rows}
