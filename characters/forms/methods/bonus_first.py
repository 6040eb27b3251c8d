from dataclasses import dataclass
from functools import cached_property

from django import forms

from ...rules.engine.moves import Move
from ...rules.house import Trade
from ...rules.house.abilities import ABILITIES, Ability
from ...rules.house.house_rules import BONUS_POINTS
from ...rules.methods import Setting
from ...rules.methods.bonus_first.spread import Spread
from ...rules.methods.bonus_first.steps import RollingD6s, Spreading, SpreadLocked
from ..fields import NumberField, RadioField
from ..rolling import RollingForm
from ..sections import Section
from ..steps import AncestryStepForm


@dataclass(frozen=True)
class BonusRow:
    ability: Ability
    field: forms.BoundField
    bonus: int
    cap: int
    d6_modifier: int

    # The lowest and highest score that this bonus can give this ancestry.
    lowest: int
    highest: int


class SpreadingForm(AncestryStepForm[Spreading]):
    partial = "methods/bonus-first/spreading.html"

    def build(self) -> None:
        self.add_ancestry()

        for ability, bonus in zip(ABILITIES, self.step.first_spread().bonuses, strict=True):
            self.fields[ability.value] = NumberField(self.step.bonuses, initial=bonus)

    @cached_property
    def spread(self) -> Spread:
        return Spread(self.step.rules, self.ancestry, tuple(map(self.current, ABILITIES)))

    @property
    def rows(self) -> list[BonusRow]:
        spread, chart = self.spread, self.step.rules.chart
        modifiers = self.step.d6_modifiers(spread.ancestry)

        return [
            BonusRow(
                ability,
                self[ability.value],
                bonus,
                spread.cap(ability),
                modifier,
                lowest=chart.score(bonus, 1, modifier),
                highest=chart.score(bonus, 6, modifier),
            )
            for ability, bonus, modifier in zip(ABILITIES, spread.bonuses, modifiers, strict=True)
        ]

    def move(self) -> Move:
        return SpreadLocked(self.spread.bonuses, self.spread.ancestry.name)


class RollingD6sForm(RollingForm[RollingD6s]):
    partial = "methods/bonus-first/rolling.html"


class BonusesSection(Section):
    template_name = "methods/bonus-first/settings.html"
    needs = Setting.BONUSES

    bonus_points = NumberField(BONUS_POINTS, label="Bonus points", help_text="From 0 to 6.")
    trade = RadioField(
        {
            Trade.OFF: "Is not allowed",
            Trade.POINT: "Buys one more point",
            Trade.CAP: "Buys a cap of +3 on one ability",
            Trade.EITHER: "Buys either, as the player chooses",
        },
        label="Taking −1 in one ability",
    )


STEP_FORMS = {Spreading: SpreadingForm, RollingD6s: RollingD6sForm}
