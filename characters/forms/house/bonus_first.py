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

    bonus_points = NumberField(UP_TO_ALL, label="Points to spend on bonuses")
    trade = RadioField(
        {
            Trade.OFF: "No",
            Trade.POINT: "Yes, for one more point",
            Trade.CAP: "Yes, to let another ability reach +3",
            Trade.EITHER: "Yes, for whichever of those they like",
        },
        label="May a player take −1 in one ability?",
    )

    @classmethod
    def summary(cls, rules: HouseRules) -> str:
        points = counted(rules.bonus_points, "point")

        return points if rules.trade is Trade.OFF else f"{points}, and players may take a −1"
