"""Classic rolling: every score straight from the dice, with the usual safety nets."""

from ...dice import in_words
from ...engine.steps import Step
from ...errors import RuleError, require
from ...house import Arranging, HouseRules
from ...house.abilities import Scale
from ...house.house_rules import Chance
from ...house.standard import HIGH_SCORES
from ...odds.arrays import TooMuchWork
from ...words import in_a_row, listing, one_in, spelled
from ..assigning import Confirming
from ..base import Method, Setting
from .odds import ClassicOdds, chance_to_stand, classic_odds
from .sets import RolledSet, forced_standard, to_keep, to_throw
from .steps import RollingSets

LEAST_CHANCE = 1 / 100


ARRANGING = {
    Arranging.FREE: "Then you put each score on the ability that you want.",
    Arranging.IN_ORDER: "The scores stay in the order rolled.",
    Arranging.ONE_SWAP: "The scores stay in the order rolled, but you may swap one pair.",
}


def _chance(chance: Chance, rules: HouseRules) -> str:
    return {
        Chance.MULLIGAN: "roll a whole new set",
        Chance.WEAK_MULLIGAN: f"roll a whole new set unless {rules.standard}",
        Chance.REROLL_ONE: "roll one score again",
        Chance.ARRAY: f"take {'an array' if rules.more_arrays else in_a_row(rules.array)} instead",
    }[chance]


def explain_a_set(rules: HouseRules) -> list[str]:
    keep = f" and keep the best {spelled(to_keep(rules))}" if rules.rolls > rules.count else ""
    scores = "one score" if to_throw(rules) == 1 else f"{spelled(to_throw(rules))} scores"
    sentences = [
        rules.given and f"Everyone gets {listing(rules.given)} without rolling.",
        f"You roll {scores}{keep}. For each, roll {in_words(rules.dice)}.",
        forced_standard(rules)
        and f"You keep a set only if {rules.standard}. Otherwise you roll a new one.",
        rules.lift and f"If your worst roll is below {rules.lift}, it becomes {rules.lift}.",
    ]

    return [str(sentence) for sentence in sentences if sentence]


class ClassicRolling(Method):
    key = "classic"
    name = "Classic rolling"
    blurb = "Roll, and take what comes."
    settings = (Setting.DICE, Setting.TABLE, Setting.CLASSIC, Setting.ADJUSTMENTS)

    def begin(self, rules: HouseRules) -> Step:
        return RollingSets(rules, RolledSet(rules))

    def uses(self, rules: HouseRules) -> tuple[Setting, ...]:
        if Chance.ARRAY in rules.second_chances:
            return (*self.settings, Setting.ARRAY)

        return self.settings

    def explain(self, rules: HouseRules) -> list[str]:
        sentences = explain_a_set(rules)

        if rules.sets > 1:
            sentences.append(f"You roll {spelled(rules.sets)} sets like that, and pick one.")
        if chances := [_chance(chance, rules) for chance in rules.second_chances]:
            sentences.append(f"Once, after seeing your set, you may {listing(chances, 'or')}.")

        return [*sentences, ARRANGING[rules.arranging]]

    def in_short(self, rules: HouseRules) -> str:
        how = {
            Arranging.FREE: "You place the scores as you like",
            Arranging.IN_ORDER: "The scores stay in order",
            Arranging.ONE_SWAP: "The scores stay in order, but you may swap one pair",
        }[rules.arranging]

        return f"For each score, roll {in_words(rules.dice)}. {how}."

    def in_brief(self, rules: HouseRules) -> list[str]:
        facts = [
            rules.rolls > rules.count and f"best {rules.count} of {rules.rolls}",
            bool(rules.given) and f"everyone gets {listing(rules.given)}",
            rules.lift is not None and f"lowest raised to {rules.lift}",
            bool(rules.second_chances) and "a second chance",
            rules.sets > 1 and f"{rules.sets} sets",
            bool(rules.standard) and str(rules.standard),
        ]

        return [fact for fact in facts if fact]

    def check(self, rules: HouseRules) -> None:
        chances = set(rules.second_chances)

        require(
            not rules.given or rules.arranging is Arranging.FREE,
            "To give everyone a score, let players place their scores as they like.",
            "given",
        )
        require(
            rules.standard or Chance.WEAK_MULLIGAN not in chances,
            "Fill in the minimums, to say which sets are too weak.",
            "second_chances",
        )
        require(
            not {Chance.MULLIGAN, Chance.WEAK_MULLIGAN} <= chances,
            "Offer a new set to anyone, or only for a weak set, but not both.",
            "second_chances",
        )

        if rules.standard:
            self._check_standard(rules)

    def _check_standard(self, rules: HouseRules) -> None:
        require(
            rules.scale is not Scale.NONE or rules.standard.least_modifiers is None,
            "These rules have no modifiers to add up.",
            "least_modifiers",
        )
        require(
            rules.dice.highest <= HIGH_SCORES[-1],
            f"Minimums need dice that stop at {HIGH_SCORES[-1]}, "
            f"and these can roll {rules.dice.highest}.",
            "standard",
        )

        try:
            chance = chance_to_stand(rules)
        except TooMuchWork:
            raise RuleError(
                "That is too much to work out. Set a total for scores or for modifiers, not both.",
                "standard",
            ) from None

        met = f"Only {one_in(chance, 'set')} meets" if chance else "No set meets"

        # The chance is summed in floats, and exactly one in a hundred is allowed.
        require(
            round(chance, 12) >= LEAST_CHANCE or not forced_standard(rules),
            f"{met} these minimums, and at least 1 in 100 must. Ask for less.",
            "standard",
        )

    def has_choices(self, rules: HouseRules) -> bool:
        is_placed = rules.arranging is not Arranging.IN_ORDER or Confirming(rules).ancestries

        return bool(is_placed or rules.sets > 1 or rules.second_chances)

    def odds(self, rules: HouseRules) -> ClassicOdds:
        return classic_odds(rules)
