from typing import Any

from django.core.exceptions import ValidationError

from ...rules.abilities import ABILITIES, Six
from ...rules.costs import PRICEABLE
from ...rules.house import HouseRules
from ...rules.methods import Setting
from ...rules.methods.array import AssigningArray
from ...rules.words import in_a_row
from ..assigning import AssigningForm
from ..fields import ScoresField
from ..sections import Section


class ArrayForm(AssigningForm):
    partial = "methods/array/assigning.html"


class ArraySection(Section):
    template_name = "methods/array/settings.html"
    needs = Setting.ARRAY

    array = ScoresField(label="The array")

    @classmethod
    def values(cls, rules: HouseRules) -> dict[str, Any]:
        return {"array": in_a_row(rules.array)}

    def clean_array(self) -> Six:
        scores: Six = self.cleaned_data["array"]

        if len(scores) != len(ABILITIES):
            raise ValidationError(f"An array has six scores, and this has {len(scores)}.")
        if any(score not in PRICEABLE for score in scores):
            raise ValidationError(f"Scores run from {PRICEABLE[0]} to {PRICEABLE[-1]}.")

        return scores


STEP_FORMS = {AssigningArray: ArrayForm}
SECTIONS = (ArraySection,)
