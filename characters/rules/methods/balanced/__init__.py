"""The balanced roll: five scores are rolled, and the sixth makes the point buy exact."""

from ...dice import describe
from ...engine.steps import Step
from ...house import HouseRules
from ...house.house_rules import DiceChoice
from ...words import ORDINALS, counted, spelled
from ..base import Method, Setting
from .arithmetic import balance_of
from .odds import BalancedOdds, balanced_odds
from .steps import ChoosingDice, RollingFive


class BalancedRoll(Method):
    key = "balanced"
    name = "Balanced roll"
    blurb = "The last score evens the points."
    settings = (Setting.DICE, Setting.TABLE, Setting.TARGET, Setting.OWN_DICE, Setting.ADJUSTMENTS)

    def begin(self, rules: HouseRules) -> Step:
        return ChoosingDice(rules) if rules.dice_choice is DiceChoice.PLAYER else RollingFive(rules)

    def explain(self, rules: HouseRules) -> list[str]:
        table = rules.table
        rolls, last = spelled(rules.count - 1), ORDINALS[rules.count - 1]
        sentences = [f"You roll {rolls} scores, each like this. {describe(rules.dice)}."]

        if rules.dice_choice is DiceChoice.PLAYER:
            sentences.append("You may pick other dice, since your total comes out the same.")

        if rules.dice.lowest < table.lowest or rules.dice.highest > table.highest:
            sentences.append(f"A result outside {table.lowest} to {table.highest} is rolled again.")

        return [
            *sentences,
            f"The {last} is not rolled: it is the score that brings your total to exactly "
            f"{counted(rules.target, 'point')}, like everyone else's.",
            "If no score would do that, your last roll or rolls go again until one does.",
            f"Then you place the {spelled(rules.count)} on the abilities as you like.",
        ]

    def in_short(self, rules: HouseRules) -> str:
        dice = " with dice of your choice" if rules.dice_choice is DiceChoice.PLAYER else ""

        return (
            f"You roll {spelled(rules.count - 1)} scores{dice}, "
            f"and the {ORDINALS[rules.count - 1]} "
            f"brings you to exactly {counted(rules.target, 'point')}, like everyone else."
        )

    def check(self, rules: HouseRules) -> None:
        balance_of(rules).check()

    def odds(self, rules: HouseRules) -> BalancedOdds:
        return balanced_odds(balance_of(rules))
