from typing import Any

from django import forms

from ...reading.settings import read_arrays
from ...rules.house import HouseRules
from ...rules.house.house_rules import MAX_ARRAYS
from ...rules.methods.base import Setting
from ...rules.words import in_a_row
from ..fields import TextField
from .section import Section


class ArraySection(Section):
    title = "Standard array"
    needs = Setting.ARRAY

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)

        self.fields["array"] = TextField(
            lambda text: read_arrays(text, len(self.campaign_abilities)),
            label="The scores that everyone places",
            help_text=f"To offer a choice, put each array on its own line, up to {MAX_ARRAYS}.",
            widget=forms.Textarea({"rows": 2}),
        )

    @classmethod
    def values(cls, rules: HouseRules) -> dict[str, Any]:
        return super().values(rules) | {"array": "\n".join(map(in_a_row, rules.arrays))}

    @classmethod
    def summary(cls, rules: HouseRules) -> str:
        return f"a choice of {len(rules.arrays)}" if rules.more_arrays else in_a_row(rules.array)

    def changes(self) -> dict[str, Any]:
        first, *more = self.cleaned_data["array"]

        return super().changes() | {"array": first, "more_arrays": tuple(more)}
