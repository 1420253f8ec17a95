"""For the functions that take a `Workspace` or its folder."""

from contextlib import AbstractContextManager, nullcontext
from os import PathLike

from esglean.workspace.facade import Workspace

AnyWorkspace = Workspace | str | PathLike[str]


def opening(workspace: AnyWorkspace, create: bool = False) -> AbstractContextManager[Workspace]:
    """It closes only what it opened."""
    if isinstance(workspace, Workspace):
        return nullcontext(workspace)
    return Workspace(workspace, create=create)
