"""Replays of stored logs, kept so that the next one need only take in what is new.

A kept replay is used only if the last entries that it covers are still stored exactly as it read
them. For an ordinary character that is the whole log.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from threading import Lock

from cachetools import LRUCache
from django.db import connection

from ..hosting import heavy
from ..models import Character
from ..rules.character.replay import Replay, replay
from . import log_table
from .log_table import Stored

COMPARED = 64
TRUSTED_SECONDS = 3600

# Sizes are counted in entries, and a character's state weighs about as much as this many.
_STATE_SIZE = 150
_ROOM = 400_000
_BATCH_SIZE = 10_000


@dataclass(frozen=True)
class _Kept:
    replay: Replay
    fingerprint: int
    begun: float


_kept: LRUCache[int, _Kept] = LRUCache(_ROOM, lambda kept: len(kept.replay.entries) + _STATE_SIZE)
_lock = Lock()


def in_batches(
    characters: Iterable[Character], size: Callable[[Character], int] = lambda c: c.log_length
) -> Iterator[list[Character]]:
    """As many at a time as are quick to read, and small to hold."""
    batch: list[Character] = []
    room = _BATCH_SIZE

    for character in characters:
        if batch and room < size(character) + _STATE_SIZE // 2:
            yield batch
            batch, room = [], _BATCH_SIZE

        batch.append(character)
        room -= size(character) + _STATE_SIZE // 2

    if batch:
        yield batch


def replay_all(characters: list[Character], *, afresh: bool, keep: bool) -> Iterator[Replay]:
    """`afresh` starts from each first entry. Without `keep`, no other replay is crowded out."""
    usable = {c.pk: kept for c in characters if not afresh and (kept := _usable(c))}

    def first(character: Character) -> int:
        kept = usable.get(character.pk)

        return max(len(kept.replay.entries) - COMPARED, 0) + 1 if kept else 1

    def replayed(batch: list[Character]) -> list[Replay]:
        # Anything beyond a log's length was written after its character was read.
        logs = log_table.read([(c.pk, first(c), c.log_length) for c in batch])

        return [_replayed(c, logs[c.pk], usable.get(c.pk), keep) for c in batch]

    batches = list(in_batches(characters, lambda c: c.log_length - first(c)))
    work = map(replayed, batches)
    is_heavy = len(batches) > 1 and not connection.in_atomic_block

    return chain.from_iterable(heavy.in_turns(work) if is_heavy else work)


def _usable(character: Character) -> _Kept | None:
    with _lock:
        kept = _kept.get(character.pk)

    is_usable = (
        kept
        and len(kept.replay.entries) <= character.log_length
        and time.monotonic() - kept.begun < TRUSTED_SECONDS
        and (
            kept.replay.state.rules is character.rules or kept.replay.state.rules == character.rules
        )
    )

    return kept if is_usable else None


def _replayed(
    character: Character, log: dict[int, Stored], kept: _Kept | None, keep: bool
) -> Replay:
    earlier = kept.replay if kept else replay(character.rules, ())
    length = len(earlier.entries)

    if kept and kept.fingerprint != _fingerprint(log, length):
        return next(replay_all([character], afresh=True, keep=keep))

    if kept and length == character.log_length:
        return earlier

    new = map(log.get, range(length + 1, character.log_length + 1))
    result = earlier.continued([row and log_table.entry_of(*row) for row in new])
    begun = kept.begun if kept else time.monotonic()

    with _lock:
        if (keep or character.pk in _kept) and character.log_length < _ROOM // 2:
            _kept[character.pk] = _Kept(result, _fingerprint(log, character.log_length), begun)

    return result


def _fingerprint(log: dict[int, Stored], length: int) -> int:
    return hash(tuple(map(log.get, range(max(length - COMPARED, 0) + 1, length + 1))))
