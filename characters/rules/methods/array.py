"""The standard array: everyone assigns the same six scores."""

from dataclasses import dataclass

from ..house import Arranging, HouseRules
from ..steps import Step
from ..words import listing
from .assigning import Assigning
from .base import Method, Setting


@dataclass(frozen=True)
class AssigningArray(Assigning):
    """A step of its own kind, so that it can have a page of its own."""


class StandardArray(Method):
    key = "array"
    name = "Standard array"
    blurb = "Everyone places the same six scores."
    settings = (Setting.ARRAY, Setting.ADJUSTMENTS)

    def begin(self, rules: HouseRules) -> Step:
        return AssigningArray(rules, rules.array, Arranging.FREE)

    def explain(self, rules: HouseRules) -> list[str]:
        return [f"Place {listing(rules.array)} on the abilities as you like."]
