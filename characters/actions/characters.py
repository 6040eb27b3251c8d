"""What the GM does to characters."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ..models import Campaign, Character, Seat, new_secret
from ..records import Record, load, load_all
from ..rules.character.gm_actions import LinkReplaced, SetAside
from ..rules.character.state import CharacterState, Standing
from ..rules.engine.entries import Began, Entry
from ..rules.errors import RuleError, require
from ..rules.growth.entries import LevelWithdrawn
from ..rules.words import counted, listing
from .playing import begin
from .writing import append, load_at, locked, save_and_log

# Works out the entry from the character as it stands once it is locked.
Action = Callable[[CharacterState], Entry]


def next_level(state: CharacterState) -> Entry:
    return state.career.next_level


def withdraw_level(state: CharacterState) -> Entry:
    return LevelWithdrawn(state.career.level)


def act(character: Character, position: int, action: Action) -> None:
    with _locked_record(character, position) as record:
        append(record, action(record.state))


def replace_link(character: Character, position: int) -> None:
    with _locked_record(character, position) as record:
        append(record, LinkReplaced())
        Character.objects.filter(pk=character.pk).update(secret=new_secret())


def fresh_start(character: Character, position: int) -> Character:
    """Set this character aside. The player's link and seat pass to a new one."""
    with _locked_record(character, position) as record:
        old = append(record, SetAside()).character
        new = begin(old.campaign, Began(character.name, fresh_start=True), old.player, old.browser)

        Character.objects.filter(pk=old.pk).update(secret=new_secret())
        Character.objects.filter(pk=new.pk).update(secret=old.secret, replaces=old)
        Seat.objects.filter(character=old).update(character=new)

        # The levels that the party has earned are not lost with the dice.
        fresh = load(new)

        for _ in record.state.career.levels:
            fresh = append(fresh, next_level(fresh.state))

        return new


def begin_on_behalf(
    campaign: Campaign, position: int, name: str, player: str, seat: Seat | None
) -> Character:
    with locked(campaign, position) as campaign:
        character = begin(campaign, Began(name, on_behalf=True), player, seat=seat)
        save_and_log(campaign, f"began {name} on a player's behalf")

        return character


def act_on_party(campaign: Campaign, position: int, action: Action, deed: str, unless: str) -> str:
    """Apply an action to each active character that it can apply to, and say how that went."""
    with locked(campaign, position) as campaign:
        party = load_all(campaign.characters.filter(standing=Standing.ACTIVE).select_for_update())
        passed_over = [record.state.name for record in act_on_each(party, action)]
        require(len(passed_over) < len(party), f"Nothing was done. {unless}")

        change = f"{deed} {counted(len(party) - len(passed_over), 'character')}"

        if passed_over:
            change += f", but not {listing(passed_over)}"

        save_and_log(campaign, change)

        return f"You {change}. {unless if passed_over else ''}".strip()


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
def _locked_record(character: Character, position: int) -> Iterator[Record]:
    with locked(character.campaign) as campaign:
        current = campaign.characters.select_for_update().get(pk=character.pk)

        yield load_at(current, position, as_gm=True)
