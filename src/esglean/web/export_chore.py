"""The Library's export, as a function that a worker runs."""

from pathlib import Path

from esglean.progress import Progress
from esglean.workers.job import Job
from esglean.workers.priority import give_way
from esglean.workers.task import Task
from esglean.workspace.exchange.outcomes import Exported
from esglean.workspace.facade import Workspace

_TASK = Task(f"{__name__}:export", 24 * 3600.0, 32 * 2**30)  # as patient as the other chores


def export_job(workspace: Workspace, what: str, output: Path, topics: str) -> Job:
    return Job(_TASK, workspace.folder, what, output, topics)


def export(folder: Path, what: str, output: Path, topics: str, progress: Progress) -> Exported:
    give_way()
    with Workspace(folder) as workspace:
        return workspace.export(output, what=what, topics=topics or None, progress=progress)
