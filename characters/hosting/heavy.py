"""Work that takes long: costly odds, exports, imports and actions on a large party.

It must not hold up anyone's roll. So it never has all of a server's threads, and one piece runs at
a time, since Python would not run several any faster.
"""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from threading import BoundedSemaphore, RLock
from typing import TypeVar

THREADS = 8

_places = BoundedSemaphore(THREADS - 2)
_turn = RLock()

# A roll lets go of the interpreter for each row that it reads, and by default waits 5 ms to get it
# back from a busy thread.
_SWITCH_SECONDS = 0.0001

T = TypeVar("T")


class OverLimit(Exception):
    def __init__(self, message: str, retry_after: int) -> None:
        super().__init__(message)
        self.retry_after = retry_after


@contextmanager
def place() -> Iterator[None]:
    """Hold one of the threads that such work may have, or be refused."""
    if not _places.acquire(blocking=False):
        raise OverLimit("The server is busy with other people's odds and downloads.", 5)

    try:
        yield
    finally:
        _places.release()


@contextmanager
def turn() -> Iterator[None]:
    """Never take one inside a transaction, which would then wait for other people's work."""
    with _turn:
        usual = sys.getswitchinterval()
        sys.setswitchinterval(_SWITCH_SECONDS)

        try:
            yield
        finally:
            sys.setswitchinterval(usual)


def turn_by_turn(pieces: Iterable[T]) -> Iterator[T]:
    """Make each piece in a turn of its own."""
    remaining = iter(pieces)

    while True:
        with turn():
            made = list(islice(remaining, 1))

        if not made:
            return

        yield made[0]


def in_turns(pieces: Iterable[T]) -> Iterator[T]:
    """The same, holding a place from the first piece to the last. Take them all without delay."""
    with place():
        yield from turn_by_turn(pieces)
