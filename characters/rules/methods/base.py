"""What every method provides."""

from abc import ABC, abstractmethod
from enum import StrEnum
from typing import ClassVar

from ..dice import Dice
from ..engine.steps import Step
from ..errors import RuleError
from ..growth.odds import Start
from ..house import HouseRules
from ..house.modifiers import Scale


class Setting(StrEnum):
    """The groups of house rules that a method may use. The form shows only those in use.

    A new house rule joins one of these groups, or none if every campaign can use it.
    """

    DICE = "dice"
    TABLE = "table"
    TARGET = "target"
    CLASSIC = "classic"
    OWN_DICE = "own-dice"
    ARRAY = "array"
    BONUSES = "bonuses"
    ADJUSTMENTS = "adjustments"


class Method(ABC):
    key: ClassVar[str]
    name: ClassVar[str]
    blurb: ClassVar[str]
    settings: ClassVar[tuple[Setting, ...]]

    rolls: ClassVar[bool] = True
    # Whether a character cannot be finished without the rest of the party.
    needs_party: ClassVar[bool] = False

    # The modifier scale that the method depends on, if it does.
    scale: ClassVar[Scale | None] = None

    @abstractmethod
    def begin(self, rules: HouseRules) -> Step:
        """The first step. The steps lead on to a `Made`."""

    @abstractmethod
    def explain(self, rules: HouseRules) -> list[str]:
        """The method under these rules, in sentences for a player."""

    def in_short(self, rules: HouseRules) -> str:
        """The same in one sentence."""
        return self.blurb

    def uses(self, rules: HouseRules) -> tuple[Setting, ...]:
        """Its settings, with any that these rules bring into play."""
        return self.settings

    def check(self, rules: HouseRules) -> None:  # noqa: B027 (most rules suit most methods)
        """Raise `RuleError` if no character could be made under these rules."""

    def has_choices(self, rules: HouseRules) -> bool:
        """Whether the player decides anything on the way to their scores."""
        return True

    def odds(self, rules: HouseRules) -> object:
        """The figures for the method's odds partial."""
        return None

    def starts(self, rules: HouseRules) -> list[Start]:
        """Starting scores whose growth is worth following, if the method has some of its own."""
        return []

    def in_brief(self, rules: HouseRules) -> list[str]:
        """The method's own settings, in a few words each."""
        return []


def check_varies(dice: Dice, setting: str = "dice") -> None:
    if dice.lowest == dice.highest:
        raise RuleError(f"These dice always give {dice.lowest}. Dice must vary.", setting)
