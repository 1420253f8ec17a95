"""The long work on a workspace, each piece as a function that a worker runs."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from esglean.progress import Progress
from esglean.report import Failure
from esglean.wording import counted
from esglean.workers.job import Job
from esglean.workers.priority import give_way
from esglean.workers.task import Task
from esglean.workspace.exchange.outcomes import Exported, Imported
from esglean.workspace.facade import Workspace
from esglean.workspace.news.records import AddedNews
from esglean.workspace.records import ModelVersion

_QUIET_SECONDS = 24 * 3600.0  # it may be waiting for a command that is adding a thousand reports
_MOST_BYTES = 32 * 2**30


def job(chore: Callable[..., object], workspace: Workspace, *arguments: object) -> Job:
    task = Task(f"{__name__}:{chore.__name__}", _QUIET_SECONDS, _MOST_BYTES)
    return Job(task, workspace.folder, *arguments)


def _opened(folder: Path) -> Workspace:
    give_way()
    return Workspace(folder)


def update(folder: Path, password: str | None, progress: Progress) -> str:
    with _opened(folder) as workspace:
        workspace.update(password=password, progress=progress)
        failed = sum(bool(entry.error) for entry in workspace.reports())
    if failed:
        return f"{counted(failed, 'report')} could not be read. The Library page says why."
    return "The library is up to date."


def audit(folder: Path, progress: Progress) -> str:
    with _opened(folder) as workspace:
        return workspace.audit(progress=progress).summary


def retrain(folder: Path, reviewer: str, drop_doubted: bool, progress: Progress) -> str:
    with _opened(folder) as workspace:
        known = {one.version for one in (*workspace.models(), *workspace.news.models())}
        models = workspace.retrain_all(
            drop_doubted=drop_doubted, reviewer=reviewer, progress=progress
        )
    new = [one for one in models if one.version not in known]
    return " ".join(map(_what_became_of, new)) or models[0].outcome


def _what_became_of(model: ModelVersion) -> str:
    state = "is now in use" if model.active else "was not put to use"
    return (
        f"Model {model.version} {state}{' for news' * (model.subject == 'news')}. {model.outcome}"
    )


def rollback(folder: Path, version: int | None, reviewer: str, progress: Progress) -> str:
    with _opened(folder) as workspace:
        model = workspace.rollback(version, reviewer=reviewer, progress=progress)
    return f"Model {model.version} is now in use."


def add_news(
    folder: Path, path: Path, name: str, company: str, dates: str, progress: Progress
) -> list[AddedNews | Failure]:
    with _opened(folder) as workspace:
        return workspace.news.add(
            path, name=name, company=company, dates=dates, wait=False, progress=progress
        )


def export_news(folder: Path, filters: dict[str, Any], output: Path, progress: Progress) -> None:
    with _opened(folder) as workspace:
        workspace.news.write(workspace.news.articles(**filters), output)


def export(folder: Path, what: str, output: Path, topics: str, progress: Progress) -> Exported:
    with _opened(folder) as workspace:
        return workspace.export(output, what=what, topics=topics or None, progress=progress)


def export_comparison(
    folder: Path, choice: dict[str, Any], output: Path, progress: Progress
) -> None:
    from esglean.profiles.comparison.building import compare

    with _opened(folder) as workspace:
        compare(workspace, **choice).write(output)


def import_decisions(folder: Path, path: Path, reviewer: str, progress: Progress) -> Imported:
    with _opened(folder) as workspace:
        return workspace.import_decisions(path, reviewer=reviewer, progress=progress)
