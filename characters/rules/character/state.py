"""A character as its log has it so far."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import cast

from ..dice import Dice, Source
from ..engine.entries import Assigned, Began, Entry, Thrown
from ..engine.steps import Made, RollingStep, Step
from ..errors import RuleError, require, require_within
from ..growth.attempts import step_after_creation
from ..growth.boosting import Boosting
from ..growth.career import Career, Grant
from ..growth.entries import (
    Adjusted,
    Advanced,
    AttemptGranted,
    Boosted,
    BoostGranted,
    BoostsChanged,
    LevelRaised,
    LevelWithdrawn,
    PaceChanged,
    Picked,
)
from ..house import HouseRules
from ..house.abilities import Scores
from ..house.costs import PRICEABLE
from ..methods import METHODS, Method, Setting, points, settings_used
from ..methods.balanced.steps import ChoosingDice
from ..methods.picking import Offer
from ..methods.shared import PickingFromPool, PoolClosed, RollingForPool, SharedSets, Waiting
from .choosing import Choosing, Chose
from .correcting import Correcting, TakenBack
from .gm_actions import (
    Died,
    LinkReplaced,
    LinkShown,
    PlayerNamed,
    Renamed,
    Reopened,
    Restored,
    Retired,
    SetAside,
)
from .naming import Named, Naming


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
    unnamed: bool = False
    is_heir: bool = False
    is_dead: bool = False
    pool: tuple[Offer, ...] = ()

    @classmethod
    def blank(cls, rules: HouseRules) -> "CharacterState":
        return cls(rules, Choosing(rules), Career.at_the_start(rules))

    @property
    def made(self) -> Made | None:
        return self.creation if isinstance(self.creation, Made) else None

    @cached_property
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

        if self.standing is Standing.SET_ASIDE:
            return "Set aside"

        return "Dead" if self.is_dead else "Retired"

    @property
    def has_level_up(self) -> bool:
        return bool(self.career.picked or self.career.waiting)

    @property
    def dice(self) -> Dice | None:
        """What its scores are rolled with, which may be the player's own choice."""
        has_dice = self.method and Setting.DICE in self.method.settings

        return (
            self.creation.rules.dice
            if has_dice and not isinstance(self.creation, ChoosingDice)
            else None
        )

    @property
    def can_choose_again(self) -> bool:
        return self.method is not None and not self.locked and Choosing(self.rules).has_choice

    @property
    def side_steps(self) -> list[Step]:
        """What the player may do instead of answering the step."""
        choosing = Choosing(self.rules) if self.can_choose_again else None
        naming = Naming(self.rules) if self.unnamed and (self.made or self.is_heir) else None

        return [step for step in (*self.step.sides, naming, self.correcting, choosing) if step]

    @property
    def whose_dice(self) -> str | None:
        """Either "real" or "app", or nothing for a character made without any."""
        if self.career.has_attempted or (self.method and self.method.rolls):
            return "real" if self.real_dice else "app"

        return None

    @property
    def base_scores(self) -> Scores | None:
        return self.made.base_scores if self.made else None

    @property
    def scores(self) -> Scores | None:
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

    @property
    def points(self) -> int | None:
        """The total, for pages, which leave it out where there is no point buy."""
        return points(self.rules, self.made.base_scores) if self.made else None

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
            return self._after_gm_action(entry)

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

        return replace(self, method=method, real_dice=entry.real_dice, creation=creation)._pooled()

    def _pooled(self) -> "CharacterState":
        """Once the pool has closed, rolling for it is over, however far it had got."""
        if self.pool and isinstance(self.creation, RollingForPool | Waiting):
            return replace(self, creation=PickingFromPool(self.rules, self.pool), correcting=None)

        return self

    def _after_gm_action(self, entry: Entry) -> "CharacterState":
        match entry:
            case Renamed(new=name):
                require(name != self.name, "That is the name already.")
                return replace(self, name=name, unnamed=False)
            case LinkShown() | LinkReplaced() | PlayerNamed():
                return self
            case PaceChanged() | BoostsChanged():
                return replace(self, career=self.career.under(entry))
            case PoolClosed(sets):
                require(SharedSets.key in self.rules.methods and not self.pool, "No pool is open.")
                require(all(len(s.scores) == self.rules.count for s in sets), "A set is not whole.")
                return replace(self, pool=sets)._pooled()
            case Restored():
                require(not self.is_active, "This character is not retired.")
                return replace(self, standing=Standing.ACTIVE, is_dead=False)

        require(self.is_active, "This character is retired.")

        match entry:
            case Retired():
                return replace(self, standing=Standing.RETIRED, is_dead=isinstance(entry, Died))
            case SetAside():
                return replace(self, standing=Standing.SET_ASIDE)
            case Reopened():
                return self._reopened()
            case LevelRaised():
                return replace(self, career=self.career.raised(entry))
            case LevelWithdrawn(level):
                state = replace(self, career=self.career.withdrawn(level))
                require(min(state.scores or [1]) >= 1, "That would take a score below 1.")
                return state
            case AttemptGranted():
                return replace(self, career=self.career.granted(Grant(1)))
            case BoostGranted(boost):
                require(boost == self.career.boost, "That is not the boost that the levels bring.")
                return replace(self, career=self.career.granted(Grant(0, boost=boost)))
            case Adjusted():
                return self._adjusted(entry)

        raise RuleError("That does not belong in a character's log.")

    def _reopened(self) -> "CharacterState":
        if not (self.made and self.made.can_reopen):
            raise RuleError("Only a free assignment that was confirmed can be reopened.")

        require(not self.career.has_attempted, "A level-up attempt has been spent.")
        require(not self.career.has_changed_a_score, "A score has changed since the assignment.")

        # With nothing to decide in the assignment itself, only its boosts are taken again.
        origin = self.made.origin

        return replace(self, creation=origin.after(origin.due) if origin.due else origin)

    def _adjusted(self, entry: Adjusted) -> "CharacterState":
        if not self.scores:
            raise RuleError("Only a finished character's scores can be adjusted.")

        result = self.rules.abilities.named(entry.ability).of(self.scores) + entry.amount
        require_within(result, PRICEABLE, "The score that results", "amount")

        return replace(self, career=self.career.after(entry), correcting=None)
