"""A character as its log has it so far, and how each entry changes it."""

from dataclasses import dataclass, replace
from typing import cast

from ..dice import Source
from ..engine.entries import Assigned, Began, Entry, Thrown
from ..engine.steps import RollingStep
from ..errors import RuleError, require
from ..growth.boosting import Boosting
from ..growth.career import Career
from ..growth.entries import (
    Advanced,
    Boosted,
    Picked,
)
from ..house import HouseRules
from ..methods import METHODS
from .choosing import Choosing, Chose
from .correcting import Correcting, TakenBack
from .facts import Facts, Standing
from .gm_effects import after_gm_action
from .naming import Named

__all__ = ["CharacterState", "Standing"]


@dataclass(frozen=True)
class CharacterState(Facts):
    @classmethod
    def blank(cls, rules: HouseRules) -> "CharacterState":
        return cls(rules, Choosing(rules), Career.at_the_start(rules))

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
            return replace(
                self, name=entry.name, unnamed=entry.unnamed, is_heir=bool(entry.succeeds)
            )

        require(self.standing is not Standing.SET_ASIDE, "This character has been set aside.")

        if entry.by_gm:
            return after_gm_action(self, entry)

        require(self.name, "The character has not begun.")
        require(self.is_active, "This character is retired.")

        if isinstance(entry, Named):
            require(self.unnamed, "This character has a name. The GM can change it.")
            return replace(self, name=entry.name, unnamed=False)

        if (due := self.due) and entry != due:
            raise RuleError(
                f"The rules give something else here. {due.describe(self.rules.abilities)}"
            )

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
                return replace(self, career=self.career.after(entry))
            case Boosted() if self.made and isinstance(self.step, Boosting):
                self.step.check(entry)
                return replace(self, career=self.career.after(entry))

        creation = self.creation.after(entry)
        locked = self.locked or isinstance(entry, Thrown | Assigned)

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
            return replace(self, career=self.career.before_rolling(self.correcting.typed))

        return replace(self, creation=self.correcting.before)

    def _after_choosing(self, entry: Chose) -> "CharacterState":
        require(not self.locked, "The method is locked from the first roll.")
        require(entry.method in self.rules.methods, "The campaign does not offer that method.")
        require(self.rules.real_dice or not entry.real_dice, "Real dice are not allowed here.")

        # Changing only the dice keeps whatever has been chosen within the method.
        method = METHODS[entry.method]
        creation = self.creation if method is self.method else method.begin(self.rules)

        state = replace(self, method=method, real_dice=entry.real_dice, creation=creation)

        return state.having_heard()
