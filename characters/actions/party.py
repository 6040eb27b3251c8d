"""Doing one thing to many characters: all of it or none, while other tables roll on."""

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from django.db.models import QuerySet

from ..hosting import randomness
from ..models import PARTY_PRESS, Campaign, Character
from ..rules.character.state import CharacterState, Standing
from ..rules.engine.entries import Entry, Subject
from ..rules.engine.moves import Turn
from ..rules.errors import RuleError, require
from ..rules.words import a_few, counted
from ..store.locks import changing
from ..store.log import Addition, addition, write
from ..store.presses import Press
from ..store.records import load_each

# Works out an entry from the character as it stands.
Action = Callable[[CharacterState], Entry]


class Plan:
    """What to add to each character's log.

    Replaying a large party takes seconds, so make the plan before the campaign is locked.
    """

    def __init__(
        self, characters: QuerySet[Character], entries: Callable[[CharacterState], Sequence[Entry]]
    ) -> None:
        self.characters, self.entries = characters, entries
        self.planned = self._additions(characters.all())

    def final(self) -> list[Addition]:
        """In a locked campaign, plan again for whoever has rolled since.

        Where the rules refuse a character, its addition has no entries.
        """
        lengths = dict(self.characters.select_for_update().values_list("pk", "log_length"))
        current = [each for each in self.planned if each.position == lengths.get(each.character_id)]
        changed = lengths.keys() - {each.character_id for each in current}

        return current + self._additions(Character.objects.filter(pk__in=changed))

    def _additions(self, characters: Iterable[Character]) -> list[Addition]:
        additions = []

        for record in load_each(characters):
            turn = Turn(record.state, randomness.source)

            with suppress(RuleError):
                for entry in self.entries(record.state):
                    turn.log(entry)

            additions.append(addition(record, turn))

        return additions


@dataclass(frozen=True)
class PartyAction:
    action: Action
    subject: Subject

    # What the log calls it, and why it may pass some characters over.
    deed: str
    unless: str


def act_on_party(
    campaign: Campaign, press: Press, what: PartyAction, ticked: Collection[int] | None = None
) -> str:
    """Apply an action to each active character that it can apply to, and say how that went."""
    party = campaign.characters.filter(standing=Standing.ACTIVE)
    chosen = party if ticked is None else party.filter(pk__in=ticked)
    plan = Plan(chosen, lambda state: [what.action(state)])

    with changing(campaign, press, what.subject) as change:
        additions = plan.final()
        done = [each for each in additions if each.entries]
        passed_over = [each for each in additions if not each.entries]

        require(done, f"Nothing was done. {what.unless}")
        write(campaign.pk, done, PARTY_PRESS)
        change.description = f"{what.deed} {counted(len(done), 'character')}"

        if ticked is not None:
            change.description += f" ({_names(done)})"

        if not passed_over:
            return f"You {change.description}."

        change.description += f", but not {_names(passed_over)}"

        return f"You {change.description}. {what.unless}"


def _names(additions: list[Addition]) -> str:
    characters = Character.objects.filter(pk__in=[each.character_id for each in additions])

    return a_few(list(characters.values_list("name", flat=True)))
