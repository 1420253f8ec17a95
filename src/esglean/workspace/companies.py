"""Which company a typed name means, for every command."""

from esglean.errors import UsageError
from esglean.wording import did_you_mean
from esglean.workspace.database import Db
from esglean.workspace.news.matching import Directory
from esglean.workspace.words import encodable, letters_of


def find_company(db: Db, typed: str, with_reports: bool = True) -> int:
    """By its name or an alias, with or without the legal form. What fits two is refused."""
    directory = Directory.of(db)
    reporting = {id for (id,) in db.execute("SELECT DISTINCT company FROM reports")}
    if (company := directory.company(typed)) and (company in reporting or not with_reports):
        return company
    names = (name for id, name, _ in sorted(directory.names) if id in reporting or not with_reports)
    lister = "esglean list" if with_reports else "esglean news companies"
    hint = did_you_mean(letters_of(typed), {letters_of(name): name for name in names})
    fault = "library has no report of the" if with_reports else "workspace has no"
    raise UsageError(
        f"The {fault} company '{encodable(typed)}'.{hint or f' `{lister}` lists them.'}"
    )


def company_name(db: Db, typed: str) -> str:
    query = "SELECT name FROM companies WHERE id = ?"
    return str(db.execute(query, (find_company(db, typed),)).fetchone()[0])
