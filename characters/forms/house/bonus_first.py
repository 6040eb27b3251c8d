"""The settings of bonus-first."""

from ...rules.house import HouseRules, Trade
from ...rules.house.house_rules import UP_TO_ALL
from ...rules.methods import Setting
from ...rules.words import counted
from ..fields import NumberField, RadioField
from .section import Section


class BonusesSection(Section):
    title = "Bonus-first"
    needs = Setting.BONUSES

    bonus_points = NumberField(UP_TO_ALL, label="Bonus points")
    trade = RadioField(
        {
            Trade.OFF: "Is not allowed",
            Trade.POINT: "Buys one more point",
            Trade.CAP: "Buys a cap of +3 on one ability",
            Trade.EITHER: "Buys either, as the player chooses",
        },
        label="Taking −1 in one ability",
    )

    @classmethod
    def summary(cls, rules: HouseRules) -> str:
        points = counted(rules.bonus_points, "point")

        return points if rules.trade is Trade.OFF else f"{points}, and a −1 to trade"
