"""What players do: begin a character, and make its moves."""

from collections.abc import Collection
from dataclasses import replace

from django.db.models import Count, Q, QuerySet

from ..hosting.limits import MAX_CHARACTERS, MAX_LOG_LENGTH, SPARE_CHARACTERS
from ..models import Campaign, Character, Seat
from ..rules.character.gm_actions import LinkReplaced
from ..rules.character.state import CharacterState, Standing
from ..rules.engine.entries import Began, Subject
from ..rules.engine.moves import Move
from ..rules.errors import RuleError, require
from ..rules.house import HouseRules
from ..rules.methods.shared import Waiting
from ..rules.words import NAME_LENGTH, counted
from ..store.conflicts import Stale, check_press
from ..store.locks import load_locked, locked
from ..store.log import append
from ..store.presses import UNPRESSED, Press
from ..store.records import Record, load, stored_copy
from .pooling import close_pool_if_full


def load_for(character: Character, press: Press) -> Record:
    """The record, unless the player has moved since the form, or is now asked something else."""
    check_press(character, press, Subject.PLAY)
    record = load(character)

    if press.position < record.position and not record.asks_the_same_as_at(press.position):
        raise Stale(record.since(press.position), character.rules.abilities)

    return record


def make_move(record: Record, move: Move, press: Press) -> Record:
    require(not record.damage, "This character's log is damaged. Ask the GM for a fresh start.")
    require(record.position < MAX_LOG_LENGTH, "This log is full. Ask the GM for a fresh start.")

    if record.state.announcement or not record.character.shares_sets:
        return append(record, move, press)

    with locked(record.character.campaign) as campaign:
        moved = append(record, move, press)

        if isinstance(moved.state.step, Waiting):
            close_pool_if_full(campaign)

        return load_locked(moved.character) if campaign.pool else moved


def begun_by(campaign: Campaign, browser: str) -> QuerySet[Character]:
    """What this browser began and may still open, even if it never got the reply."""
    own = campaign.characters.filter(browser=browser, standing=Standing.ACTIVE, replaces=None)

    return own.exclude(log__kind=LinkReplaced.kind)


def why_no_more(campaign: Campaign, browser: str, opened: Collection[Character] = ()) -> str | None:
    """Why a browser, which has `opened` these characters' links, cannot begin another."""
    if not campaign.is_open:
        return "The GM has closed this link to new characters."

    if refusal := why_full(campaign):
        return refusal

    own = campaign.characters.filter(browser=browser)

    if (
        campaign.per_browser
        and own.filter(standing=Standing.ACTIVE).count() >= campaign.per_browser
    ):
        return f"The GM allows {counted(campaign.per_browser, 'character')} from each browser."

    seat = held_seat(campaign, browser, opened)

    if seat and not campaign.allows_several_seats and seat.characters.count() >= campaign.per_seat:
        if campaign.per_seat > 1:
            return f"{seat.name}'s seat is full: it holds {campaign.per_seat} characters."

        return f"This browser has {seat.name}'s seat. If the table shares it, ask the GM."

    return None


def why_full(campaign: Campaign, spare: int = 0) -> str | None:
    if campaign.characters.count() < MAX_CHARACTERS + spare:
        return None

    return f"This campaign is full: it holds {MAX_CHARACTERS + spare:,} characters."


def held_seat(campaign: Campaign, browser: str, opened: Collection[Character]) -> Seat | None:
    return _seats_of(campaign, browser, opened).first()


def _seats_of(campaign: Campaign, browser: str, opened: Collection[Character]) -> QuerySet[Seat]:
    return campaign.seats.filter(Q(characters__browser=browser) | Q(characters__in=opened))


def check_seat(campaign: Campaign, seat: Seat | None, is_holder: bool) -> None:
    """Anyone may claim a free seat. Only its holder may add to one."""
    if seat:
        found = campaign.seats.filter(pk=seat.pk).annotate(held=Count("characters"))
        has_room = found.filter(held__lt=campaign.per_seat if is_holder else 1).exists()
        require(has_room, f"{seat.name}'s seat is taken. If it is yours, ask the GM.", "seat")


def may_make_another(character: Character, browser: str) -> bool:
    campaign, seat = character.campaign, character.seat
    has_room = seat.characters.count() < campaign.per_seat if seat else not campaign.seats.exists()

    return (
        has_room
        and character.is_active
        and not why_no_more(campaign, character.browser or browser, [character])
    )


def make_another(first: Character, browser: str, press: Press) -> Character:
    """It counts against the browser that began the first, whichever one asks."""
    browser = first.browser or browser
    require(first.is_active, "This character is retired.")

    return join(first.campaign, browser, "", first.player, first.seat, press, [first])


def join(
    campaign: Campaign,
    browser: str,
    name: str,
    player: str,
    seat: Seat | None,
    press: Press = UNPRESSED,
    opened: Collection[Character] = (),
) -> Character:
    with locked(campaign) as campaign:
        # A retry, or going Back and sending the same name, carries on and is no second try.
        for earlier in begun_by(campaign, browser):
            if earlier.answers_to(name, player, seat):
                return earlier

        if refusal := why_no_more(campaign, browser, opened):
            raise RuleError(refusal)

        require(seat or not campaign.seats.exists(), "Pick your name from the GM's list.", "seat")

        held = list(_seats_of(campaign, browser, opened))
        check_seat(campaign, seat, is_holder=seat in held)

        if held and seat not in held and not campaign.allows_several_seats:
            raise RuleError(f"This browser has {held[0].name}'s seat.", "seat")

        return begin(campaign, Began(name), player, browser, seat, press)


def begin(
    campaign: Campaign,
    began: Began,
    player: str,
    browser: str = "",
    seat: Seat | None = None,
    press: Press = UNPRESSED,
    rules: HouseRules | None = None,
) -> Character:
    """Add a character to a locked campaign, by default under its present rules."""
    takes_over = began.fresh_start or began.succeeds

    if refusal := why_full(campaign, SPARE_CHARACTERS if takes_over else 0):
        raise RuleError(refusal)

    player = player or (seat.name if seat else "")

    if not began.name:
        began = replace(began, name=_stand_in(campaign, player), unnamed=True)

    blank = CharacterState.blank(rules or campaign.rules)
    character = campaign.characters.create(
        player=player, browser=browser, rules=blank.rules, seat=seat, **stored_copy(blank)
    )
    record = append(Record(character, (), blank), began, press)

    if character.shares_sets and (pool := campaign.closed_pool):
        append(record, pool)

    return character


def _stand_in(campaign: Campaign, player: str) -> str:
    """A name until the player gives one: "Sam", then "Sam 2", or else "Character 7"."""
    if not player:
        return f"Character {campaign.characters.count() + 1}"

    earlier = campaign.characters.filter(player=player).count()

    return f"{player[: NAME_LENGTH - 5]} {earlier + 1}" if earlier else player
