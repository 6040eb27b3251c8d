"""Appending to the logs, which every action ends in."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random, SystemRandom

from django.db import transaction
from django.http import Http404

from .. import log_table
from ..models import Campaign, Character
from ..records import Record, load, stored_copy
from ..rules.character.gm_actions import CampaignChanged
from ..rules.engine.moves import Move, play

_rng: Random = SystemRandom()


class Stale(Exception):
    """The page that sent this was out of date, so nothing was done."""

    def __init__(self) -> None:
        super().__init__("That page was out of date, so nothing more was done. This is the latest.")


def load_at(character: Character, position: int, *, as_gm: bool) -> Record:
    """The record for an action made at this position, if that action still stands.

    Only the sender's own side can overtake it: a GM's action does not void a player's choices.
    """
    record = load(character)
    since = filter(None, record.entries[position:])

    if position > record.position or any(entry.by_gm == as_gm for entry in since):
        raise Stale

    return record


def append(record: Record, move: Move) -> Record:
    """Make the move and log it, unless anything at all was logged since the record was read."""
    character, position = record.character, record.position
    turn = play(record.state, move, _rng)

    before = stored_copy(record.state)
    changes = {name: new for name, new in stored_copy(turn.state).items() if new != before[name]}
    changes["log_length"] = position + len(turn.entries)

    with transaction.atomic():
        if not Character.objects.filter(pk=character.pk, log_length=position).update(**changes):
            raise Stale

        log_table.insert(character.campaign_id, character.pk, turn.entries, after=position)

    for name, value in changes.items():
        setattr(character, name, value)

    return Record(character, [*record.entries, *turn.entries], turn.state, record.damage)


@contextmanager
def locked(campaign: Campaign, position: int | None = None) -> Iterator[Campaign]:
    """A transaction in which nobody else changes the campaign, starts a character or acts on one.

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
    log_table.insert(campaign.pk, None, [CampaignChanged(change)], after=campaign.log_length)

    campaign.log_length += 1
    campaign.save()
