"""`compare`: companies against their peers."""

from collections.abc import Iterable
from os import PathLike

from esglean.profiles.comparison.records import Comparison, Peers
from esglean.workspace.facade import Workspace


def compare(
    workspace: Workspace | str | PathLike[str],
    *,
    sector: str | None = None,
    year: int | str | None = None,
    companies: str | Iterable[str] | None = None,
    topics: str | Iterable[str] | None = None,
    peers: Peers = "sector",
    materiality: str | PathLike[str] | None = None,
    equal_weights: bool = False,
    mode: str | float | None = None,
) -> Comparison:
    raise NotImplementedError
