"""Appending to the logs, which every action ends in."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from random import Random, SystemRandom
from threading import RLock

from django.db import OperationalError, connection, transaction
from django.db.models import QuerySet
from django.http import Http404

from ..models import Campaign, Character, RollLog
from ..rules.character.gm_actions import CampaignChanged
from ..rules.character.state import CharacterState
from ..rules.engine.entries import Entry, GmAction
from ..rules.engine.moves import Move, Turn, play
from ..rules.house.abilities import USUAL, Abilities
from ..store import log_table
from ..store.log_table import Addition, stored
from ..store.presses import UNPRESSED, Press
from ..store.records import Record, load, stored_copy

_rng: Random = SystemRandom()
_writer = RLock()

_CHANGES_NAMED = 3


def rng() -> Random:
    """The dice of real play, for rolls that are not logged."""
    return _rng


class Stale(Exception):
    """The page that sent this was out of date in a way that matters, so nothing was done."""

    def __init__(self, since: Sequence[Entry] = (), abilities: Abilities = USUAL) -> None:
        self.news = " ".join(entry.describe(abilities) for entry in since[-_CHANGES_NAMED:])

        super().__init__(f"That page was out of date, so nothing was done. {self.news}".strip())


class Repeated(Exception):
    """This very press has been made already. Its sender is shown the result, with no complaint."""


class Overtaken(Stale):
    """Something was logged between reading a record and adding to it."""


def refuse_repeat(log: QuerySet[RollLog], press: Press) -> None:
    if press.id and log.filter(number__gt=press.position, press=press.id).exists():
        raise Repeated


def load_at(character: Character, press: Press, subject: str | None = None) -> Record:
    """The record for a press, unless something in conflict with it has been logged since.

    A GM's press names its subject, and meets only other actions on that. A player's meets the
    player's other moves, and whatever the GM has done that changes the question.
    """
    record = load(character)

    if press.position > record.position:
        raise Stale

    if not (since := record.since(press.position)):
        return record

    refuse_repeat(character.log.all(), press)

    conflicts: Sequence[Entry]

    if subject is not None:
        conflicts = [
            e for e in since if isinstance(e, GmAction) and subject and e.subject == subject
        ]
    elif all(e.by_gm for e in since) and record.asks_the_same_as_at(press.position):
        conflicts = []
    else:
        conflicts = since

    if conflicts:
        raise Stale(conflicts, character.rules.abilities)

    return record


def addition(record: Record, turn: Turn[CharacterState]) -> Addition:
    before = stored_copy(record.state)
    changes = {name: new for name, new in stored_copy(turn.state).items() if new != before[name]}

    return Addition(record.character.pk, record.position, [*map(stored, turn.entries)], changes)


def append(record: Record, move: Move, press: Press = UNPRESSED) -> Record:
    """Make the move and log it, unless anything at all was logged since the record was read."""
    character, turn = record.character, play(record.state, move, _rng)
    added = addition(record, turn)

    write(character.campaign_id, [added], press.id)
    character.log_length += len(turn.entries)

    for name, value in added.changes.items():
        setattr(character, name, value)

    return Record(character, (*record.entries, *turn.entries), turn.state, record.damage)


def write(campaign: int, additions: Sequence[Addition], press: str) -> None:
    with atomic():
        if not log_table.lengthen(additions):
            raise Overtaken

        log_table.insert(campaign, additions, press)


@contextmanager
def atomic() -> Iterator[None]:
    """A transaction. SQLite's own waiting is a series of ever longer naps, so its writers queue."""
    queues = connection.vendor == "sqlite"

    if queues and not _writer.acquire(timeout=connection.settings_dict["OPTIONS"]["timeout"]):
        raise OperationalError("database is locked")

    try:
        with transaction.atomic():
            yield
    finally:
        if queues:
            _writer.release()


@contextmanager
def large_write() -> Iterator[None]:
    """SQLite moves a large commit into its main file at once. Do that after the lock is let go."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        yield
        return

    with connection.cursor() as cursor:
        (usual,) = cursor.execute("PRAGMA wal_autocheckpoint").fetchone()
        cursor.execute("PRAGMA wal_autocheckpoint = 0")

        try:
            yield
        finally:
            cursor.execute(f"PRAGMA wal_autocheckpoint = {usual}")

        with suppress(OperationalError):
            cursor.execute("PRAGMA wal_checkpoint")


@contextmanager
def locked(campaign: Campaign) -> Iterator[Campaign]:
    """A transaction in which nobody else changes the campaign, starts a character or acts on one.

    Rolling goes on meanwhile. `no_key` lets its log rows refer to the campaign without waiting.
    """
    with atomic():
        current = Campaign.objects.select_for_update(no_key=True).filter(pk=campaign.pk).first()

        if current is None:
            raise Http404

        yield current


@dataclass
class Change:
    """A locked campaign, and the GM's change to it in words. With no words, nothing is saved."""

    campaign: Campaign
    said: str = ""


@contextmanager
def changing(
    campaign: Campaign, press: Press, about: str, conflicts: bool = True
) -> Iterator[Change]:
    """Make and log a change, unless another about the same thing came after the form was drawn."""
    with locked(campaign) as campaign:
        own_log = campaign.log.filter(character=None)

        if press.position > campaign.log_length:
            raise Stale

        if rivals := list(own_log.filter(number__gt=press.position, data__about=about)):
            refuse_repeat(own_log.filter(data__about=about), press)

            if conflicts:
                raise Stale(
                    [row.entry for row in sorted(rivals, key=lambda r: r.number) if row.entry]
                )

        yield (change := Change(campaign))

        if change.said:
            entry = stored(CampaignChanged(change.said, about))
            log_table.insert(
                campaign.pk, [Addition(None, campaign.log_length, [entry], {})], press.id
            )

            campaign.log_length += 1
            campaign.save()


def load_locked(character: Character) -> Record:
    """The record as it is now, which no roll can change until the transaction ends."""
    return load(Character.objects.select_for_update().get(pk=character.pk))
