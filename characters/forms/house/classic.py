"""The settings of classic rolling, which shared sets use too."""

from typing import Any

from django import forms

from ...reading.ability_dice import read_ability_dice
from ...rules.house import Arranging, HouseRules
from ...rules.house.abilities import Abilities
from ...rules.house.ability_dice import AbilityDice
from ...rules.house.costs import PRICEABLE
from ...rules.house.house_rules import ROLLS_IN_A_SET, SETS, Chance
from ...rules.house.standard import HIGH_COUNTS, HIGH_SCORES, MODIFIER_SUMS, SUMS, Standard
from ...rules.methods.base import Setting
from ...rules.methods.classic import ClassicRolling
from ..fields import NumberField, RadioField, ScoresField, as_validation_error, dice_text
from .section import Section, SeveralField

_SUMS = ("least_sum", "greatest_sum", "least_modifiers", "most_modifiers")


def ability_dice_text(own: AbilityDice, abilities: Abilities) -> str:
    rules = own.names_by_dice(abilities).items()

    return "\n".join(f"{', '.join(names)}: {dice_text(dice)}" for dice, names in rules)


class ClassicSection(Section):
    title = "Classic rolls"
    partial = "methods/classic/settings.html"
    placed = (
        "arranging",
        "rolls",
        "sets",
        "least_sum",
        "greatest_sum",
        "least_modifiers",
        "most_modifiers",
        "high_count",
        "high_score",
        "given",
        "lift",
        "second_chances",
        "top_up",
        "free_score",
        "ability_dice",
    )
    is_large = True
    has_separate_rules = True
    needs = Setting.CLASSIC
    owns = {"standard": "least_sum"}

    arranging = RadioField(
        {
            Arranging.FREE: "Placed as the player likes",
            Arranging.IN_ORDER: "Kept in order",
            Arranging.ONE_SWAP: "Kept in order, with one swap",
        },
        label="Rolled scores are",
    )
    rolls = NumberField(
        ROLLS_IN_A_SET, label="Scores rolled", help_text="Roll extra to keep only the best."
    )
    sets = NumberField(SETS, label="Sets rolled", help_text="The player picks one.")

    least_sum = NumberField(SUMS, label="Scores add up to at least", required=False)
    greatest_sum = NumberField(SUMS, label="Scores add up to at most", required=False)
    least_modifiers = NumberField(
        MODIFIER_SUMS, label="Modifiers add up to at least", required=False
    )
    most_modifiers = NumberField(MODIFIER_SUMS, label="Modifiers add up to at most", required=False)
    high_count = NumberField(HIGH_COUNTS, label="At least this many scores…", required=False)
    high_score = NumberField(HIGH_SCORES, label="…are this high or higher", required=False)

    given = ScoresField(
        label="Scores that everyone gets",
        help_text="Such as 18, 8. Each replaces one roll.",
        required=False,
    )
    lift = NumberField(PRICEABLE, label="Raise the lowest roll to", required=False)
    second_chances = SeveralField(
        label="Second chances (a player may take just one)",
        choices=[
            (Chance.MULLIGAN.value, "Anyone may roll a new set"),
            (
                Chance.WEAK_MULLIGAN.value,
                "A player whose set is too weak may roll a new one",
            ),
            (Chance.REROLL_ONE.value, "Anyone may reroll one score"),
            (Chance.ARRAY.value, "Anyone may take the standard array instead"),
        ],
        required=False,
    )

    top_up = forms.BooleanField(
        label="Roll, then top up",
        help_text="If a set is worth less than the point buy total, "
        "the player spends the difference on raising scores.",
        required=False,
    )
    free_score = NumberField(
        PRICEABLE, label="Or let the player change any one score to", required=False
    )
    ability_dice = forms.CharField(
        label="Dice for particular abilities",
        help_text="One rule to a line, such as Strength, Constitution: 2d6+6. Other abilities "
        "use the usual dice, and the scores must be kept in order.",
        widget=forms.Textarea({"rows": 2, "autocapitalize": "none", "spellcheck": "false"}),
        required=False,
        max_length=2000,
    )

    @classmethod
    def summary(cls, rules: HouseRules) -> str:
        how = "placed freely" if rules.arranging == "free" else rules.arranging.replace("-", " ")

        return ", ".join([how, *ClassicRolling().in_brief(rules)])

    @classmethod
    def values(cls, rules: HouseRules) -> dict[str, Any]:
        standard = rules.standard

        return super().values(rules) | {
            **{name: getattr(standard, name) for name in _SUMS},
            "ability_dice": ability_dice_text(rules.ability_dice, rules.abilities),
            "high_count": standard.high_count or None,
            "high_score": standard.high_score or None,
        }

    def clean_ability_dice(self) -> AbilityDice:
        with as_validation_error():
            return read_ability_dice(self.cleaned_data["ability_dice"], self.campaign_abilities)

    def clean(self) -> None:
        if self.errors:
            return

        count, score = self.cleaned_data["high_count"], self.cleaned_data["high_score"]

        if count and score is None:
            self.add_error("high_score", "Say how high those scores must be.")
        if score and count is None:
            self.add_error("high_count", "Say how many scores must be that high.")

    def changes(self) -> dict[str, Any]:
        data = self.cleaned_data
        names = (*_SUMS, "high_count", "high_score") if data["high_count"] else _SUMS

        return super().changes() | {
            "second_chances": tuple(c for c in Chance if c in data["second_chances"]),
            "standard": Standard(**{name: data[name] for name in names}),
        }
