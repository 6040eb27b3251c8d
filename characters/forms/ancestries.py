"""The list of ancestries, edited in place."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from ..limits import MAX_ANCESTRIES
from ..rules.abilities import ABILITIES, Ability
from ..rules.ancestry import MAX_ADJUSTMENT, MAX_D6_MODIFIER, Ancestry, describe_changes
from ..rules.house import HouseRules
from .fields import ChangesField, ChoiceField, Form, NameField

PREFIX = "ancestry"

_CAP_CHOICES = [("", "None"), *((ability.value, ability.short) for ability in ABILITIES)]


class AncestryForm(Form):
    name = NameField(label="Ancestry")
    high_cap = ChoiceField(label="Cap +3", choices=_CAP_CHOICES, required=False)
    low_cap = ChoiceField(label="Cap +1", choices=_CAP_CHOICES, required=False)
    d6_modifiers = ChangesField(MAX_D6_MODIFIER, label="d6 modifiers")
    adjustments = ChangesField(MAX_ADJUSTMENT, label="Score adjustments")

    def has_changed(self) -> bool:
        """A row left blank is no ancestry."""
        return any(str(field.data or "").strip() for field in self)

    def clean(self) -> None:
        if (cap := self.cleaned_data.get("high_cap")) and cap == self.cleaned_data.get("low_cap"):
            self.add_error("low_cap", "One ability cannot have both caps.")

    @property
    def ancestry(self) -> Ancestry:
        data = self.cleaned_data
        high, low = (Ability(data[cap]) if data[cap] else None for cap in ("high_cap", "low_cap"))

        return Ancestry(data["name"], high, low, data["d6_modifiers"], data["adjustments"])


class BaseAncestries(forms.BaseFormSet):  # type: ignore[type-arg]
    default_error_messages = {
        "too_many_forms": f"A campaign can have up to {MAX_ANCESTRIES} ancestries.",
    }

    @staticmethod
    def values(rules: HouseRules) -> dict[str, Any]:
        values: dict[str, Any] = {"TOTAL_FORMS": len(rules.ancestries), "INITIAL_FORMS": 0}

        for place, ancestry in enumerate(rules.ancestries):
            values |= {
                f"{place}-name": ancestry.name,
                f"{place}-high_cap": ancestry.high_cap,
                f"{place}-low_cap": ancestry.low_cap,
                f"{place}-d6_modifiers": describe_changes(ancestry.d6_modifiers),
                f"{place}-adjustments": describe_changes(ancestry.adjustments),
            }

        return {f"{PREFIX}-{name}": value for name, value in values.items()}

    def initial_form_count(self) -> int:
        return 0

    def add_fields(self, form: AncestryForm, index: int | None) -> None:
        super().add_fields(form, index)
        form.fields["DELETE"].label = "Remove"

    @property
    def kept(self) -> list[AncestryForm]:
        return [form for form in self if form.has_changed() and not form["DELETE"].data]

    def clean(self) -> None:
        seen = set()

        for form in self.kept:
            if (name := form.cleaned_data.get("name", "")).casefold() in seen:
                raise ValidationError(f"{name} is in the list twice.")

            seen |= {name.casefold()} - {""}

    @property
    def listed(self) -> tuple[Ancestry, ...]:
        return tuple(form.ancestry for form in self.kept)


Ancestries: Any = forms.formset_factory(
    AncestryForm,
    formset=BaseAncestries,
    can_delete=True,
    max_num=MAX_ANCESTRIES,
    absolute_max=MAX_ANCESTRIES + 1,
    validate_max=True,
)
