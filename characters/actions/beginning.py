"""Adding a character to a campaign, whoever asks for it."""

from dataclasses import replace

from ..hosting.limits import MAX_CHARACTERS, SPARE_CHARACTERS
from ..models import Campaign, Character, Seat
from ..rules.character.state import CharacterState
from ..rules.engine.entries import Began
from ..rules.errors import RuleError, require
from ..rules.house import HouseRules
from ..rules.words import NAME_LENGTH
from ..store.log import append
from ..store.presses import UNPRESSED, Press
from ..store.records import Record, stored_copy


def why_full(campaign: Campaign, spare: int = 0) -> str | None:
    if campaign.characters.count() < MAX_CHARACTERS + spare:
        return None

    return f"This campaign is full: it holds {MAX_CHARACTERS + spare:,} characters."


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
        began = replace(began, name=stand_in_name(campaign, player), unnamed=True)

    blank = CharacterState.blank(rules or campaign.rules)
    character = campaign.characters.create(
        player=player, browser=browser, rules=blank.rules, seat=seat, **stored_copy(blank)
    )
    record = append(Record(character, (), blank), began, press)

    if character.shares_sets and (pool := campaign.closed_pool):
        append(record, pool)

    return character


def stand_in_name(campaign: Campaign, player: str) -> str:
    """A name until the player gives one: "Sam", then "Sam 2", or else "Character 7"."""
    if not player:
        return f"Character {campaign.characters.count() + 1}"

    earlier = campaign.characters.filter(player=player).count()

    return f"{player[: NAME_LENGTH - 5]} {earlier + 1}" if earlier else player


def check_seat(campaign: Campaign, seat: Seat | None, *, is_holder: bool) -> None:
    """Anyone may claim a free seat. Only its holder may add to one."""
    if seat:
        current = campaign.seats.filter(pk=seat.pk).first()
        has_room = current and current.has_room(for_holder=is_holder)

        require(has_room, f"{seat.name}'s seat is taken. If it is yours, ask the GM.", "seat")
