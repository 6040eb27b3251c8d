"""Doing one thing to many characters: all of it or none, while other tables roll on."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress

from django.db.models import QuerySet

from ..hosting import heavy
from ..models import PARTY_PRESS, Campaign, Character
from ..rules.character.state import CharacterState, Standing
from ..rules.engine.entries import Entry
from ..rules.engine.moves import Turn
from ..rules.errors import RuleError, require
from ..rules.words import a_few, counted
from ..store.log_table import Addition
from ..store.presses import Press
from ..store.records import load_all
from ..store.replays import in_batches
from .writing import addition, changing, large_write, rng, write


class Plan:
    """What to add to each character's log. It is worked out before anything is locked."""

    def __init__(
        self, characters: QuerySet[Character], entries: Callable[[CharacterState], Sequence[Entry]]
    ) -> None:
        self.characters, self.entries = characters, entries

        # By character. Where the rules refuse, it has no entries.
        self.additions: dict[int, Addition] = {}

    def prepare(self) -> "Plan":
        # The second round takes in whatever was rolled during the first.
        for _ in range(2):
            batches = list(in_batches(self._unplanned(self.characters)))
            work = map(self._plan, batches)

            for planned in heavy.in_turns(work) if len(batches) > 1 else work:
                self.additions |= planned

        return self

    def carry_out(self, campaign: Campaign, *, by_itself: bool = False) -> tuple[int, list[int]]:
        """In a locked campaign. Gives how many it applied to, and the ids of the others."""
        for batch in in_batches(self._unplanned(self.characters.select_for_update())):
            self.additions |= self._plan(batch)

        done = [each for each in self.additions.values() if each.entries]

        # With no press of the GM's to speak for it in the log, the first character's entry does.
        if by_itself:
            write(campaign.pk, done[:1], "")

        write(campaign.pk, done[1:] if by_itself else done, PARTY_PRESS)

        return len(done), [pk for pk, each in self.additions.items() if not each.entries]

    def _unplanned(self, characters: QuerySet[Character]) -> list[Character]:
        """Drop what is out of date, and give the characters that then have no plan."""
        lengths = dict(characters.values_list("pk", "log_length"))
        self.additions = {
            pk: each for pk, each in self.additions.items() if each.position == lengths.get(pk)
        }

        return list(characters.filter(pk__in=lengths.keys() - self.additions.keys()))

    def _plan(self, characters: list[Character]) -> dict[int, Addition]:
        planned = {}

        for record in load_all(characters, keep=False):
            turn = Turn(record.state, rng())

            with suppress(RuleError):
                for entry in self.entries(record.state):
                    turn.log(entry)

            planned[record.character.pk] = addition(record, turn)

        return planned


def act_on_party(
    campaign: Campaign,
    press: Press,
    action: Callable[[CharacterState], Entry],
    deed: str,
    unless: str,
    ticked: Collection[int] | None = None,
    about: str = "levels",
) -> str:
    """Apply an action to each active character that it can apply to, and say how that went."""
    party = campaign.characters.filter(standing=Standing.ACTIVE)
    plan = Plan(party if ticked is None else party.filter(pk__in=ticked), lambda s: [action(s)])
    plan.prepare()

    with large_write(), changing(campaign, press, about) as change:
        done, passed_over = plan.carry_out(change.campaign)
        require(done, f"Nothing was done. {unless}")

        def named(characters: QuerySet[Character]) -> str:
            return a_few(list(characters.values_list("name", flat=True)))

        change.said = f"{deed} {counted(done, 'character')}"

        if ticked is not None:
            change.said += f" ({named(plan.characters.exclude(pk__in=passed_over))})"
        if passed_over:
            change.said += f", but not {named(party.filter(pk__in=passed_over))}"

        return f"You {change.said}. {unless if passed_over else ''}".strip()
