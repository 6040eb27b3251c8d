"""Appending to the logs, which every action ends in."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random, SystemRandom

from django.db import transaction
from django.http import Http404

from .. import log_table
from ..models import Campaign, Character
from ..records import Record, stored_copy
from ..rules.moves import Move, play
from ..rules.rulings import CampaignChanged
from ..rules.storage import to_data

_rng: Random = SystemRandom()


class Stale(Exception):
    """The page that sent this was out of date, so nothing was done."""

    def __init__(self) -> None:
        super().__init__("That page was out of date, so nothing more was done. This is the latest.")


def follows(record: Record, position: int, *, as_gm: bool) -> bool:
    """Whether an action made at this position still stands.

    Only the sender's own side can overtake it: a GM's ruling does not void a player's choices.
    """
    since = filter(None, record.entries[position:])

    return position <= record.position and all(entry.by_gm != as_gm for entry in since)


def append(record: Record, move: Move) -> Record:
    """Make the move and log it, unless anything at all was logged since the record was read."""
    character, position = record.character, record.position
    outcome = play(record.state, move, _rng)

    before = stored_copy(record.state)
    changes = {name: new for name, new in stored_copy(outcome.state).items() if new != before[name]}
    changes["log_length"] = position + len(outcome.entries)

    with transaction.atomic():
        if not Character.objects.filter(pk=character.pk, log_length=position).update(**changes):
            raise Stale

        log_table.insert(character, outcome.entries, after=position)

    for name, value in changes.items():
        setattr(character, name, value)

    return Record(character, [*record.entries, *outcome.entries], outcome.state, record.damage)


@contextmanager
def locked(campaign: Campaign, position: int | None = None) -> Iterator[Campaign]:
    """A transaction in which nobody else changes the campaign, starts a character or rules on one.

    Rolling goes on meanwhile. `no_key` lets its log rows refer to the campaign without waiting.
    """
    with transaction.atomic():
        current = Campaign.objects.select_for_update(no_key=True).filter(pk=campaign.pk).first()

        if current is None:
            raise Http404
        if position is not None and position != current.log_length:
            raise Stale

        yield current


def save_and_log(campaign: Campaign, change: str) -> None:
    """Save a locked campaign, with what the GM did to it."""
    entry = CampaignChanged(change)

    campaign.log_length += 1
    campaign.save()
    campaign.log.create(number=campaign.log_length, kind=entry.kind, data=to_data(entry))
