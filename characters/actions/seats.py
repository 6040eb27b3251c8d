"""What the GM does to the list of seats."""

from collections import defaultdict

from ..models import Campaign, Character, Seat
from ..rules.character.state import Standing
from ..rules.engine.entries import Subject
from ..rules.errors import require
from ..rules.words import folded, listing
from ..store.locks import changing, load_locked
from ..store.presses import Press
from .characters import name_player
from .pooling import close_pool_if_full


def set_seats(campaign: Campaign, press: Press, names: list[str]) -> None:
    """Make the list this one, in this order. A name that stays keeps its characters."""
    if names == [seat.name for seat in campaign.seats.all()]:
        return

    with changing(campaign, press, Subject.SEATS) as change:
        spare = change.campaign.seating
        listed = _matched(names, spare)

        for seat in spare:
            require(
                not seat.holders,
                f"{seat.name} has a character. Rename or free that seat under “Who sits where”.",
                "names",
            )

        Seat.objects.filter(pk__in=[seat.pk for seat in spare]).delete()

        added = [name for name in names if name not in listed]
        renamed = [f"{s.name} to {name}" for name, s in listed.items() if s.name != name]

        for place, name in enumerate(names):
            if name in listed:
                _place(listed[name], name, place)

        _add(change.campaign, {name: n for n, name in enumerate(names) if name not in listed})

        changes = {"added": added, "renamed": renamed, "removed": [seat.name for seat in spare]}
        phrases = [f"{verb} {listing(which)}" for verb, which in changes.items() if which]
        change.description = f"changed the seats: {'; '.join(phrases) or 'put them in a new order'}"
        close_pool_if_full(change.campaign)


def edit_seat(seat: Seat, press: Press, name: str, place: int, newcomer: Character | None) -> None:
    """Rename a seat, move it to a place counted from 1, and give it to a character."""
    with changing(seat.campaign, press, Subject.SEATS) as change:
        seats = change.campaign.seating
        seat = seats.pop(old_place := seats.index(seat))
        changes = []

        require(all(other.name != name for other in seats), f"{name} has a seat already.", "name")

        if name != seat.name:
            changes.append(f"renamed {seat.name}'s seat to {name}")
        if place - 1 != old_place:
            changes.append(f"moved {name}'s seat to place {place}")

        seats.insert(place - 1, seat)

        for number, each in enumerate(seats):
            _place(each, name if each is seat else each.name, number)

        if newcomer:
            _seat(newcomer, seat)
            changes.append(f"gave {name}'s seat to {newcomer.name}")
            close_pool_if_full(change.campaign)

        change.description = listing(changes) if changes else ""


def free_seat(seat: Seat, press: Press) -> None:
    with changing(seat.campaign, press, Subject.ONE_SEAT, seat.name) as change:
        require(seat.characters.update(seat=None), f"{seat.name}'s seat is free already.")
        change.description = f"freed {seat.name}'s seat"


def _matched(names: list[str], spare: list[Seat]) -> dict[str, Seat]:
    """Take from `spare` the seat of each name: as it is spelled, or else as it is folded."""
    found: dict[str, Seat] = {}

    for key in (str, folded):
        by_name = {key(seat.name): seat for seat in reversed(spare)}

        for name in names:
            if name not in found and (seat := by_name.pop(key(name), None)):
                found[name] = seat
                spare.remove(seat)

    return found


def _add(campaign: Campaign, places: dict[str, int]) -> None:
    """A player who has begun already must not be handed a free seat, and with it a second try."""
    unseated = campaign.characters.filter(seat=None, standing=Standing.ACTIVE).exclude(player="")
    by_player = defaultdict(list)

    for character in unseated:
        by_player[folded(character.player)].append(character)

    seats = (Seat(campaign=campaign, name=name, place=place) for name, place in places.items())

    for seat in Seat.objects.bulk_create(seats):
        for character in by_player.pop(folded(seat.name), [])[: campaign.per_seat]:
            _seat(character, seat)


def _place(seat: Seat, name: str, place: int) -> None:
    if (old := seat.name, seat.place) != (name, place):
        seat.name, seat.place = name, place
        seat.save()

        for character in seat.holders:
            if character.player == old != name:
                _seat(character, seat)


def _seat(character: Character, seat: Seat) -> None:
    Character.objects.filter(pk=character.pk).update(seat=seat)
    name_player(load_locked(character), seat.name)


def give_seats(campaign: Campaign, press: Press, seats: dict[Character, Seat]) -> None:
    """Seat characters that were begun before there were seats."""
    with changing(campaign, press, Subject.SEATS) as change:
        for character, seat in seats.items():
            _seat(character, seat)

        close_pool_if_full(change.campaign)
        given = [f"{seat.name}'s seat to {character.name}" for character, seat in seats.items()]
        change.description = f"gave {listing(given)}"
