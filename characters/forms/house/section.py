"""One part of the house-rules form."""

import dataclasses
from typing import Any, ClassVar

from django import forms
from django.utils.text import slugify

from ...rules.errors import RuleError
from ...rules.house import HouseRules
from ...rules.house.abilities import USUAL, Abilities
from ...rules.house.differences import in_a_few_words
from ...rules.methods.base import Setting
from ..fields import Form, TextField

_RULE_NAMES = {field.name for field in dataclasses.fields(HouseRules)}


class Section(Form):
    """Some of the house rules, as fields. Most are folded under their `title`.

    A field that is named after a field of `HouseRules` is filled in, drawn and saved with no
    more code.
    """

    title: ClassVar[str]
    # A template that lays out the fields named in `placed`. Any others are drawn after it.
    partial: ClassVar[str] = ""
    placed: ClassVar[tuple[str, ...]] = ()
    # What a GM comes to set stands open, above the folds.
    is_in_front: ClassVar[bool] = False
    # A large section is drawn only once it is opened, since its inputs are slow to draw.
    is_large: ClassVar[bool] = False
    # Each field is a rule by itself, so a change of game keeps only those that the GM has changed.
    has_separate_rules: ClassVar[bool] = False

    # The values of its buttons that change the form without saving it.
    edits: ClassVar[tuple[str, ...]] = ()

    # The section counts only if an offered method uses this. With none, it always does.
    needs: ClassVar[Setting | None] = None

    # Rules that it sets with several fields together, and the field that shows their refusals.
    owns: ClassVar[dict[str, str]] = {}

    def __init__(self, *args: Any, abilities: Abilities = USUAL, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.campaign_abilities = abilities

    @classmethod
    def rule_names(cls) -> list[str]:
        """The names of its fields that are also fields of `HouseRules`."""
        return [name for name in cls.base_fields if name in _RULE_NAMES]

    @classmethod
    def checkboxes(cls) -> list[str]:
        widgets = (forms.CheckboxInput, forms.CheckboxSelectMultiple)

        return [
            name for name, field in cls.base_fields.items() if isinstance(field.widget, widgets)
        ]

    @classmethod
    def values(cls, rules: HouseRules) -> dict[str, Any]:
        """What the fields hold for these rules."""
        values = {}
        for name in cls.rule_names():
            field, value = cls.base_fields[name], getattr(rules, name)
            if isinstance(field, TextField) and value is not None:
                value = field.write(value)
            values[name] = value

        return values

    @classmethod
    def summary(cls, rules: HouseRules) -> str:
        """Its present value in a few words, for its heading."""
        words = [in_a_few_words(getattr(rules, name)) for name in cls.rule_names()]
        if words and all(words):
            return ", ".join(map(str, words))

        return "the default" if cls.values(rules) == cls.values(HouseRules()) else "your own"

    @classmethod
    def slug(cls) -> str:
        return slugify(cls.title)

    @property
    def unplaced(self) -> list[forms.BoundField]:
        names = self.base_fields if self.partial else self.fields

        return [self[name] for name in names if name not in self.placed]

    def changes(self) -> dict[str, Any]:
        """The fields of `HouseRules` that this valid section sets."""
        return {name: self.cleaned_data[name] for name in self.rule_names()}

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
    default_error_messages = {"invalid_choice": "Pick from the ones listed."}

    def to_python(self, value: Any) -> list[str]:
        return [each.strip().lower() for each in super().to_python(value) or () if each.strip()]
