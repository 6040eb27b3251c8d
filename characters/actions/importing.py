"""Storing an imported campaign. No link reaches it until the last of many short transactions."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate

from django.db import IntegrityError, connection
from django.utils import timezone

from ..hosting import heavy
from ..imports.checking import Contents, checked
from ..models import PARTY_PRESS, Campaign, Seat
from ..rules.engine.entries import KINDS
from ..store import log_table
from . import removing
from .writing import atomic

_CHARACTERS_AT_ONCE = 25
_ROWS_AT_ONCE = 1000


def import_campaign(file: bytes, slug: str) -> Campaign:
    """A retry has the same slug, and gets the campaign that its first sending made."""
    if earlier := Campaign.objects.filter(slug=slug).first():
        return earlier

    with heavy.place():
        *_, contents = heavy.turn_by_turn(checked(file))
        campaign = contents.campaign
        campaign.hidden_since = timezone.now()

        removing.sweep()
        campaign.save()

        try:
            for _ in heavy.turn_by_turn(_store(contents)):
                pass

            with suppress(IntegrityError), atomic():
                Campaign.objects.filter(pk=campaign.pk).update(slug=slug, hidden_since=None)
        finally:
            for abandoned in Campaign.objects.filter(pk=campaign.pk).exclude(hidden_since=None):
                removing.remove(abandoned)

    return Campaign.objects.get(slug=slug)


def _store(contents: Contents) -> Iterator[int]:
    campaign, arrivals = contents.campaign, contents.arrivals
    seats = [Seat(campaign=campaign, name=name, place=n) for n, name in enumerate(contents.seats)]

    with atomic():
        Seat.objects.bulk_create(seats)

    for seat in seats:
        for key in contents.seats[seat.name]:
            arrivals[key].character.seat = seat

    everyone = list(arrivals.values())

    for start in range(0, len(everyone), _CHARACTERS_AT_ONCE):
        with atomic():
            for arrival in everyone[start : start + _CHARACTERS_AT_ONCE]:
                earlier = None if arrival.replaces is None else arrivals[arrival.replaces].character
                arrival.character.campaign, arrival.character.replaces = campaign, earlier
                arrival.character.save()

        yield start

    rows = _rows(contents)

    for start in range(0, len(rows), _ROWS_AT_ONCE):
        with atomic():
            log_table.insert_rows(rows[start : start + _ROWS_AT_ONCE])

        yield start


def _rows(contents: Contents) -> list[tuple[object, ...]]:
    """In the order of their times, which is how the GM's screen lists them."""
    logs = [(each.character.pk, each.log) for each in contents.arrivals.values()]
    of_the_gm = {kind for kind, entry in KINDS.items() if entry.by_gm}

    # The same action on several characters at one time was one press.
    actions = Counter(
        each for _, log in logs for each in {(e.at, e.kind) for e in log if e.kind in of_the_gm}
    )

    # A clock that was put back must not change the order within a log.
    timed = [
        (latest, owner, entry)
        for owner, log in [*logs, (None, contents.log)]
        for latest, entry in zip(accumulate((entry.at for entry in log), max), log, strict=True)
    ]
    timed.sort(key=lambda each: each[0])

    return [
        (
            contents.campaign.pk,
            owner,
            connection.ops.adapt_datetimefield_value(entry.at),
            entry.number,
            entry.kind,
            entry.data,
            PARTY_PRESS if owner and actions[entry.at, entry.kind] > 1 else "",
        )
        for _, owner, entry in timed
    ]
