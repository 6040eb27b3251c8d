"""The ways to make a character. `METHODS` is the one registry."""

from ..dice import notation
from ..errors import require
from ..house import HouseRules
from .array import StandardArray
from .balanced import BalancedRoll
from .base import Method, Setting
from .bonus_first import BonusFirst
from .classic import ClassicRolling
from .point_buy import PointBuy

__all__ = [
    "METHODS",
    "Method",
    "Setting",
    "check_new_rules",
    "check_rules",
    "offered",
    "settings_used",
]

METHODS: dict[str, Method] = {
    method.key: method
    for method in (BalancedRoll(), BonusFirst(), ClassicRolling(), StandardArray(), PointBuy())
}


def offered(rules: HouseRules) -> list[Method]:
    for key in rules.methods:
        require(key in METHODS, f"There is no method called {key}.", "method")

    return [METHODS[key] for key in rules.methods]


def settings_used(rules: HouseRules) -> set[str]:
    return {setting for method in offered(rules) for setting in method.settings}


def check_rules(rules: HouseRules) -> None:
    """Refuse house rules under which an offered method could not finish."""
    for method in offered(rules):
        require(
            method.scale in (None, rules.scale),
            f"{method.name} needs the {method.scale} modifier scale.",
            "scale",
        )
        method.check(rules)


def check_new_rules(rules: HouseRules) -> None:
    """Refuse too what an earlier release allowed, and its campaigns may still hold."""
    dice = rules.dice

    require(
        dice.lowest < dice.highest or Setting.DICE not in settings_used(rules),
        f"{notation(dice)} always gives {dice.lowest}. For fixed scores, use an array.",
        "dice",
    )
    check_rules(rules)
