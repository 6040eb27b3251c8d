"""The house rules in plain words."""

from dataclasses import dataclass

from .ancestry import Ancestry
from .costs import CostTable
from .house import HouseRules
from .methods import Setting, offered, settings_used


@dataclass(frozen=True)
class Explanation:
    methods: list[tuple[str, list[str]]]
    general: list[str]
    table: CostTable | None


def explain(rules: HouseRules) -> Explanation:
    used = settings_used(rules)
    general = [rules.scale.description]

    if rules.adjustments and Setting.ADJUSTMENTS in used and any(map(_adjusts, rules.ancestries)):
        exception = " Bonus-first characters get none." if Setting.BONUSES in used else ""
        general.append(f"Your ancestry adjusts your scores afterwards, at no cost.{exception}")

    if rules.pace:
        general.append(f"Scores can rise: you roll a d6 for {rules.pace}.")

    if rules.real_dice:
        general.append("You may roll real dice at the table and type what they give.")

    return Explanation(
        [(method.name, method.explain(rules)) for method in offered(rules)],
        general,
        rules.table if Setting.TARGET in used else None,
    )


def _adjusts(ancestry: Ancestry) -> bool:
    return any(ancestry.adjustments)
