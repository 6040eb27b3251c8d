"""What players do: begin a character, and make its moves."""

from ..limits import MAX_CHARACTERS, MAX_LOG_LENGTH
from ..models import Campaign, Character, Seat
from ..records import Record, replayed
from ..rules.character.gm_actions import LinkReplaced
from ..rules.character.state import Standing
from ..rules.engine.entries import Began
from ..rules.engine.moves import Move
from ..rules.errors import RuleError, require
from ..rules.words import counted
from .writing import append, locked

# A character has only begun while its log holds no more than its start and its one method.
_JUST_BEGUN = 2


def make_move(record: Record, move: Move) -> Record:
    require(not record.damage, "This character's log is damaged. Ask the GM for a fresh start.")
    require(record.position < MAX_LOG_LENGTH, "This log is full. Ask the GM for a fresh start.")

    return append(record, move)


def why_no_more(campaign: Campaign, browser: str) -> str | None:
    """Why this browser cannot begin a character, if it cannot."""
    if not campaign.is_open:
        return "The GM has closed this link to new characters."

    own = campaign.characters.filter(browser=browser, standing=Standing.ACTIVE)

    if campaign.per_browser and own.count() >= campaign.per_browser:
        return f"The GM allows {counted(campaign.per_browser, 'character')} from each browser."

    return None


def join(campaign: Campaign, browser: str, name: str, player: str, seat: Seat | None) -> Character:
    with locked(campaign) as campaign:
        if twin := _just_begun(campaign, browser, name, seat.name if seat else player):
            return twin

        if refusal := why_no_more(campaign, browser):
            raise RuleError(refusal)

        require(seat or not campaign.seats.exists(), "Pick your name from the GM's list.", "seat")

        return begin(campaign, Began(name), player, browser, seat)


def begin(
    campaign: Campaign, began: Began, player: str, browser: str = "", seat: Seat | None = None
) -> Character:
    """Add a character to a locked campaign, under its present rules."""
    require(
        campaign.characters.count() < MAX_CHARACTERS,
        f"This campaign is full: it holds {MAX_CHARACTERS:,} characters.",
    )

    character = campaign.characters.create(
        player=seat.name if seat else player, browser=browser, rules=campaign.rules
    )

    if seat:
        claimed = campaign.seats.filter(pk=seat.pk, character=None).update(character=character)
        require(claimed, f"{seat.name}'s seat is taken. If it is yours, ask the GM.", "seat")

    return append(replayed(character, []), began).character


def _just_begun(campaign: Campaign, browser: str, name: str, player: str) -> Character | None:
    """The character that this same press made a moment ago, if it was sent twice."""
    same = campaign.characters.filter(browser=browser, name=name, player=player)
    fresh = same.filter(log_length__lte=_JUST_BEGUN, standing=Standing.ACTIVE, replaces=None)

    # Once the GM has acted on it, its link may be one that this browser must not be given.
    return fresh.exclude(log__kind=LinkReplaced.kind).first()
