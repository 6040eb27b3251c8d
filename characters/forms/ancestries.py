"""The list of ancestries, edited in place."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from ..rules.errors import RuleError
from ..rules.house import HouseRules
from ..rules.house.abilities import ABILITIES, Ability
from ..rules.house.ancestry import (
    ADJUSTMENTS,
    D6_MODIFIERS,
    MAX_ANCESTRIES,
    Ancestry,
    check_ancestries,
    describe_changes,
)
from .fields import ChangesField, ChoiceField, Form, NameField

PREFIX = "ancestry"

_CAP_CHOICES = [("", "None"), *((ability.value, ability.short) for ability in ABILITIES)]


class AncestryForm(Form):
    name = NameField(label="Ancestry")
    high_cap = ChoiceField(label="Cap +3", choices=_CAP_CHOICES, required=False)
    low_cap = ChoiceField(label="Cap +1", choices=_CAP_CHOICES, required=False)
    d6_modifiers = ChangesField(D6_MODIFIERS, label="d6 modifiers")
    adjustments = ChangesField(ADJUSTMENTS, label="Score adjustments")

    def has_changed(self) -> bool:
        """A row left blank is no ancestry."""
        return any(str(field.data or "").strip() for field in self)

    def clean(self) -> None:
        if self.errors:
            return

        data = self.cleaned_data
        high, low = (Ability(data[cap]) if data[cap] else None for cap in ("high_cap", "low_cap"))

        try:
            self.ancestry = Ancestry(
                data["name"], high, low, data["d6_modifiers"], data["adjustments"]
            )
        except RuleError as error:
            self.refuse(error)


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
        try:
            check_ancestries(self.listed)
        except RuleError as error:
            raise ValidationError(str(error)) from error

    @property
    def listed(self) -> tuple[Ancestry, ...]:
        return tuple(form.ancestry for form in self.kept if form.is_valid())


Ancestries: Any = forms.formset_factory(
    AncestryForm,
    formset=BaseAncestries,
    can_delete=True,
    max_num=MAX_ANCESTRIES,
    absolute_max=MAX_ANCESTRIES + 1,
    validate_max=True,
)
