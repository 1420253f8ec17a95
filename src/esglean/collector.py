"""The garbage collector, in processes that are esglean's own. A user's Python is left as it is."""

import atexit
import gc

_NEW_OBJECTS = 100_000  # between collections. Python's own 700 is a fraction of a page


def collect_rarely() -> None:
    """Imports and reports make many objects and few cycles, so most collections find nothing."""
    if 0 < gc.get_threshold()[0] < _NEW_OBJECTS:
        gc.set_threshold(_NEW_OBJECTS)
        atexit.register(gc.freeze)  # or the last collections walk through every library again
