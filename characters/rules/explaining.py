"""The house rules in plain words."""

from dataclasses import dataclass

from .ancestry import Ancestry
from .costs import CostTable
from .dice import notation
from .house import HouseRules
from .methods import Setting, offered, settings_used
from .words import counted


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


def in_brief(rules: HouseRules) -> list[str]:
    """The few facts that tell one set of rules from another."""
    used = settings_used(rules)
    facts = {
        Setting.DICE: notation(rules.dice),
        Setting.TARGET: counted(rules.target, "point"),
        Setting.TABLE: f"{rules.table.key} table",
    }

    return [
        *(method.name for method in offered(rules)),
        *(fact for setting, fact in facts.items() if setting in used),
    ]


def _adjusts(ancestry: Ancestry) -> bool:
    return any(ancestry.adjustments)
