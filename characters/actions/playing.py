"""What players do: begin a character, and make its moves."""

from collections.abc import Collection
from dataclasses import replace

from django.db.models import QuerySet

from ..limits import MAX_CHARACTERS, MAX_LOG_LENGTH
from ..models import Campaign, Character, Seat
from ..presses import UNPRESSED, Press
from ..records import Record, replayed
from ..rules.character.gm_actions import LinkReplaced
from ..rules.character.state import Standing
from ..rules.engine.entries import Began
from ..rules.engine.moves import Move
from ..rules.errors import RuleError, require
from ..rules.methods.shared import Waiting
from ..rules.words import counted
from .pooling import close_pool_if_full
from .writing import append, load_locked, locked


def make_move(record: Record, move: Move, press: Press) -> Record:
    require(not record.damage, "This character's log is damaged. Ask the GM for a fresh start.")
    require(record.position < MAX_LOG_LENGTH, "This log is full. Ask the GM for a fresh start.")

    if record.state.pool or not record.character.shares_sets:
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

    own = campaign.characters.filter(browser=browser)

    if (
        campaign.per_browser
        and own.filter(standing=Standing.ACTIVE).count() >= campaign.per_browser
    ):
        return f"The GM allows {counted(campaign.per_browser, 'character')} from each browser."

    may_share = campaign.shares_phones or (campaign.per_browser or 1) > 1

    if not may_share and (seated := next((c for c in (*opened, *own) if c.seat_id), None)):
        return f"This browser has {seated.player}'s seat. If the table shares it, ask the GM."

    return None


def join(
    campaign: Campaign,
    browser: str,
    name: str,
    player: str,
    seat: Seat | None,
    press: Press = UNPRESSED,
) -> Character:
    with locked(campaign) as campaign:
        # A retry, or going Back and sending the same name, carries on and is no second try.
        for earlier in begun_by(campaign, browser):
            if earlier.answers_to(name, player, seat):
                return earlier

        if refusal := why_no_more(campaign, browser):
            raise RuleError(refusal)

        require(seat or not campaign.seats.exists(), "Pick your name from the GM's list.", "seat")

        return begin(campaign, Began(name), player, browser, seat, press)


def begin(
    campaign: Campaign,
    began: Began,
    player: str,
    browser: str = "",
    seat: Seat | None = None,
    press: Press = UNPRESSED,
) -> Character:
    """Add a character to a locked campaign, under its present rules."""
    count = campaign.characters.count()

    require(
        count < MAX_CHARACTERS,
        f"This campaign is full: it holds {MAX_CHARACTERS:,} characters.",
    )

    if seat:
        is_free = campaign.seats.filter(pk=seat.pk, characters=None).exists()
        require(is_free, f"{seat.name}'s seat is taken. If it is yours, ask the GM.", "seat")
        player = player or seat.name

    character = campaign.characters.create(
        player=player, browser=browser, rules=campaign.rules, seat=seat
    )

    if not began.name:
        began = replace(began, name=player or f"Character {count + 1}", unnamed=True)

    record = append(replayed(character, []), began, press)

    if character.shares_sets and (pool := campaign.closed_pool):
        append(record, pool)

    return character
