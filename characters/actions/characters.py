"""What the GM does to characters."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ..models import Campaign, Character, Seat, new_secret
from ..presses import UNPRESSED, Press
from ..records import Record, load, load_all
from ..rules.character.gm_actions import LinkReplaced, PlayerNamed, Renamed, SetAside
from ..rules.character.state import CharacterState, Standing
from ..rules.engine.entries import Began, Entry
from ..rules.errors import RuleError, require
from ..rules.growth.entries import BoostGranted, LevelWithdrawn
from ..rules.words import counted, listing
from .playing import begin
from .pooling import close_pool_if_full
from .writing import Repeated, append, changing, load_at, locked

# Works out the entry from the character as it stands once it is locked.
Action = Callable[[CharacterState], Entry]


def next_level(state: CharacterState) -> Entry:
    return state.career.next_level


def withdraw_level(state: CharacterState) -> Entry:
    return LevelWithdrawn(state.career.level)


def grant_boost(state: CharacterState) -> Entry:
    return BoostGranted(state.career.boost)


def act(character: Character, press: Press, subject: str, action: Action) -> None:
    with _locked_record(character, press, subject) as record:
        append(record, action(record.state), press)

        # Restoring a character can bring back the last set that the pool was waiting for.
        if character.shares_sets:
            close_pool_if_full(record.character.campaign)


def rename(character: Character, press: Press, name: str, player: str) -> None:
    with _locked_record(character, press, Renamed.subject) as record:
        if player != record.character.player:
            record = name_player(record, player, press)

            if name == record.state.name:
                return

        append(record, Renamed(record.state.name, name), press)


def name_player(record: Record, player: str, press: Press = UNPRESSED) -> Record:
    if player == record.character.player:
        return record

    Character.objects.filter(pk=record.character.pk).update(player=player)

    return append(record, PlayerNamed(record.character.player, player), press)


def replace_link(character: Character, press: Press) -> None:
    with _locked_record(character, press, LinkReplaced.subject) as record:
        append(record, LinkReplaced(), press)
        Character.objects.filter(pk=character.pk).update(secret=new_secret())


def fresh_start(character: Character, press: Press) -> Character:
    """Set this character aside. The player's link and seat pass to a new one."""
    with _locked_record(character, press, SetAside.subject) as record:
        old = append(record, SetAside(), press).character
        new = begin(
            old.campaign,
            Began(character.name, fresh_start=True, unnamed=record.state.unnamed),
            old.player,
            old.browser,
        )

        Character.objects.filter(pk=old.pk).update(secret=new_secret(), seat=None)
        Character.objects.filter(pk=new.pk).update(secret=old.secret, replaces=old, seat=old.seat)

        # The levels that the party has earned are not lost with the dice.
        fresh = load(new)

        while fresh.state.career.level < record.state.career.level:
            fresh = append(fresh, next_level(fresh.state))

        return new


def begin_on_behalf(
    campaign: Campaign, press: Press, name: str, player: str, seat: Seat | None
) -> Character:
    try:
        with changing(campaign, press, f"character {name or press.id}") as change:
            change.said = f"began {name or 'a character'} on a player's behalf"
            began = Began(name, on_behalf=True)

            return begin(change.campaign, began, player, seat=seat, press=press)
    except Repeated:
        return campaign.characters.get(log__number=1, log__press=press.id)


def act_on_party(campaign: Campaign, press: Press, action: Action, deed: str, unless: str) -> str:
    """Apply an action to each active character that it can apply to, and say how that went."""
    with changing(campaign, press, "levels") as change:
        party = load_all(campaign.characters.filter(standing=Standing.ACTIVE).select_for_update())
        passed_over = [record.state.name for record in act_on_each(party, action)]
        require(len(passed_over) < len(party), f"Nothing was done. {unless}")

        change.said = f"{deed} {counted(len(party) - len(passed_over), 'character')}"

        if passed_over:
            change.said += f", but not {listing(passed_over)}"

        return f"You {change.said}. {unless if passed_over else ''}".strip()


def act_on_each(records: list[Record], action: Action) -> list[Record]:
    """Apply an action wherever the rules allow it, and give back the records where they do not."""
    passed_over = []

    for record in records:
        try:
            append(record, action(record.state))
        except RuleError:
            passed_over.append(record)

    return passed_over


@contextmanager
def _locked_record(character: Character, press: Press, subject: str) -> Iterator[Record]:
    with locked(character.campaign) as campaign:
        current = campaign.characters.select_for_update().get(pk=character.pk)

        yield load_at(current, press, subject)
