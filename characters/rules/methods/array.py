"""The standard array: everyone assigns the same six scores."""

from ..engine.steps import Step
from ..house import Arranging, HouseRules
from ..words import listing
from .assigning import Assigning
from .base import Method, Setting


class StandardArray(Method):
    key = "array"
    name = "Standard array"
    blurb = "Everyone places the same six scores."
    settings = (Setting.ARRAY, Setting.ADJUSTMENTS)
    rolls = False

    def begin(self, rules: HouseRules) -> Step:
        return Assigning(rules, rules.array, Arranging.FREE)

    def explain(self, rules: HouseRules) -> list[str]:
        return [f"Place {listing(rules.array)} on the abilities as you like."]
