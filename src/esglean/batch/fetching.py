"""A file as a path on this machine, which is what the readers need."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from esglean.batch.places import Place
from esglean.storage import scratch_folder

_SUFFIX = re.compile(r"\.[a-z0-9]{1,10}(?:\.gz)?$")  # kept, as it tells Markdown from text


@contextmanager
def fetched(place: Place, within: str | None = None) -> Iterator[Path]:
    """The file itself, or a copy of a URL that lasts for the block. Raises `InputError`."""
    if place.is_local:
        yield Path(place.address)
        return
    with scratch_for(place, within) as copy:
        with place.reading():
            fs, path = place.opened()
            fs.invalidate_cache()
            fs.get_file(path, str(copy))
        yield copy


@contextmanager
def scratch_for(place: Place, within: str | None = None) -> Iterator[Path]:
    with scratch_folder(Path(within) if within else None) as folder:
        yield Path(folder, "report" + "".join(_SUFFIX.findall(place.name.lower())))
