"""Stored characters, replayed from their logs and checked against them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Any, cast

from . import log_table
from .log_table import Row
from .models import Character
from .rules.character.gm_actions import Reopened
from .rules.character.luck import Luck, luck_of
from .rules.character.replay import Disagreement, replay
from .rules.character.sheet import History, ScoreLine, histories, score_lines
from .rules.character.state import CharacterState
from .rules.character.storage import entry_from
from .rules.engine.entries import Entry
from .rules.growth.entries import Advanced
from .rules.words import in_a_row


def stored_copy(state: CharacterState) -> dict[str, Any]:
    """The fields of a `Character` that repeat its log."""
    return {
        "name": state.name,
        "scores": state.scores and list(state.scores),
        "level": state.career.level,
        "standing": state.standing.value,
    }


@dataclass(frozen=True)
class Record:
    character: Character
    entries: Sequence[Entry | None]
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

    @property
    def question_id(self) -> str:
        """Names what the player is being asked, so that an answer in the making can be kept."""
        gm_actions = len(list(takewhile(lambda e: e and e.by_gm, reversed(self.entries))))

        return f"{self.character.pk}-{self.position - gm_actions}-{type(self.state.step).__name__}"

    @cached_property
    def disagreement(self) -> Disagreement | None:
        """Damage to the log, or else the entry from which the stored copy departs."""
        if self.damage:
            return self.damage

        for field, logged in stored_copy(self.state).items():
            if (stored := getattr(self.character, field)) != logged:
                reason = f"The log gives {field} {_said(logged)}, but {_said(stored)} is stored."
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
    def second_go(self) -> str:
        """Why a player is back at a step that they had finished, if they are."""
        if self.character.replaces_id and not self.state.locked:
            return "The GM has allowed you a fresh start."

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


def load(character: Character) -> Record:
    return load_all([character])[0]


def load_all(characters: Iterable[Character]) -> list[Record]:
    """Any number of characters, with one query for all their logs."""
    characters = list(characters)
    logs = log_table.read(characters) if characters else {}

    return [replayed(character, logs[character.pk]) for character in characters]


def replayed(character: Character, rows: Iterable[Row]) -> Record:
    entries: list[Entry | None] = []
    previous = 0

    for number, kind, data in rows:
        # Anything further was written after the character was read.
        if number > character.log_length:
            break

        if number != previous + 1:
            entries.append(None)

        entries.append(entry_from(kind, data))
        previous = number

    if previous < character.log_length:
        entries.append(None)

    result = replay(character.rules, entries)

    return Record(character, entries, result.state, result.disagreement)
