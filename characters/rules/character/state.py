"""A character as its log has it so far."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import cast

from ..dice import Source
from ..engine.entries import Began, Entry, Thrown
from ..engine.steps import Made, RollingStep, Step
from ..errors import RuleError, require
from ..growth.attempts import step_after_creation
from ..growth.career import Career
from ..growth.entries import (
    Advanced,
    AttemptGranted,
    LevelRaised,
    LevelWithdrawn,
    PaceChanged,
    Picked,
)
from ..house import HouseRules
from ..house.abilities import Six
from ..methods import METHODS, Method, Setting, settings_used
from .choosing import Choosing, Chose
from .correcting import Correcting, TakenBack
from .gm_actions import (
    LinkReplaced,
    LinkShown,
    PlayerNamed,
    Renamed,
    Reopened,
    Restored,
    Retired,
    SetAside,
)


class Standing(StrEnum):
    ACTIVE = "active"
    RETIRED = "retired"
    SET_ASIDE = "set-aside"


@dataclass(frozen=True)
class CharacterState:
    rules: HouseRules
    creation: Step
    career: Career
    name: str = ""
    method: Method | None = None
    real_dice: bool = False
    locked: bool = False
    standing: Standing = Standing.ACTIVE
    correcting: Correcting | None = None

    @classmethod
    def blank(cls, rules: HouseRules) -> "CharacterState":
        return cls(rules, Choosing(rules), Career(rules.pace))

    @property
    def made(self) -> Made | None:
        return self.creation if isinstance(self.creation, Made) else None

    @property
    def step(self) -> Step:
        return step_after_creation(self.made, self.career) if self.made else self.creation

    @cached_property
    def due(self) -> Entry | None:
        return self.creation.due

    @property
    def is_active(self) -> bool:
        return self.standing is Standing.ACTIVE

    @property
    def status(self) -> str:
        if self.is_active:
            return self.step.label

        return "Retired" if self.standing is Standing.RETIRED else "Set aside"

    @property
    def rules_in_force(self) -> HouseRules:
        """The rules that the character began under, at the present pace."""
        return replace(self.rules, pace=self.career.pace)

    @property
    def can_choose_again(self) -> bool:
        return self.method is not None and not self.locked and Choosing(self.rules).has_choice

    @property
    def side_steps(self) -> list[Step]:
        """What the player may do instead of answering the step."""
        choosing = Choosing(self.rules) if self.can_choose_again else None

        return [step for step in (self.correcting, choosing) if step]

    @property
    def whose_dice(self) -> str | None:
        """Either "real" or "app", or nothing for a character made without any."""
        if self.career.spent or (self.method and self.method.rolls):
            return "real" if self.real_dice else "app"

        return None

    @property
    def base_scores(self) -> Six | None:
        return self.made.base_scores if self.made else None

    @property
    def scores(self) -> Six | None:
        return self.career.scores(self.made) if self.made else None

    @property
    def ancestry(self) -> str:
        return self.made.ancestry.name if self.made else ""

    @property
    def total(self) -> int | None:
        """What the base scores cost, where the campaign has a table and it prices them all."""
        if self.made and Setting.TABLE in settings_used(self.rules):
            return self.rules.table.value(self.made.base_scores)

        return None

    def allows(self, entry: Entry) -> bool:
        try:
            self.after(entry)
        except RuleError:
            return False

        return True

    def after(self, entry: Entry) -> "CharacterState":
        """The state once this entry is logged. Raises `RuleError` if it cannot be."""
        if isinstance(entry, Began):
            require(not self.name, "The character has begun already.")
            return replace(self, name=entry.name)

        require(self.standing is not Standing.SET_ASIDE, "This character has been set aside.")

        if entry.by_gm:
            return self._after_gm_action(entry)

        require(self.name, "The character has not begun.")
        require(self.is_active, "This character is retired.")

        if (due := self.due) and entry != due:
            raise RuleError(f"The rules give something else here. {due.text}")

        state = self._after_play(entry)

        if isinstance(entry, Thrown) and entry.source is Source.TYPED:
            dice = cast(RollingStep, self.step).dice
            return replace(state, correcting=Correcting(self.rules, entry, dice, self.creation))

        return replace(state, correcting=None) if state.correcting and not due else state

    def _after_play(self, entry: Entry) -> "CharacterState":
        if isinstance(entry, Thrown):
            self._check_throw(entry)

        match entry:
            case Chose():
                return self._after_choosing(entry)
            case TakenBack(result):
                return self._after_taking_back(result)
            case Picked(abilities):
                require(self.made, "Only a finished character can level up.")
                return replace(self, career=self.career.after_picking(abilities))
            case Advanced():
                return replace(self, career=self.career.after_rolling(entry))

        creation = self.creation.after(entry)
        locked = self.locked or isinstance(entry, Thrown) or isinstance(creation, Made)

        return replace(self, creation=creation, locked=locked)

    def _check_throw(self, entry: Thrown) -> None:
        if not isinstance(step := self.step, RollingStep):
            raise RuleError("No roll is due at this step.")

        if entry.source is Source.TYPED:
            require(self.real_dice, "This character is made with the app's dice.")
        elif self.real_dice:
            require(step.is_reroll, "This character is made with real dice.")

        step.check(entry)

    def _after_taking_back(self, result: int) -> "CharacterState":
        if not (self.correcting and self.correcting.result == result):
            raise RuleError("Only the last typed result can be corrected, before going on.")

        if isinstance(self.correcting.typed, Advanced):
            return replace(self, career=self.career.before_rolling())

        return replace(self, creation=self.correcting.before)

    def _after_choosing(self, entry: Chose) -> "CharacterState":
        require(not self.locked, "The method is locked from the first roll.")
        require(entry.method in self.rules.methods, "The campaign does not offer that method.")
        require(self.rules.real_dice or not entry.real_dice, "Real dice are not allowed here.")

        # Changing only the dice keeps whatever has been chosen within the method.
        method = METHODS[entry.method]
        creation = self.creation if method is self.method else method.begin(self.rules)

        return replace(self, method=method, real_dice=entry.real_dice, creation=creation)

    def _after_gm_action(self, entry: Entry) -> "CharacterState":
        match entry:
            case Renamed(new=name):
                require(name != self.name, "That is the name already.")
                return replace(self, name=name)
            case LinkShown() | LinkReplaced() | PlayerNamed():
                return self
            case PaceChanged(pace):
                return replace(self, career=replace(self.career, pace=pace))
            case Restored():
                require(not self.is_active, "This character is not retired.")
                return replace(self, standing=Standing.ACTIVE)

        require(self.is_active, "This character is retired.")

        match entry:
            case Retired():
                return replace(self, standing=Standing.RETIRED)
            case SetAside():
                return replace(self, standing=Standing.SET_ASIDE)
            case Reopened():
                return self._reopened()
            case LevelRaised():
                return replace(self, career=self.career.raised(entry))
            case LevelWithdrawn(level):
                return replace(self, career=self.career.withdrawn(level))
            case AttemptGranted():
                return replace(self, career=self.career.granted())

        raise RuleError("That does not belong in a character's log.")

    def _reopened(self) -> "CharacterState":
        if not (self.made and self.made.can_reopen):
            raise RuleError("Only a free assignment that was confirmed can be reopened.")

        require(not self.career.has_advanced, "A level-up attempt has been spent.")

        return replace(self, creation=self.made.origin)
