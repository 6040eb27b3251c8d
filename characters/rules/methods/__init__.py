"""The ways to make a character. `METHODS` is the one registry."""

from ..errors import require, require_within
from ..house import HouseRules
from ..house.abilities import Scores
from ..house.costs import PRICEABLE
from ..house.games import game_of
from ..house.modifiers import Scale
from ..words import counted
from .array import StandardArray
from .balanced import BalancedRoll
from .base import Method, Setting, check_varies
from .bonus_first import BonusFirst
from .classic import ClassicRolling
from .picking import Offer, summary
from .point_buy import PointBuy
from .shared import SharedSets

__all__ = ["METHODS", "Method", "Setting"]

METHODS: dict[str, Method] = {
    method.key: method
    for method in (
        BalancedRoll(),
        BonusFirst(),
        ClassicRolling(),
        StandardArray(),
        PointBuy(),
        SharedSets(),
    )
}


def offered(rules: HouseRules) -> list[Method]:
    for key in rules.methods:
        require(key in METHODS, f"There is no method called {key}.", "method")

    return [METHODS[key] for key in rules.methods]


def settings_used(rules: HouseRules) -> set[str]:
    return {setting for method in offered(rules) for setting in method.uses(rules)}


def check_rules(rules: HouseRules) -> None:
    """Refuse house rules under which an offered method could not finish."""
    for method in offered(rules):
        require(
            method.scale in (None, rules.scale),
            f"{method.name} needs {method.scale} modifiers.",
            "scale",
        )
        method.check(rules)

    _check_size_of_scores(rules)

    # Dice, or the GM's array, may miss every minimum. Such a player must still have an ancestry.
    if Setting.ADJUSTMENTS in settings_used(rules) and rules.ancestries:
        require(
            not all(ancestry.minimums for ancestry in rules.ancestries),
            "Leave one ancestry with no minimums, for a player whose scores miss all the others.",
            "ancestries",
        )


def _check_size_of_scores(rules: HouseRules) -> None:
    used = settings_used(rules)

    if rules.scale is Scale.PERCENTILE:
        require(
            Setting.TARGET not in used,
            f"Only scores up to {PRICEABLE[-1]} can have a cost, so percentile scores cannot be "
            "bought or balanced. Use classic rolling or an array.",
            "method",
        )
    elif Setting.ARRAY in used:
        require_within(max(map(max, rules.arrays)), PRICEABLE, "A score", "array")


def check_new_rules(rules: HouseRules) -> None:
    """Refuse too what an earlier release allowed, and its campaigns may still hold."""
    if Setting.DICE in settings_used(rules):
        check_varies(rules.dice)

    check_rules(rules)


def shows_points(rules: HouseRules) -> bool:
    """Whether costs mean anything at this table: its game has points, or a method spends them."""
    return game_of(rules).counts_points or Setting.TARGET in settings_used(rules)


def points(rules: HouseRules, scores: Scores) -> int | None:
    """What scores cost, in a campaign whose players think in points."""
    return rules.table.value(scores) if Setting.TARGET in settings_used(rules) else None


def caption(rules: HouseRules, offer: Offer) -> str:
    worth = (
        "" if (cost := points(rules, offer.scores)) is None else f", worth {counted(cost, 'point')}"
    )

    name = f"{offer.name} (real dice)" if offer.typed else offer.name

    return f"{name}: {summary(rules, offer.scores)}{worth}"
