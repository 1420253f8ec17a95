"""Whether a run may use a destination, and may remove what it finds there."""

import os
from collections.abc import Sequence

from esglean.batch.parts import State
from esglean.batch.places import Place
from esglean.batch.store import OWN, Store
from esglean.errors import UsageError
from esglean.wording import counted

_HARMLESS = (".", "lost+found", "Thumbs.db", "desktop.ini")


def check_destination(store: Store) -> None:
    """It must be missing, empty, or a batch's."""
    place = store.place
    if place.is_web:
        raise UsageError(f"{place}: a web address cannot be written to. Name a folder or a bucket.")
    if place.is_local and os.path.lexists(place.address) and not os.path.isdir(place.address):
        raise UsageError(f"{place}: a file, but a batch writes a folder of tables. Name a folder.")
    names = sorted(name for name in store.sizes("") if not name.startswith(_HARMLESS))
    if names and OWN not in names:
        listed = ", ".join(names[:3]) + (", …" if names[3:] else "")
        raise UsageError(
            f"{place}: it holds other files ({listed}). Name a new or empty folder, or the output "
            "of an earlier batch."
        )


def check_sources(
    place: Place, state: State | None, sources: Sequence[Place], foreign: int
) -> None:
    """Days of work must not go because a second source was given the same destination."""
    others = [name for name in state.sources if name not in map(str, sources)] if state else []
    if foreign and (others or not state):
        raise UsageError(
            f"{place}: it holds the results of {counted(foreign, 'file')} from "
            f"{', '.join(others) or 'another source'}. Name that source too, to keep them; add "
            "--prune, to remove them; or name another output."
        )
