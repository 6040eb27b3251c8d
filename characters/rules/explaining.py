"""The house rules in plain words."""

from dataclasses import dataclass, fields

from .costs import CostTable
from .dice import Dice, notation
from .house import HouseRules, Pace
from .methods import Setting, offered, settings_used
from .methods.assigning import Confirming
from .standard import Standard
from .words import counted, figure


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
        *([f"advancing {rules.pace}"] if rules.pace else []),
    ]


def differences(old: HouseRules, new: HouseRules) -> list[str]:
    """What an edit changed, such as "target from 30 to 25"."""
    found = []

    for field in fields(new):
        before, after = getattr(old, field.name), getattr(new, field.name)
        name = field.name.replace("_", " ")

        if before != after:
            was, now = _said(before), _said(after)
            can_say = was and now and was != now
            found.append(f"{name} from {was} to {now}" if can_say else f"{name} edited")

    return found


def _said(rule: object) -> str | None:
    """A rule's value in a few words, unless it is a whole chart or list of ancestries."""
    match rule:
        case bool():
            return "on" if rule else "off"
        case int():
            return figure(rule)
        case Dice():
            return notation(rule)
        case CostTable():
            return rule.key
        case Pace() | Standard():
            return f"“{rule}”"
        case str():
            return rule
        case [int() | str(), *_]:
            return "/".join(map(str, rule))

    return None
