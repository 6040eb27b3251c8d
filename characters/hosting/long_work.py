"""One bound on work that may take long: odds, NPCs, exports and imports.

Python runs one thread at a time, so every busy thread slows each roll. Play in a campaign never
comes through here.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore

from .limits import OverLimit

PLACES = 2
WAIT_SECONDS = 5

_places = BoundedSemaphore(PLACES)


@contextmanager
def long_work() -> Iterator[None]:
    """Wait a little for a place, or be refused. It also decorates a view."""
    if not _places.acquire(timeout=WAIT_SECONDS):
        raise OverLimit("The server is busy with other people's odds and downloads.", WAIT_SECONDS)

    try:
        yield
    finally:
        _places.release()
