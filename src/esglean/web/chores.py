"""Inside a worker: the long work on a workspace. Each returns a sentence on how it went."""

from pathlib import Path

from esglean.progress import Progress
from esglean.workspace.facade import Workspace


def update(folder: Path, password: str | None, progress: Progress) -> str:
    with Workspace(folder) as workspace:
        workspace.update(password=password, progress=progress)
    return "The library is up to date."


def retrain(folder: Path, reviewer: str, progress: Progress) -> str:
    with Workspace(folder) as workspace:
        model = workspace.retrain(reviewer=reviewer, progress=progress)
    if model.active:
        return f"Retrained: version {model.version} is now in use."
    return "Retrained, but the new model was not put to use. The Models page says why."


def roll_back(folder: Path, version: int | None, reviewer: str, progress: Progress) -> str:
    with Workspace(folder) as workspace:
        model = workspace.roll_back(version, reviewer=reviewer, progress=progress)
    return f"Version {model.version} is now in use."
