"""The house rules in plain words."""

from dataclasses import dataclass

from ..rules.dice import notation
from ..rules.house import HouseRules
from ..rules.house.costs import CostTable
from ..rules.methods import Setting, offered, settings_used
from ..rules.methods.assigning import Confirming
from ..rules.words import counted


@dataclass(frozen=True)
class Explanation:
    methods: list[tuple[str, list[str]]]
    general: list[str]
    table: CostTable | None


def explain(rules: HouseRules) -> Explanation:
    used = settings_used(rules)
    general = [rules.scale.description]

    if Setting.ADJUSTMENTS in used and (effects := Confirming(rules).ancestry_effects):
        exception = "Except in bonus-first, your" if Setting.BONUSES in used else "Your"
        general.append(f"{exception} ancestry then adjusts your scores at no cost: {effects}.")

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
        *(fact for method in offered(rules) for fact in method.in_brief(rules)),
        *([f"level-ups for {rules.pace}"] if rules.pace else []),
    ]
