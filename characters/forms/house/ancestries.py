"""The list of ancestries, edited in place."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from django import forms

from ...reading.settings import (
    changes_text,
    minimums_text,
    read_changes,
    read_minimums,
    read_patterns,
)
from ...rules.errors import RuleError
from ...rules.house import HouseRules
from ...rules.house.abilities import Abilities, Ability
from ...rules.house.ancestry import (
    MAX_ANCESTRIES,
    Ancestry,
    check_ancestries,
)
from ...rules.house.boosts import check_patterns, patterns_text
from ..fields import ChoiceField, Form, NameField, TextField, as_validation_error

PREFIX = "ancestry"


class AncestryForm(Form):
    name = NameField(label="Ancestry")

    def __init__(
        self, *args: Any, abilities: Abilities, gone: Mapping[str, Iterable[Ability]], **kwargs: Any
    ) -> None:
        """`gone` has, for each column that is not in use, abilities that it may still name."""
        super().__init__(*args, **kwargs)
        self.abilities = abilities

        for name, label in (("high_cap", "May reach +3"), ("low_cap", "Stops at +1")):
            choices = {"": "None"} | {a.key: a.label for a in (*abilities, *gone.get("caps", ()))}
            self.fields[name] = ChoiceField(
                label=label, choices=list(choices.items()), required=False
            )

        for name, label in (
            ("d6_modifiers", "Adds to the d6"),
            ("adjustments", "Changes to scores"),
        ):
            read = partial(read_changes, abilities=abilities, gone=gone.get(name, ()))
            self.fields[name] = TextField(read, label=label)

        self.fields["boost"] = TextField(read_patterns, label="Player's boost")
        self.fields["minimums"] = TextField(
            partial(read_minimums, abilities=abilities), label="Needs at least"
        )

    def has_changed(self) -> bool:
        """A row left blank is no ancestry."""
        return any(str(field.data or "").strip() for field in self)

    def clean(self) -> None:
        if self.errors:
            for field in self.errors.keys() - {"name"}:
                for error in self.errors.pop(field):
                    self.add_error(field, f"{self.cleaned_data.get('name', 'This one')}: {error}")

            return

        data = self.cleaned_data
        high, low = (
            data[cap] if data[cap] in self.abilities.keys else None
            for cap in ("high_cap", "low_cap")
        )

        try:
            check_patterns(data["boost"], len(self.abilities), "boost", f"{data['name']}'s")
            self.ancestry = Ancestry(
                data["name"],
                high,
                low,
                data["d6_modifiers"],
                data["adjustments"],
                data["boost"],
                data["minimums"],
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
                f"{place}-d6_modifiers": changes_text(ancestry.d6_modifiers, rules.abilities),
                f"{place}-adjustments": changes_text(ancestry.adjustments, rules.abilities),
                f"{place}-boost": patterns_text(ancestry.boost),
                f"{place}-minimums": minimums_text(ancestry.minimums, rules.abilities),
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

        for row in self.kept:
            if name := row.cleaned_data.get("name"):
                if name.casefold() in seen:
                    row.add_error("name", f"{name} is in the list twice.")

                seen.add(name.casefold())

        with as_validation_error():
            check_ancestries(self.listed, self.form_kwargs["abilities"])

    @property
    def first_with_minimums(self) -> AncestryForm | None:
        return next((row for row in self.kept if row.is_valid() and row.ancestry.minimums), None)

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
