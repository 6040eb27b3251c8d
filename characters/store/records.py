"""Stored characters, replayed from their logs and checked against them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Any, cast

from ..models import Character
from ..rules.character.gm_actions import Reopened
from ..rules.character.luck import Luck, luck_of
from ..rules.character.naming import Named
from ..rules.character.replay import Disagreement, replay
from ..rules.character.sheet import History, ScoreLine, histories, score_lines
from ..rules.character.state import CharacterState
from ..rules.engine.entries import Began, Entry, Roll
from ..rules.growth.entries import Advanced
from ..rules.methods.classic.entries import Stood
from ..rules.words import in_a_row
from .replays import in_batches, replay_all


def stored_copy(state: CharacterState) -> dict[str, Any]:
    """The fields of a `Character` that repeat its log."""
    return {
        "name": state.name,
        "scores": state.scores and list(state.scores),
        "level": state.career.level,
        "standing": state.standing.value,
        "has_level_up": state.has_level_up,
    }


@dataclass(frozen=True)
class Record:
    character: Character
    entries: tuple[Entry | None, ...]
    state: CharacterState

    # The first entry that the rules do not allow.
    damage: Disagreement | None = None

    @property
    def position(self) -> int:
        return self.character.log_length

    @property
    def can_play(self) -> bool:
        return self.state.is_active and not self.damage

    def since(self, position: int) -> list[Entry]:
        return [entry for entry in self.entries[position:] if entry]

    def asks_the_same_as_at(self, position: int) -> bool:
        then = replay(self.character.rules, self.entries[:position]).state

        return (then.standing, then.step.question) == (
            self.state.standing,
            self.state.step.question,
        )

    @cached_property
    def question_id(self) -> str:
        """Names what the player is being asked, so that an answer in the making can be kept."""
        asides = takewhile(
            lambda e: e and (e.by_gm or isinstance(e, Named)), reversed(self.entries)
        )

        asked_at = self.position - len(list(asides))

        return f"{self.character.pk}-{asked_at}-{type(self.state.step).__name__}"

    @cached_property
    def disagreement(self) -> Disagreement | None:
        """Damage to the log, or else the entry from which the stored copy departs."""
        if self.damage:
            return self.damage

        for field, logged in stored_copy(self.state).items():
            if (stored := getattr(self.character, field)) != logged:
                what = f"{field.replace('_', ' ')} {_said(logged)}"
                reason = f"The log gives {what}, but {_said(stored)} is stored."
                return Disagreement(self._entry_that_set(field), reason)

        return None

    @cached_property
    def lines(self) -> list[ScoreLine]:
        return score_lines(self.state)

    @cached_property
    def luck(self) -> list[Luck]:
        return luck_of(self.state.creation.rules.dice, self.entries) if self.state.real_dice else []

    @cached_property
    def histories(self) -> list[History]:
        return histories(self.state)

    @property
    def succeeds(self) -> str:
        """The name of the dead character whose place this one took."""
        return next((e.succeeds for e in self.entries[:1] if isinstance(e, Began)), "")

    @property
    def notice(self) -> str:
        """Why the player is at this step, if that is not their own doing."""
        if self.succeeds and not self.state.locked:
            return (
                f"{self.succeeds} has died. Make a new character, at level {self.character.level}."
            )

        if self.character.replaces_id and not self.state.locked:
            return "The GM has allowed you a fresh start."

        if self.state.pool and not self.state.made:
            kinds = set(map(type, self.entries))

            if Roll in kinds and Stood not in kinds:
                return "The pool closed before your set was finished, so yours is not in it."

        if not self.state.made and any(isinstance(e, Reopened) for e in self.entries):
            return "The GM has reopened your scores. Change what you like, and confirm again."

        return ""

    @cached_property
    def latest_attempts(self) -> list[Advanced]:
        """The level-up rolls that end the log, which the player has only just seen."""
        newest_first = takewhile(lambda e: isinstance(e, Advanced), reversed(self.entries))

        return cast(list[Advanced], list(newest_first)[::-1])

    def _entry_that_set(self, field: str) -> int:
        state, number = CharacterState.blank(self.state.rules), 1

        for place, entry in enumerate(filter(None, self.entries), start=1):
            before, state = state, state.after(entry)

            if stored_copy(state)[field] != stored_copy(before)[field]:
                number = place

        return number


def _said(value: object) -> str:
    return in_a_row(value) if isinstance(value, list) else str(value or "none")


def load(character: Character, *, afresh: bool = False) -> Record:
    return load_all([character], afresh=afresh)[0]


def load_all(
    characters: Iterable[Character], *, afresh: bool = False, keep: bool = True
) -> list[Record]:
    characters = list(characters)
    replays = replay_all(characters, afresh=afresh, keep=keep)

    return [
        Record(character, each.entries, each.state, each.disagreement)
        for character, each in zip(characters, replays, strict=True)
    ]


def replayed(characters: Iterable[Character]) -> Iterator[Record]:
    """Each from its first entry, and only a few in memory at once."""
    for batch in in_batches(characters):
        yield from load_all(batch, afresh=True, keep=False)
