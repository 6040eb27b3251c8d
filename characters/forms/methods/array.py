from typing import Any

from ...rules.house import HouseRules
from ...rules.methods import Setting
from ...rules.words import in_a_row
from ..fields import ScoresField
from ..sections import Section


class ArraySection(Section):
    template_name = "methods/array/settings.html"
    needs = Setting.ARRAY

    array = ScoresField(label="The array")

    @classmethod
    def values(cls, rules: HouseRules) -> dict[str, Any]:
        return {"array": in_a_row(rules.array)}
