"""`Workspace.news`: all that the commands and the app can do with news."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from os import PathLike
from typing import Literal

from esglean.export.outputs import Output
from esglean.models.catalogue import ModelName
from esglean.progress import Progress, silent
from esglean.report import Failure
from esglean.storage import user_path
from esglean.workspace import history, upkeep
from esglean.workspace.database import Store
from esglean.workspace.deciding import name_of
from esglean.workspace.details import checked_details
from esglean.workspace.library import forget_unused_companies
from esglean.workspace.news import companies, intake, matching, reviewing
from esglean.workspace.news.articles import one_article
from esglean.workspace.news.coverage import coverage_of
from esglean.workspace.news.dates import checked_order
from esglean.workspace.news.lessons import news_readiness
from esglean.workspace.news.listing import write_articles
from esglean.workspace.news.records import (
    AddedNews,
    Article,
    Articles,
    Company,
    Coverage,
    NewsItem,
    NewsReadiness,
)
from esglean.workspace.news.rows import Reading
from esglean.workspace.news.selecting import Day, Selection, checked_issues, list_articles
from esglean.workspace.news.storing import remove_articles
from esglean.workspace.news.tagging import NewsView, tag_news, viewing_news
from esglean.workspace.records import Activation, Decision, ModelVersion
from esglean.workspace.scores import viewing

_AnyPath = str | PathLike[str]
_Names = str | Iterable[str]


class News:
    """A company is named by its name or an alias, and an issue by its code or name."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def add(
        self,
        paths: _AnyPath | Iterable[_AnyPath],
        *,
        company: str | None = None,
        dates: str | None = None,
        columns: _Names = (),
        fields: Mapping[str, str] | None = None,
        sheet: str | None = None,
        whole: bool | None = None,
        name: str | None = None,
        model: ModelName = None,
        wait: bool = True,
        progress: Progress = silent,
    ) -> list[AddedNews | Failure]:
        """Add the articles of files or folders, and label them. A bad file gives a `Failure`.

        `company` is for rows that name none. `dates` is day-first, month-first or year-first.
        `columns` names those of the text, and `fields` those of date, source, url and company.
        `name` stands for the file's own. Without `wait`, labelling is left for `update`.
        """
        how = Reading(
            company=checked_details(company).company,
            dates=checked_order(dates),
            columns=_listed(columns),
            fields=fields or {},
            sheet=sheet,
            whole=whole,
            name=name,
        )
        named = [paths] if isinstance(paths, str | PathLike) else paths
        results = intake.add_files(self._store, map(user_path, named), how, model, progress)
        if wait:
            self.update(progress=progress)
        return results

    def update(self, *, progress: Progress = silent) -> None:
        """Find companies and label articles, where that is still to do."""
        self.find_companies(progress=progress)
        if successor := upkeep.newer_encoder(self._store, "news"):
            self.use_model(successor, progress=progress)
        with self._viewing() as view:
            model = view.model if view.unscored_count() else None
        if model:
            tag_news(self._store, model, progress)

    def is_up_to_date(self) -> bool:
        with viewing_news(self._store) as view:
            is_behind = view.unscored_count() or not matching.is_matched(view.db)
        return not is_behind and not upkeep.newer_encoder(self._store, "news")

    def articles(
        self,
        company: str | None = None,
        *,
        issues: _Names | None = None,
        since: Day = None,
        until: Day = None,
        words: str | None = None,
        file: str | None = None,
        unmatched: bool = False,
        limit: int | None = None,
        offset: int = 0,
    ) -> Articles:
        """Latest first. `unmatched` gives those without a company."""
        asked = Selection(company, checked_issues(issues), since, until, words, file, unmatched)
        with self._viewing() as view:
            return list_articles(view, asked, limit, offset)

    def article(self, article: int) -> Article:
        with self._viewing() as view:
            return one_article(view, article)

    def write(self, found: Articles, output: Output = None, *, format: str | None = None) -> None:
        """Write what `articles` gave as a table, json, jsonl, csv or xlsx."""
        write_articles(found, output, format)

    def remove(self, articles: int | Iterable[int]) -> None:
        """Their decisions stay in the log, and apply again if the text comes back."""
        ids = [articles] if isinstance(articles, int) else list(articles)
        with self._viewing() as view:
            for id in ids:  # a wrong id must remove nothing
                one_article(view, id)
        remove_articles(self._store, ids)
        with self._store.writing() as db:
            forget_unused_companies(db)

    # Companies

    def companies(self) -> list[Company]:
        """Those of the reports, and those that the news was given with."""
        with self._viewing() as view:
            return companies.companies(view.db)

    def company(self, company: str) -> Company:
        with self._viewing() as view:
            return companies.companies(view.db, companies.find_company(view.db, company))[0]

    def coverage(self, company: str, *, limit: int = 3) -> list[Coverage]:
        """Each issue in its news, beside what its reports say. `limit` is for each side's words."""
        with self._viewing() as news, viewing(self._store) as view:
            return coverage_of(view, news, companies.find_company(news.db, company), limit)

    def add_aliases(self, company: str, aliases: _Names = (), *, create: bool = False) -> Company:
        """Other names, to be sought in all the news. `create` adds a company without reports."""
        with self._store.writing() as db:
            companies.add_aliases(db, company, _listed(aliases), create)
        return self.company(company)

    def remove_aliases(self, company: str, aliases: _Names) -> None:
        with self._store.writing() as db:
            companies.remove_aliases(db, company, _listed(aliases))

    def find_companies(self, *, progress: Progress = silent) -> None:
        """Finish matching after a change of names. Every other method spends a second at most."""
        matching.match(self._store, progress)

    def link(
        self, article: int, company: str, linked: bool = True, *, reviewer: str | None = None
    ) -> Article:
        """Say that the article concerns the company, or that it does not. That outlasts aliases."""
        self.article(article)
        with self._store.writing() as db:
            companies.set_link(db, article, company, linked, name_of(reviewer))
        return self.article(article)

    # Review

    def queue(
        self,
        issues: _Names | None = None,
        *,
        company: str | None = None,
        show: reviewing.NewsShow = "new",
        reviewer: str | None = None,
        limit: int = 20,
    ) -> list[NewsItem]:
        """The next labels to review, those nearest their threshold first.

        `show` picks those that nobody decided, that `reviewer` skipped, that only others decided,
        or on which reviewers disagree.
        """
        asked = Selection(company, checked_issues(issues))
        with self._viewing() as view:
            return reviewing.next_items(view, asked, show, name_of(reviewer), limit)

    def decide(
        self,
        article: int,
        issue: str,
        answer: Literal["accept", "reject", "skip", "note"],
        *,
        note: str = "",
        reviewer: str | None = None,
        id: str | None = None,
    ) -> Decision:
        """As `Workspace.decide`, in the same log. `Workspace.undo` takes it back."""
        return reviewing.decide(self._store, article, issue, answer, note, name_of(reviewer), id)

    def decisions(self, article: int | None = None) -> Iterator[Decision]:
        with self._store.reading() as db:
            yield from reviewing.logged_on(db, article)

    # The model of news. Each method is as that of `Workspace`.

    def models(self) -> list[ModelVersion]:
        with self._store.reading() as db:
            return history.versions(self._store, db, "news")

    def activations(self) -> list[Activation]:
        with self._store.reading() as db:
            return history.activations(db, "news")

    def readiness(self) -> NewsReadiness:
        with viewing_news(self._store) as view:
            return news_readiness(view)

    def retrain(self, *, reviewer: str | None = None, progress: Progress = silent) -> ModelVersion:
        from esglean.workspace.retraining import retrain

        return retrain(self._store, "news", reviewer=name_of(reviewer), progress=progress)

    def rollback(
        self,
        version: int | None = None,
        *,
        reviewer: str | None = None,
        progress: Progress = silent,
    ) -> ModelVersion:
        return upkeep.go_back(self._store, version, name_of(reviewer), progress, "news")

    def use_model(
        self, model: ModelName, *, reviewer: str | None = None, progress: Progress = silent
    ) -> ModelVersion:
        from esglean.workspace.retraining import change_base

        named = model or intake.SHIPPED_MODEL
        return change_base(
            self._store, named, "news", reviewer=name_of(reviewer), progress=progress
        )

    def _viewing(self) -> AbstractContextManager[NewsView]:
        matching.match_if_quick(self._store)
        return viewing_news(self._store)


def _listed(names: _Names) -> list[str]:
    return [names] if isinstance(names, str) else list(names)
