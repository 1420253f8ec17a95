"""Articles, companies and coverage, as tables for people and as rows for programs."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from rich.console import Console
from rich.table import Column

from esglean.export.listing import write_listing
from esglean.export.outputs import Output
from esglean.export.table.parts import (
    filled_table,
    number_column,
    text_columns,
)
from esglean.taxonomy import ISSUES
from esglean.workspace.news.records import Article, Articles, Company, Coverage

_Row = dict[str, Any]

_ARTICLE_COLUMNS = (
    *("id", "date", "companies", "title", "issues", "issue_names", "scores", "evidence", "topics"),
    *("accepted", "rejected", "sources", "urls", "body"),
)
_COMPANY_COLUMNS = ("name", "aliases", "sector", "report_count", "article_count")
_COVERAGE_COLUMNS = (
    *("issue", "name", "article_count", "first", "last", "topics", "disclosure", "passage_count"),
    *("headline", "sentence", "text", "source", "page", "report", "passage"),
)


def write_articles(found: Articles, output: Output = None, format: str | None = None) -> None:
    def shown(row: _Row) -> Iterable[object]:
        named = zip(row["issues"], row["issue_names"], strict=True)
        issues = ", ".join(
            f"{code} {name}{' ✓' * (code in row['accepted'])}" for code, name in named
        )
        issues = issues or ("No ESG issue" if row["labelled"] else "Not labelled yet")
        companies, sources = (", ".join(row[key]) for key in ("companies", "sources"))
        return row["id"], row["date"], companies, headlines[row["id"]], issues, sources

    headlines = {one.id: one.headline for one in found.articles}
    rows, envelope = (
        map(_article_row, found.articles),
        {"total": found.total, "remark": found.remark},
    )
    heads = [number_column("Id"), Column("Date", no_wrap=True)]
    heads += text_columns("Company", "Headline", "Issues", "Sources")
    _write(output, format, "articles", _ARTICLE_COLUMNS, list(rows), envelope, heads, shown)


def write_companies(
    companies: Sequence[Company], output: Output = None, format: str | None = None
) -> None:
    def shown(row: _Row) -> Iterable[object]:
        return (row | {"aliases": "; ".join(row["aliases"])}).values()

    rows = [{key: getattr(one, key) for key in _COMPANY_COLUMNS} for one in companies]
    heads = [
        *text_columns("Company", "Aliases", "Sector"),
        *map(number_column, ("Reports", "Articles")),
    ]
    _write(output, format, "companies", _COMPANY_COLUMNS, rows, {}, heads, shown)


def write_coverage(
    coverage: Sequence[Coverage], output: Output = None, format: str | None = None
) -> None:
    def shown(row: _Row) -> Iterable[object]:
        page = f", page {row['page']}" if row["page"] else ""
        said = {"silent": "Nothing found", "no reports": "No reports"}.get(row["disclosure"])
        said = said or f"{row['text']} ({row['source']}{page})"
        issue = f"{row['issue']} {row['name']}"
        return issue, row["article_count"], row["headline"], row["passage_count"], said

    issue, news, reports = text_columns("Issue", "Latest news", "In its reports")
    heads = [issue, number_column("Articles"), news, number_column("Passages"), reports]
    rows = list(map(_coverage_row, coverage))
    _write(output, format, "issues", _COVERAGE_COLUMNS, rows, {}, heads, shown)


def _write(
    output: Output,
    format: str | None,
    key: str,
    columns: Sequence[str],
    rows: list[_Row],
    envelope: _Row,
    heads: Sequence[Column],
    shown: Callable[[_Row], Iterable[object]],
) -> None:
    def show(console: Console) -> None:
        if rows:
            console.print(filled_table(heads, map(shown, rows)))

    write_listing(output, format, key, columns, rows, show, envelope)


def _article_row(article: Article) -> _Row:
    issues, verdicts = [ISSUES[code] for code in article.issues], article.verdicts
    return {
        "id": article.id,
        "date": article.date and article.date.isoformat(),
        "companies": article.companies,
        "title": article.title,
        "issues": article.issues,
        "issue_names": tuple(issue.name for issue in issues),
        "scores": tuple(article.scores.get(code) for code in article.issues),
        "evidence": tuple(map(article.sentence, article.issues)),
        "topics": tuple(dict.fromkeys(topic for issue in issues for topic in issue.topics)),
        "accepted": tuple(sorted(code for code, one in verdicts.items() if one.accepted)),
        "rejected": tuple(sorted(code for code, one in verdicts.items() if not one.accepted)),
        "sources": article.sources,
        "urls": tuple(dict.fromkeys(copy.url for copy in article.copies if copy.url)),
        "body": article.body,
        "labelled": bool(article.scores),
    }


def _coverage_row(one: Coverage) -> _Row:
    dates = sorted(date.isoformat() for date in one.dates if date)
    article, passage = next(iter(one.articles), None), next(iter(one.passages), None)
    return {
        "issue": one.issue.code,
        "name": one.issue.name,
        "article_count": len(one.dates),
        "first": min(dates, default=None),
        "last": max(dates, default=None),
        "topics": one.issue.topics,
        "disclosure": one.disclosure,
        "passage_count": sum(one.passage_counts.values()),
        "headline": article and article.headline,
        "sentence": article and article.sentence(one.issue.code),
        "text": passage and passage.unit.text,
        "source": passage and passage.report.name,
        "page": passage and passage.unit.page,
        "report": passage and passage.report.id,
        "passage": passage and passage.id,
    }
