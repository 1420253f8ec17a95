"""`Workspace`: all that the commands and the app can do with one."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Literal, Self

from esglean.models.catalogue import ModelName
from esglean.progress import Progress, silent
from esglean.report import Failure
from esglean.storage import user_path
from esglean.taxonomy import Topic
from esglean.taxonomy.definitions import TopicDefinition
from esglean.workspace import (
    deciding,
    decisions,
    doubts,
    history,
    intake,
    library,
    passages,
    queue,
    search,
    tally,
    upkeep,
)
from esglean.workspace.database import Store
from esglean.workspace.details import checked_details
from esglean.workspace.explaining import Explainer
from esglean.workspace.figures.facade import Figures
from esglean.workspace.news.facade import News
from esglean.workspace.own import definitions
from esglean.workspace.own.learning import learn_if_quick, learn_topics, load_head
from esglean.workspace.readiness import Readiness, measure_readiness
from esglean.workspace.recall import aims
from esglean.workspace.records import (
    Activation,
    Added,
    Decision,
    Disagreement,
    Entry,
    Facets,
    Hits,
    ModelVersion,
    Neighbour,
    Order,
    Passage,
    QueueItem,
    ReviewedReport,
    Show,
    Tally,
)
from esglean.workspace.scope import Scope
from esglean.workspace.scores import viewing
from esglean.workspace.summaries.counting import count_ahead
from esglean.workspace.summaries.facade import Summaries
from esglean.workspace.topics import all_topics, chosen_topics, refresh_topics

if TYPE_CHECKING:
    from esglean.export.tradeoff import Tradeoff
    from esglean.training.audit.records import Audit
    from esglean.workspace.drift import Drift
    from esglean.workspace.exchange.outcomes import Exported, Imported
    from esglean.workspace.pictures import Picture
    from esglean.workspace.recall.estimates import RecallSettings

log = logging.getLogger(__name__)

_AnyPath = str | PathLike[str]
_Topics = str | Iterable[str] | None
_Report = int | str  # an id, a file's name, or the start of its SHA-256
_Year = int | str | None


class Workspace:
    """A library of reports, the decisions on them, and the models that learnt from those.

    Threads and processes may share one. `create` makes it in a missing or empty folder, with
    `model` as its first model. `reviewer` defaults to the user's login name throughout.

    >>> with esglean.Workspace("new-study", create=True) as workspace:
    ...     added = workspace.add("report.pdf", company="Brindlewick", year=2025)
    ...     (item,) = workspace.queue("water", limit=1)
    ...     decision = workspace.decide(item.passage.id, "water", "accept")
    ...     workspace.tally()["water"].accepted
    1
    """

    def __init__(self, folder: _AnyPath, *, create: bool = False, model: ModelName = None) -> None:
        self._store = Store(user_path(folder), create)
        self._explainer = Explainer()
        refresh_topics(self._store)
        upkeep.start_with(self._store, model)

    @property
    def folder(self) -> Path:
        return self._store.folder

    @property
    def news(self) -> News:
        """Articles about its companies, the decisions on them, and their model."""
        return News(self._store)

    @property
    def figures(self) -> Figures:
        """Key figures by company, year and metric, the decisions on them, and own metrics."""
        return Figures(self._store)

    @property
    def summaries(self) -> Summaries:
        """What each report says on each topic in counts, and the weights of the topics."""
        return Summaries(self._store)

    def close(self) -> None:
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: object, trace: TracebackType | None
    ) -> None:
        self.close()

    # The library

    def add(
        self,
        paths: _AnyPath | Iterable[_AnyPath] = (),
        *,
        company: str | None = None,
        year: _Year = None,
        sector: str | None = None,
        manifest: _AnyPath | None = None,
        password: str | None = None,
        workers: int | None = None,
        progress: Progress = silent,
    ) -> list[Added | Failure]:
        """Copy in files, folders or a manifest's files, read them and score them.

        Adding a file again only fills in details that it lacks. A bad file gives a `Failure`.
        """
        plan = intake.planned(paths, checked_details(company, year, sector), manifest, self.folder)
        return intake.add(self._store, plan, password, workers, progress)

    def receive(
        self,
        path: _AnyPath,
        *,
        name: str | None = None,
        company: str | None = None,
        year: _Year = None,
        sector: str | None = None,
    ) -> list[Added]:
        """Copy in one file, under `name`, and leave it waiting for `update`."""
        details = checked_details(company, year, sector)
        return intake.receive(self._store, user_path(path), details, name)

    def update(
        self,
        *,
        password: str | None = None,
        workers: int | None = None,
        progress: Progress = silent,
    ) -> None:
        """Do what is left to do: read reports, find figures, label news, and rebuild scores."""
        upkeep.catch_up(self._store, password, workers, progress)
        if successor := upkeep.newer_encoder(self._store):
            self.use_model(successor, progress=progress)
        self.news.update(progress=progress)

    def is_up_to_date(self) -> bool:
        is_behind = upkeep.is_behind(self._store) or upkeep.newer_encoder(self._store)
        return not is_behind and self.news.is_up_to_date()

    def reports(self) -> list[Entry]:
        """By company, latest year first."""
        with viewing(self._store) as view:
            return library.entries(view)

    def facets(self) -> Facets:
        """What a search or a queue can be narrowed to. Far quicker than `reports`."""
        with self._store.reading() as db:
            return library.facets(db)

    def entry(self, report: _Report) -> Entry:
        with viewing(self._store) as view:
            return library.find_entry(view, report)

    def report(self, report: _Report) -> ReviewedReport:
        with viewing(self._store) as view:
            return passages.reviewed_report(view, library.find_entry(view, report))

    def edit(
        self,
        report: _Report,
        *,
        company: str | None = None,
        year: _Year = None,
        sector: str | None = None,
    ) -> Entry:
        """Correct a report's details. None leaves one as it is, and "" empties it."""
        entry = self.entry(report)
        library.edit(self._store, entry, company, year, sector)
        return self.entry(entry.id)

    def remove(self, report: _Report) -> Entry:
        """Its decisions stay in the log, and apply again if the file comes back."""
        entry = self.entry(report)
        library.remove(self._store, entry)
        upkeep.sweep_if_idle(self._store)
        return entry

    def reread(self, report: _Report) -> None:
        """Have the next `update` read it again, as after an upgrade. Decisions carry over."""
        library.set_waiting(self._store, self.entry(report).id)

    def topics(self) -> dict[str, Topic]:
        with self._store.reading() as db:
            return all_topics(db)

    def passage(self, passage: int) -> Passage:
        with viewing(self._store) as view:
            return passages.one_passage(view, passage)

    def page(self, report: _Report, page: int | None) -> ReviewedReport:
        """As `report`, with only the units that stand on one page, wholly or in part."""
        with viewing(self._store) as view:
            return passages.reviewed_page(view, library.find_entry(view, report), page)

    def page_picture(self, report: _Report, page: int, *, password: str | None = None) -> "Picture":
        """A PDF's page as a JPEG. For any other file, `InputError` says why there is none."""
        from esglean.workspace.pictures import page_picture

        return page_picture(self.folder, self.entry(report), page, password)

    def search(
        self,
        words: str,
        *,
        topics: _Topics = None,
        kind: str | None = None,
        company: str | None = None,
        year: _Year = None,
        sector: str | None = None,
        report: _Report | None = None,
        mode: str | float | None = None,
        limit: int = 20,
        offset: int = 0,
    ) -> Hits:
        """Passages with all the words, best first. "Quotes" make a phrase, and word* a prefix."""
        with viewing(self._store, mode) as view:
            scope = Scope.of(view, topics, company, year, sector, report)
            return search.search(view, words, scope, kind, limit, offset)

    # The user's own topics

    def add_topics(
        self,
        sources: definitions.Source | Iterable[definitions.Source],
        *,
        wait: bool = True,
        progress: Progress = silent,
    ) -> list[TopicDefinition]:
        """Add definitions, TOML files of them, or ready topics by name, and score the library.

        One whose id is known is changed, and keeps its decisions. A fault adds none. Without
        `wait`, scoring that would take long is left for `update`.
        """
        found = definitions.gathered(sources)
        with self._store.writing() as db:
            definitions.store_definitions(db, found)
        if wait:
            learn_topics(self._store, progress)
        else:
            learn_if_quick(self._store)
        return found

    def own_topics(self) -> dict[str, TopicDefinition]:
        with self._store.reading() as db:
            return definitions.own_definitions(db)

    def export_topics(self, output: _AnyPath | None = None, *, topics: _Topics = None) -> None:
        """Write definitions as the TOML that `add_topics` reads, by default to standard output."""

        with self._store.reading() as db:
            found = definitions.find_definitions(db, topics or self.own_topics())
        definitions.write_definitions(found, output)

    def remove_topics(self, topics: str | Iterable[str]) -> list[TopicDefinition]:
        """Their decisions stay in the log, and train them again if they come back."""
        with self._store.writing() as db:
            for one in (found := definitions.find_definitions(db, topics)):
                definitions.delete_definition(db, one.id)
        learn_if_quick(self._store)
        return found

    def learn_topics(self) -> bool:
        """Let own topics learn from new decisions, as `queue` and `export` do by themselves.

        False in a library that is too large for that to be quick. There `update` does it.
        """
        return learn_if_quick(self._store)

    # Review

    def queue(
        self,
        topics: _Topics = None,
        *,
        company: str | None = None,
        year: _Year = None,
        sector: str | None = None,
        report: _Report | None = None,
        order: Order = "confident",
        show: Show = "new",
        reviewer: str | None = None,
        limit: int = 20,
    ) -> list[QueueItem]:
        """The next passages to review, each on one topic.

        The order `nearby` is `confident`, with the neighbours of unexpected acceptances moved up.
        `show` picks those that nobody decided, that `reviewer` skipped, that only others decided,
        on which reviewers disagree, or that `audit` doubted, the likeliest mistake first.
        """
        learn_if_quick(self._store)
        with viewing(self._store) as view:
            scope = Scope.of(view, topics, company, year, sector, report)
            return queue.next_items(view, scope, order, show, deciding.name_of(reviewer), limit)

    def tally(
        self,
        topics: _Topics = None,
        *,
        company: str | None = None,
        year: _Year = None,
        sector: str | None = None,
        report: _Report | None = None,
    ) -> dict[str, Tally]:
        """For each topic, what was decided, and how many relevant passages are likely to remain."""
        with viewing(self._store) as view:
            return tally.tallies(view, Scope.of(view, topics, company, year, sector, report))

    def driving_words(self, passage: int, topic: str) -> tuple[tuple[int, int, float], ...]:
        """The (start, end, weight) of the words that raise the passage's score the most."""
        with viewing(self._store) as view:
            found = passages.one_passage(view, passage)
            own = (view.own[topic], load_head(view.db, topic)) if topic in view.own else None
        language = found.report.language or ""
        return self._explainer.driving_words(view.model, found.unit.text, topic, language, own)

    def nearest_decided(self, passage: int, topic: str, limit: int = 3) -> list[Neighbour]:
        with viewing(self._store) as view:
            return self._explainer.nearest_decided(view, passage, topic, limit)

    def decide(
        self,
        passage: int,
        topic: str,
        answer: Literal["accept", "reject", "skip", "note"],
        *,
        note: str = "",
        reviewer: str | None = None,
        id: str | None = None,
    ) -> Decision:
        """Answer for one topic of one passage. Its other topics stay unknown.

        It is on the disk when this returns. A second call with the same `id` adds nothing.
        """
        draft = deciding.Draft((passage,), "topic", answer, topic, None, note, reviewer, id)
        return deciding.save(self._store, draft)

    def decide_kind(
        self,
        passage: int,
        kind: str,
        *,
        note: str = "",
        reviewer: str | None = None,
        id: str | None = None,
    ) -> Decision:
        draft = deciding.Draft((passage,), "kind", "accept", None, kind, note, reviewer, id)
        return deciding.save(self._store, draft)

    def decide_initiative(
        self,
        passages: Sequence[int],
        answer: Literal["accept", "reject"] = "accept",
        *,
        sdgs: Iterable[int] = (),
        note: str = "",
        reviewer: str | None = None,
        id: str | None = None,
    ) -> Decision:
        """Say that a run of passages is one initiative, or none. It replaces those it overlaps."""
        goals = tuple(sdgs) if answer == "accept" else None
        draft = deciding.Draft(
            tuple(passages), "initiative", answer, None, goals, note, reviewer, id
        )
        return deciding.save(self._store, draft)

    def undo(self, decision: str | None = None, *, reviewer: str | None = None) -> Decision:
        """Take back and return a decision of yours, by default the last. The log keeps both."""
        return deciding.undo(self._store, decision, deciding.name_of(reviewer))

    def decisions(self, passage: int | None = None) -> Iterator[Decision]:
        """The whole log, or that of one passage, oldest first."""
        with self._store.reading() as db:
            yield from decisions.logged(db, passage)

    def disagreements(self, limit: int = 200) -> list[Disagreement]:
        with viewing(self._store) as view:
            return queue.disagreements(view, limit)

    # How much is flagged

    def recall(self, topics: _Topics = None) -> "RecallSettings":
        """The mode, and each topic's target, threshold, and likely recall and precision."""
        from esglean.workspace.recall.estimates import recall_settings

        with viewing(self._store) as view:
            return recall_settings(view, chosen_topics(view.db, topics))

    def tradeoff(self, topic: str | None = None) -> "Tradeoff":
        """What each mode is likely to give in this library, over all topics or for one."""
        from esglean.workspace.recall.estimates import library_tradeoff

        with viewing(self._store) as view:
            return library_tradeoff(view, chosen_topics(view.db, topic))

    def set_mode(self, mode: str | float, *, reviewer: str | None = None) -> str:
        """For the topics without a target: balanced, recall, f2 to f10, or a threshold."""
        with viewing(self._store) as view:
            point = view.card.point(mode)
        aims.save_mode(self._store, point, deciding.name_of(reviewer))
        count_ahead(self._store)
        return point.mode

    def set_recall_target(
        self, topics: _Topics, target: float | str | None, *, reviewer: str | None = None
    ) -> float | None:
        """Flag enough to find this share of each of `topics` (None: all). None removes it."""
        from esglean.workspace.recall.estimates import scored_topics

        recall = aims.checked_target(target)
        with viewing(self._store) as view:
            chosen = scored_topics(view, chosen_topics(view.db, topics))
            chosen = tuple(one for one in chosen if view.flagging.targets.get(one) != recall)
        aims.save_targets(self._store, chosen, recall, deciding.name_of(reviewer))
        count_ahead(self._store)
        return recall

    def audit(
        self,
        path: _AnyPath | None = None,
        *,
        topics: _Topics = None,
        model: ModelName = None,
        languages: str | Iterable[str] | None = None,
        progress: Progress = silent,
    ) -> "Audit":
        """Find the decisions most likely wrong, and put them in the queue `show="doubted"`.

        Given the `path` of a labelled file, audit that as `esglean.audit` does, and queue those of
        its doubts that stand in the library's reports.
        """
        from esglean.workspace.auditing import audit

        return audit(self._store, path, topics, model, languages, progress)

    def doubt_count(self) -> int:
        """How many doubted labels wait for an answer."""
        with viewing(self._store) as view:
            return len(doubts.waiting(view, Scope.of(view)))

    # Models

    def models(self) -> list[ModelVersion]:
        with self._store.reading() as db:
            return history.versions(self._store, db, "reports")

    def activations(self) -> list[Activation]:
        with self._store.reading() as db:
            return history.activations(db)

    def readiness(self) -> Readiness:
        """What `retrain` would have to learn from."""
        return measure_readiness(self._store)

    def retrain(
        self,
        *,
        drop_doubted: bool = False,
        reviewer: str | None = None,
        progress: Progress = silent,
    ) -> ModelVersion:
        """Learn from the decisions. The result is `active` only if it is no worse.

        `drop_doubted` runs `audit` first, and leaves out the decisions that it doubts.
        """
        from esglean.workspace.retraining import retrain

        with self._store.busy():
            name = deciding.name_of(reviewer)
            return retrain(self._store, drop_doubted=drop_doubted, reviewer=name, progress=progress)

    def retrain_all(
        self,
        *,
        drop_doubted: bool = False,
        reviewer: str | None = None,
        progress: Progress = silent,
    ) -> list[ModelVersion]:
        """`retrain` and `news.retrain`, each if it has decisions to learn from."""
        on_news, results = self.news.readiness().decisions, []
        if self.readiness().decisions or not on_news:
            results.append(
                self.retrain(drop_doubted=drop_doubted, reviewer=reviewer, progress=progress)
            )
        if on_news:
            results.append(self.news.retrain(reviewer=reviewer, progress=progress))
        return results

    def rollback(
        self,
        version: int | None = None,
        *,
        reviewer: str | None = None,
        progress: Progress = silent,
    ) -> ModelVersion:
        """Use a kept model again: by default the one before the present one."""
        return upkeep.go_back(self._store, version, deciding.name_of(reviewer), progress)

    def use_model(
        self, model: ModelName, *, reviewer: str | None = None, progress: Progress = silent
    ) -> ModelVersion:
        """Change the base model. If the present one is retrained, it is fitted again on that."""
        from esglean.workspace.retraining import change_base

        with self._store.busy():
            name = deciding.name_of(reviewer)
            return change_base(self._store, model, reviewer=name, progress=progress)

    def drift(self, topics: _Topics = None, *, since: int | str | None = None) -> "Drift":
        from esglean.workspace.drift import measure_drift

        return measure_drift(self._store, topics, since=since)

    # Exchange

    def export(
        self,
        output: _AnyPath | None = None,
        *,
        what: str = "findings",
        format: str | None = None,
        topics: _Topics = None,
        companies: str | Iterable[str] | None = None,
        years: int | str | Iterable[int | str] | None = None,
        sector: str | None = None,
        report: _Report | None = None,
        states: str | Iterable[str] | None = None,
        mode: str | float | None = None,
        password: str | None = None,
        progress: Progress = silent,
    ) -> "Exported":
        """Write findings, initiatives, decisions, training or label-studio, whole or not at all.

        `format` follows the suffix of `output`; without one it goes to standard output. `states`
        are among unreviewed, accepted, rejected, disputed and all. Default: all but rejected.
        """
        from esglean.workspace.exchange.exporting import export
        from esglean.workspace.exchange.request import Request

        learn_if_quick(self._store)
        asked = Request(
            what, format, topics, companies, years, sector, report, states, password, mode
        )
        return export(self._store, output, asked, progress)

    def import_decisions(
        self, path: _AnyPath, *, reviewer: str | None = None, progress: Progress = silent
    ) -> "Imported":
        """Add the decisions that `export` or Label Studio wrote. A faulty file adds none.

        `reviewer` stands for annotators whom a Label Studio file gives only as numbers.
        """
        from esglean.workspace.exchange.importing import import_file

        imported = import_file(self._store, user_path(path), reviewer, progress)
        if self.own_topics():
            learn_topics(self._store, progress)
        count_ahead(self._store)
        self.figures.update(progress=progress)
        return imported
