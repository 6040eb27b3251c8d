"""Classic rolling: six scores straight from the dice, with the usual safety nets."""

from ...dice import describe, notation
from ...engine.steps import Step
from ...errors import require
from ...house import Arranging, HouseRules
from ...house.abilities import ABILITIES
from ...house.standard import HIGH_SCORES
from ...words import one_in, spelled
from ..base import Method, Setting
from .odds import ClassicOdds, chance_to_stand, classic_odds
from .sets import RolledSet
from .steps import RollingSets

LEAST_CHANCE = 1 / 100


_ARRANGING = {
    Arranging.FREE: "Then you place the six on the abilities as you like.",
    Arranging.IN_ORDER: "The scores stay in the order rolled, from Strength to Charisma.",
    Arranging.ONE_SWAP: "The scores stay in the order rolled, but you may swap one pair.",
}


class ClassicRolling(Method):
    key = "classic"
    name = "Classic rolling"
    blurb = "Roll six scores and take what comes."
    settings = (Setting.DICE, Setting.TABLE, Setting.CLASSIC, Setting.ADJUSTMENTS)

    def begin(self, rules: HouseRules) -> Step:
        return RollingSets(rules, RolledSet(rules))

    def explain(self, rules: HouseRules) -> list[str]:
        keep = " and keep the best six" if rules.rolls > len(ABILITIES) else ""
        sentences = [
            f"You roll {spelled(rules.rolls)} scores{keep}, each like this. {describe(rules.dice)}."
        ]

        if rules.standard:
            sentences.append(f"A set is rolled again unless {rules.standard}.")
        if rules.sets > 1:
            sentences.append(f"You roll {spelled(rules.sets)} such sets and pick one, whole.")

        return [*sentences, _ARRANGING[rules.arranging]]

    def in_brief(self, rules: HouseRules) -> list[str]:
        facts = [
            rules.rolls > len(ABILITIES) and f"best 6 of {rules.rolls}",
            rules.sets > 1 and f"{rules.sets} sets",
            bool(rules.standard) and str(rules.standard),
        ]

        return [fact for fact in facts if fact]

    def check(self, rules: HouseRules) -> None:
        if not rules.standard:
            return

        require(
            rules.dice.highest <= HIGH_SCORES[-1],
            f"Minimums need dice that stop at {HIGH_SCORES[-1]}, "
            f"and {notation(rules.dice)} can roll {rules.dice.highest}.",
            "standard",
        )

        chance = chance_to_stand(rules)
        met = f"Only {one_in(chance, 'set')} meets" if chance else "No set meets"

        # The chance is summed in floats, and exactly one in a hundred is allowed.
        require(
            round(chance, 12) >= LEAST_CHANCE,
            f"{met} these minimums, and at least 1 in 100 must. Ask for less.",
            "standard",
        )

    def odds(self, rules: HouseRules) -> ClassicOdds:
        return classic_odds(rules)
