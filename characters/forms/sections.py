"""The parts of the house-rules form that several methods share."""

import re
from typing import Any, ClassVar

from django import forms
from django.core.exceptions import ValidationError

from ..reading.costs import read_costs
from ..rules.dice import notation
from ..rules.errors import RuleError
from ..rules.house import HouseRules, Pace
from ..rules.house.abilities import Scale
from ..rules.house.ancestry import Demihumans
from ..rules.house.chart import BONUSES, FACES, TOP_SCORE, Chart, check_row
from ..rules.house.costs import (
    COSTS,
    CUSTOM,
    PRICEABLE,
    TABLES,
    USUAL_BUDGETS,
    CostTable,
    custom_table,
)
from ..rules.house.house_rules import PACE_ABILITIES, PACE_LEVELS, TARGETS
from ..rules.methods import METHODS, Setting
from ..rules.words import signed, spelled
from .dice import AsksForDice
from .fields import ChoiceField, Form, NumberField, RadioField

TABLE_CHOICES = [
    ("3.5-expanded", "3.5 expanded (3 to 18)"),
    ("3.5", "3.5 (8 to 18)"),
    ("5e", "5e (8 to 15)"),
    ("5e-expanded", "5e expanded (3 to 18)"),
    ("pf1", "Pathfinder 1e (7 to 18)"),
]


class Section(Form):
    """Some of the house rules, as fields."""

    # The section counts only if an offered method uses this. With none, it always does.
    needs: ClassVar[Setting | None] = None

    # Rules that it sets with several fields together, and so shows the refusals for.
    owns: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def values(cls, rules: HouseRules) -> dict[str, Any]:
        """What the fields hold for these rules. By default, the rules of the same names."""
        return {name: getattr(rules, name) for name in cls.base_fields}

    def changes(self) -> dict[str, Any]:
        """The fields of `HouseRules` that this valid section sets."""
        return self.cleaned_data


class MethodsSection(Section):
    method = forms.MultipleChoiceField(
        choices=[(key, method.name) for key, method in METHODS.items()],
        widget=forms.CheckboxSelectMultiple,
        required=False,
        error_messages={
            "invalid_choice": "Choose among the methods listed.",
        },
    )

    all_methods = tuple(METHODS.values())

    @classmethod
    def values(cls, rules: HouseRules) -> dict[str, Any]:
        return {"method": list(rules.methods)}

    def changes(self) -> dict[str, Any]:
        return {"methods": tuple(key for key in METHODS if key in self.cleaned_data["method"])}


class DiceSection(AsksForDice, Section):
    needs = Setting.DICE

    @classmethod
    def values(cls, rules: HouseRules) -> dict[str, Any]:
        return {"dice": notation(rules.dice)}


class TargetSection(Section):
    needs = Setting.TARGET

    target = NumberField(TARGETS, label="Target points")


class TableSection(Section):
    needs = Setting.TABLE

    table = ChoiceField(label="Cost table", choices=[*TABLE_CHOICES, (CUSTOM, "Custom")])
    costs = forms.CharField(
        label="Or paste a table",
        help_text="As two columns or two rows. It takes the place of the boxes.",
        widget=forms.Textarea({"rows": 2}),
        required=False,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)

        for score in PRICEABLE:
            field = NumberField(COSTS, label=str(score), required=False)
            self.fields[f"cost_{score}"] = field

    @classmethod
    def values(cls, rules: HouseRules) -> dict[str, Any]:
        return {"table": rules.table.key, **cls.cells(rules.table)}

    @staticmethod
    def cells(table: CostTable) -> dict[str, Any]:
        return {f"cost_{score}": table.prices.get(score) for score in PRICEABLE}

    @property
    def cost_fields(self) -> list[forms.BoundField]:
        return [self[f"cost_{score}"] for score in PRICEABLE]

    @property
    def chosen(self) -> CostTable | None:
        return self.changes()["table"] if self.is_valid() else None

    @property
    def usual_budgets(self) -> tuple[int, ...]:
        return USUAL_BUDGETS.get(self.chosen.key, ()) if self.chosen else ()

    def clean(self) -> None:
        if (key := self.cleaned_data.get("table")) in TABLES:
            # The custom costs are out of sight and out of use, so they cannot be at fault.
            self.errors.clear()
            self.cleaned_data["table"] = TABLES[key]
        elif key:
            try:
                if prices := self._pasted() or self._typed():
                    self.cleaned_data["table"] = custom_table(prices)
                elif not self.errors:
                    custom_table({})
            except RuleError as error:
                self.add_error("table", str(error))

    @property
    def is_pasted(self) -> bool:
        return bool(self._paste)

    @property
    def _paste(self) -> tuple[str, int | None] | None:
        """A whole table, in the field for one or in any score's box."""
        boxes = [(str(self[f"cost_{score}"].data or ""), score) for score in PRICEABLE]
        crowded = [box for box in boxes if len(re.findall(r"\d+", box[0])) > 2]

        return (
            (self["costs"].data, None)
            if self.cleaned_data.get("costs")
            else next(iter(crowded), None)
        )

    def _pasted(self) -> dict[int, int]:
        if not self._paste:
            return {}

        self.errors.clear()

        return read_costs(*self._paste)

    def _typed(self) -> dict[int, int]:
        costs = {} if self.errors else {s: self.cleaned_data[f"cost_{s}"] for s in PRICEABLE}

        return {score: cost for score, cost in costs.items() if cost is not None}

    def changes(self) -> dict[str, Any]:
        return {"table": self.cleaned_data["table"]}


class AncestriesSection(Section):
    demihumans = RadioField(
        {
            Demihumans.NONE: "None: ancestry changes nothing",
            Demihumans.CAPS: "Caps: one ability may start at +3, another stops at +1",
            Demihumans.D6_MODIFIERS: "d6 modifiers, at creation and in level-ups",
        },
        label="Demihuman option, for bonus-first",
    )
    adjustments = forms.BooleanField(
        label="Score adjustments",
        help_text="Added after scores are assigned, outside the point total. Not for bonus-first.",
        required=False,
    )


class PlaySection(Section):
    real_dice = forms.BooleanField(
        label="Allow real dice",
        help_text="Players may roll at the table and type their results. The log marks them.",
        required=False,
    )
    scale = RadioField(
        {
            Scale.D20: "d20: +1 at 12, +4 at 18",
            Scale.OLD_SCHOOL: "Old school (B/X): +1 at 13, +3 at 18",
        },
        label="Modifier scale",
    )


class PaceSection(Section):
    pace_abilities = ChoiceField(
        label="Abilities that may rise",
        choices=[(0, "None, ever"), *((n, spelled(n).capitalize()) for n in PACE_ABILITIES[1:])],
    )
    pace_every = NumberField(PACE_LEVELS, label="Every so many levels")

    @classmethod
    def values(cls, rules: HouseRules) -> dict[str, Any]:
        return {"pace_abilities": rules.pace.abilities, "pace_every": rules.pace.every}

    def clean(self) -> None:
        if self.cleaned_data.get("pace_abilities") == "0":
            self.errors.clear()

    def changes(self) -> dict[str, Any]:
        abilities = int(self.cleaned_data["pace_abilities"])

        return {"pace": Pace(abilities, self.cleaned_data["pace_every"]) if abilities else Pace()}


class ChartSection(Section):
    faces = FACES

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)

        for bonus in BONUSES:
            for face in FACES:
                field = self.fields[_cell(bonus, face)] = NumberField(range(3, TOP_SCORE + 1))
                field.widget.attrs["aria-label"] = f"Bonus {signed(bonus)}, d6 shows {face}"

    @classmethod
    def values(cls, rules: HouseRules) -> dict[str, Any]:
        return {_cell(b, face): rules.chart.score(b, face) for b in BONUSES for face in FACES}

    @property
    def rows(self) -> list[tuple[int, list[forms.BoundField]]]:
        return [(bonus, [self[_cell(bonus, face)] for face in FACES]) for bonus in BONUSES]

    def clean(self) -> None:
        faults = []

        for bonus in BONUSES:
            row = tuple(self.cleaned_data.get(_cell(bonus, face), 0) for face in FACES)

            try:
                check_row(bonus, row)
            except RuleError as error:
                faults.append(str(error))

        if faults:
            raise ValidationError(faults)

    def changes(self) -> dict[str, Any]:
        cells = self.cleaned_data

        return {"chart": Chart(tuple(tuple(cells[_cell(b, f)] for f in FACES) for b in BONUSES))}


def _cell(bonus: int, face: int) -> str:
    return f"chart_{bonus}_{face}"
