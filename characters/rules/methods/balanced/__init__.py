"""The balanced roll: five scores are rolled, and the sixth makes the point buy exact."""

from ...dice import describe
from ...engine.steps import Step
from ...house import HouseRules
from ...words import counted
from ..base import Method, Setting
from .arithmetic import balance_of
from .odds import BalancedOdds, balanced_odds
from .steps import RollingFive


class BalancedRoll(Method):
    key = "balanced"
    name = "Balanced roll"
    blurb = "Roll five scores, and the sixth makes the points come out even."
    settings = (Setting.DICE, Setting.TABLE, Setting.TARGET, Setting.ADJUSTMENTS)

    def begin(self, rules: HouseRules) -> Step:
        return RollingFive(rules)

    def explain(self, rules: HouseRules) -> list[str]:
        table = rules.table
        sentences = [f"You roll five scores, each like this. {describe(rules.dice)}."]

        if rules.dice.lowest < table.lowest or rules.dice.highest > table.highest:
            sentences.append(f"A result outside {table.lowest} to {table.highest} is rolled again.")

        return [
            *sentences,
            "The sixth is not rolled: it is the score that brings your total to exactly "
            f"{counted(rules.target, 'point')}, like everyone else's.",
            "If no score would do that, your last roll or rolls go again until one does.",
            "Then you place the six on the abilities as you like.",
        ]

    def check(self, rules: HouseRules) -> None:
        balance_of(rules).check()

    def odds(self, rules: HouseRules) -> BalancedOdds:
        return balanced_odds(balance_of(rules))
