"""Which reviewer was handed which passages, so that two at once do not get the same ones."""

import threading
import time
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple, TypeVar

from esglean.workspace.news.records import NewsItem
from esglean.workspace.records import QueueItem

LEASE_SECONDS = 90.0  # an open page renews its own well before that

Key = tuple[int, str]  # a passage and a topic, or an article and an issue
_Item = TypeVar("_Item", QueueItem, NewsItem)


class _Lease(NamedTuple):
    reviewer: str
    queue: Hashable
    ends: float


class Leases:
    """They live in memory. After a restart, the worst case is a second opinion."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._held: dict[Key, _Lease] = {}

    def hand_out(
        self,
        reviewer: str,
        queue: Hashable,
        limit: int,
        next_items: Callable[[int], list[_Item]],
        on_screen: Iterable[Key] = (),
    ) -> tuple[list[_Item], int]:
        """Up to `limit` items that nobody else holds, and how many were passed over.

        They take the place of those that `reviewer` was handed from the same `queue` before.
        """
        with self._lock:
            now = self._clock()
            self._held = {
                key: lease
                for key, lease in self._held.items()
                if lease.ends > now and (lease.reviewer, lease.queue) != (reviewer, queue)
            }
            taken = {key for key, one in self._held.items() if one.reviewer != reviewer}
            found = next_items(limit + len(taken))
            free: list[_Item] = [item for item in found if _key(item) not in taken]
            for key in {*on_screen, *map(_key, free[:limit])} - taken:
                self._held[key] = _Lease(reviewer, queue, now + LEASE_SECONDS)
        return free[:limit], len(found) - len(free)


def _key(item: QueueItem | NewsItem) -> Key:
    if isinstance(item, NewsItem):
        return item.article.id, item.issue
    return item.passage.id, item.topic
