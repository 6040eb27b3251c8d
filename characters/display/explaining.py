"""The house rules in plain words."""

from dataclasses import dataclass

from ..rules.dice import notation
from ..rules.house import HouseRules
from ..rules.house.abilities import USUAL
from ..rules.house.boosts import patterns_text
from ..rules.house.chart import BONUSES
from ..rules.house.costs import CostTable
from ..rules.methods import Setting, offered, settings_used
from ..rules.methods.assigning import Confirming
from ..rules.words import counted, listing


@dataclass(frozen=True)
class Explanation:
    methods: list[tuple[str, list[str]]]
    general: list[str]
    table: CostTable | None
    chart: list[tuple[int, tuple[int, ...]]]


def explain(rules: HouseRules) -> Explanation:
    used = settings_used(rules)
    general = [rules.scale.description]

    if rules.abilities != USUAL:
        general.insert(0, f"The abilities are {listing(rules.abilities.names)}.")

    if Setting.ADJUSTMENTS in used and (effects := Confirming(rules).ancestry_effects):
        exception = "Except in bonus-first, your" if Setting.BONUSES in used else "Your"
        general.append(f"{exception} ancestry then adjusts your scores at no cost: {effects}.")

    general += _growth(rules)

    if rules.real_dice:
        general.append("You may roll real dice at the table and type what they give.")

    return Explanation(
        [(method.name, method.explain(rules)) for method in offered(rules)],
        general,
        rules.table if Setting.TARGET in used else None,
        [(b, rules.chart.row(b)) for b in BONUSES] if rules.pace or Setting.BONUSES in used else [],
    )


def in_short(rules: HouseRules) -> str:
    """Two sentences at most, for above the button that begins a character."""
    first, *others = methods = offered(rules)
    choice = f"You pick a method: {listing((m.name.lower() for m in methods), 'or')}."
    made = choice if others else first.in_short(rules)

    return " ".join([made, *_growth(rules)[:1]])


def _growth(rules: HouseRules) -> list[str]:
    start = rules.starting_boost if Setting.ADJUSTMENTS in settings_used(rules) else ()
    sentences = [
        start and f"You then add {patterns_text(start)} to the abilities that you choose.",
        rules.start_level > 1 and f"You begin at level {rules.start_level}.",
        rules.pace and f"Scores can rise: you roll a d6 for {rules.pace}.",
        rules.level_boosts and f"Levels bring a boost: {rules.level_boosts}.",
        (start or rules.level_boosts) and rules.ceiling and f"No boost goes above {rules.ceiling}.",
    ]

    return [str(sentence) for sentence in sentences if sentence]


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
        *([f"{rules.count} abilities"] if rules.count != len(USUAL) else []),
        *([f"level-ups for {rules.pace}"] if rules.pace else []),
    ]
