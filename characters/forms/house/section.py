"""One part of the house-rules form."""

from typing import Any, ClassVar

from django import forms
from django.utils.text import slugify

from ...rules.errors import RuleError
from ...rules.house import HouseRules
from ...rules.house.abilities import USUAL, Abilities
from ...rules.methods.base import Setting
from ..fields import Form


class Section(Form):
    """Some of the house rules, as fields. Each but the first two is folded under its `title`."""

    title: ClassVar[str]
    partial = "parts/fields.html"

    # The values of its buttons that change the form without saving it.
    edits: ClassVar[tuple[str, ...]] = ()

    # The section counts only if an offered method uses this. With none, it always does.
    needs: ClassVar[Setting | None] = None

    # Rules that it sets with several fields together, and the field that shows their refusals.
    owns: ClassVar[dict[str, str]] = {}

    def __init__(self, *args: Any, among: Abilities = USUAL, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.among = among

    @classmethod
    def values(cls, rules: HouseRules) -> dict[str, Any]:
        """What the fields hold for these rules. By default, the rules of the same names."""
        return {name: getattr(rules, name) for name in cls.base_fields}

    @classmethod
    def said(cls, rules: HouseRules) -> str:
        """Its present value in a few words, for its heading."""
        return ""

    @classmethod
    def slug(cls) -> str:
        return slugify(cls.title)

    def changes(self) -> dict[str, Any]:
        """The fields of `HouseRules` that this valid section sets."""
        return self.cleaned_data

    def refuse(self, error: RuleError) -> None:
        name = self.owns.get(str(error.setting), error.setting)

        self.add_error(name if name in self.fields else next(iter(self.fields)), str(error))

    def name_errors(self, field: str, name: str) -> None:
        """A cell's error stands below its grid, so it must say which cell it means."""
        for error in self.errors.pop(field, []):
            self.add_error(field, f"{name}: {error}")


class SeveralField(forms.MultipleChoiceField):
    """Checkboxes. In an address, one blank value stands for none of them."""

    widget = forms.CheckboxSelectMultiple
    default_error_messages = {"invalid_choice": "Choose among those listed."}

    def to_python(self, value: Any) -> list[str]:
        return [each.strip().lower() for each in super().to_python(value) or () if each.strip()]
