from typing import Any

from ...rules.engine.moves import Move, roll_one, roll_the_rest
from ...rules.house import Arranging, HouseRules
from ...rules.house.house_rules import ROLLS_IN_A_SET, SETS
from ...rules.house.standard import HIGH_COUNTS, HIGH_SCORES, MODIFIER_SUMS, SUMS, Standard
from ...rules.methods import Setting
from ...rules.methods.classic.entries import PickedSet
from ...rules.methods.classic.steps import (
    AssigningSet,
    PickingSet,
    RollingSets,
    roll_until_a_set_stands,
)
from ..assigning import AssigningForm
from ..fields import NumberField, RadioField
from ..rolling import RollingForm
from ..sections import Section
from ..steps import Option, StepForm


class RollingSetsForm(RollingForm[RollingSets]):
    partial = "methods/classic/rolling.html"
    rolls = {
        "rest": roll_until_a_set_stands,
        "until": roll_until_a_set_stands,
        "set": roll_the_rest,
        "one": roll_one,
    }

    def move(self) -> Move:
        if self.step.only_counts_misses and not self.is_typed:
            return roll_until_a_set_stands

        return super().move()


class PickingSetForm(StepForm[PickingSet]):
    partial = "methods/classic/picking.html"

    @property
    def options(self) -> list[Option]:
        return [
            Option(str(n), " · ".join(map(str, rolled.scores)), f"Set {n}: {rolled.summary}")
            for n, rolled in enumerate(self.step.sets, start=1)
        ]

    def build(self) -> None:
        sets = self.step.sets
        best = max(sets, key=lambda rolled: (rolled.modifiers, sum(rolled.scores)))

        self.add_choice("set", self.options, str(sets.index(best) + 1))

    def move(self) -> Move:
        return PickedSet(int(self.cleaned_data["set"]))


class AssigningSetForm(AssigningForm):
    partial = "methods/classic/assigning.html"


class ClassicSection(Section):
    template_name = "methods/classic/settings.html"
    needs = Setting.CLASSIC
    owns = ("standard",)

    arranging = RadioField(
        {
            Arranging.FREE: "Arranged freely",
            Arranging.IN_ORDER: "Kept in order",
            Arranging.ONE_SWAP: "Kept in order, with one swap",
        },
        label="Rolled scores are",
    )
    rolls = NumberField(ROLLS_IN_A_SET, label="Scores rolled", help_text="The best six are kept.")
    sets = NumberField(SETS, label="Sets rolled", help_text="The player picks one.")

    least_sum = NumberField(SUMS, label="Least sum of scores", required=False)
    greatest_sum = NumberField(SUMS, label="Greatest sum of scores", required=False)
    least_modifiers = NumberField(MODIFIER_SUMS, label="Least sum of modifiers", required=False)
    high_count = NumberField(HIGH_COUNTS, label="At least this many scores…", required=False)
    high_score = NumberField(HIGH_SCORES, label="…of this or more", required=False)

    @classmethod
    def values(cls, rules: HouseRules) -> dict[str, Any]:
        standard = rules.standard

        return {
            "arranging": rules.arranging,
            "rolls": rules.rolls,
            "sets": rules.sets,
            "least_sum": standard.least_sum,
            "greatest_sum": standard.greatest_sum,
            "least_modifiers": standard.least_modifiers,
            "high_count": standard.high_count or None,
            "high_score": standard.high_score or None,
        }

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
        sums = data["least_sum"], data["greatest_sum"], data["least_modifiers"]
        high = (data["high_count"], data["high_score"]) if data["high_count"] else ()

        return {
            "arranging": data["arranging"],
            "rolls": data["rolls"],
            "sets": data["sets"],
            "standard": Standard(*sums, *high),
        }


STEP_FORMS = {
    RollingSets: RollingSetsForm,
    PickingSet: PickingSetForm,
    AssigningSet: AssigningSetForm,
}
