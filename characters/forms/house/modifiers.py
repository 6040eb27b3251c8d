"""The scale that turns a score into a modifier, or the GM's own table."""

from typing import Any

from django import forms

from ...reading.modifiers import read_modifiers
from ...rules.house import HouseRules
from ...rules.house.games import game_of
from ...rules.house.modifiers import Scale
from ...rules.methods import offered
from ..fields import RadioField, TextField
from .section import Section

# Each scale's name, and what tells it from the others.
_SCALES = {
    Scale.D20: ("d20", "+1 at 12, +4 at 18"),
    Scale.OLD_SCHOOL: ("Old school (B/X)", "+1 at 13, +3 at 18"),
    Scale.SHADOWDARK: ("Shadowdark", "as d20, but from −4 to +4"),
    Scale.WITHOUT_NUMBER: ("Without Number", "+1 at 14, +2 at 18"),
    Scale.TRAVELLER: ("Traveller", "+1 at 9, +2 at 12"),
    Scale.PERCENTILE: ("Percentile", "each score shows its half and its fifth"),
    Scale.NONE: ("No modifiers", ""),
    Scale.CUSTOM: ("Your own table", ""),
}


class ScaleSection(Section):
    title = "Modifiers"
    partial = "rules/scale.html"
    placed = ("scale", "modifier_table")

    scale = RadioField(
        {scale: ": ".join(filter(None, words)) for scale, words in _SCALES.items()},
        label="How a score gives a modifier",
    )
    modifier_table = TextField(
        read_modifiers,
        lambda table: "\n".join(table.rows),
        label="Scores and their modifiers",
        help_text="One range to a line, such as 4-7: -1. The ends stretch to cover any score.",
        widget=forms.Textarea({"rows": 5}),
    )

    @classmethod
    def values(cls, rules: HouseRules) -> dict[str, Any]:
        """A scale that a method forced was not the GM's choice, so it goes with the method."""
        is_forced = any(method.scale for method in offered(rules))
        chosen = Scale.CUSTOM if rules.modifier_table else game_of(rules).rules.scale

        return super().values(rules) | {
            "scale": chosen if is_forced and chosen.has_modifiers else rules.scale
        }

    @classmethod
    def summary(cls, rules: HouseRules) -> str:
        return _SCALES[rules.scale][0]

    def clean(self) -> None:
        # The table is out of sight and out of use, so it cannot be at fault.
        if self.cleaned_data.get("scale") is not Scale.CUSTOM:
            self.errors.pop("modifier_table", None)
            self.cleaned_data["modifier_table"] = None
