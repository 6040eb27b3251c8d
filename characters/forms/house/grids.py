"""The sections that are grids of numbers: the cost table and the d6 chart."""

import re
from typing import Any

from django import forms

from ...reading.costs import read_costs
from ...rules.errors import RuleError
from ...rules.house import HouseRules
from ...rules.house.chart import (
    BONUSES,
    DEFAULT_CHART,
    FACES,
    TOP_SCORE,
    Chart,
    cell_name,
    check_row,
)
from ...rules.house.costs import COSTS, CUSTOM, PRICEABLE, TABLES, CostTable, custom_table
from ...rules.methods.base import Setting
from ...rules.words import signed
from ..fields import ChoiceField, NumberField
from .section import Section
from .sections import REDRAWS

TABLE_CHOICES = [
    ("3.5-expanded", "3.5 expanded (3 to 18)"),
    ("3.5", "3.5 (8 to 18)"),
    ("5e", "5e (8 to 15)"),
    ("5e-expanded", "5e expanded (3 to 18)"),
    ("pf1", "Pathfinder 1e (7 to 18)"),
]


class TableSection(Section):
    title = "Cost table"
    partial = "rules/table.html"
    placed = ("table", "costs")
    is_large = True
    edits = ("edit-table",)
    needs = Setting.TABLE

    table = ChoiceField(
        label="Cost table",
        choices=[*TABLE_CHOICES, (CUSTOM, "Custom")],
        widget=forms.Select(REDRAWS),
    )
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
        return super().values(rules) | {"table": rules.table.key, **cls.cells(rules.table)}

    @classmethod
    def summary(cls, rules: HouseRules) -> str:
        return rules.table.key

    @staticmethod
    def cells(table: CostTable) -> dict[str, Any]:
        return {f"cost_{score}": table.prices.get(score) for score in PRICEABLE}

    @property
    def cost_fields(self) -> list[forms.BoundField]:
        return [self[f"cost_{score}"] for score in PRICEABLE]

    @property
    def chosen(self) -> CostTable | None:
        return self.changes()["table"] if self.is_valid() else None

    def clean(self) -> None:
        if (key := self.cleaned_data.get("table")) in TABLES:
            # The custom costs are out of sight and out of use, so they cannot be at fault.
            self._forget_cost_errors()
            self.cleaned_data["table"] = TABLES[key]
        elif key:
            for score in PRICEABLE:
                self.name_errors(f"cost_{score}", f"The cost of {score}")

            try:
                if prices := self._pasted() or self._typed():
                    self.cleaned_data["table"] = custom_table(prices)
                elif not self.errors:
                    custom_table({})
            except RuleError as error:
                self.refuse(RuleError(str(error), "table") if self.is_pasted else error)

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

        self._forget_cost_errors()

        return read_costs(*self._paste)

    def _forget_cost_errors(self) -> None:
        for name in ("costs", *(f"cost_{score}" for score in PRICEABLE)):
            self.errors.pop(name, None)

    def _typed(self) -> dict[int, int]:
        costs = {} if self.errors else {s: self.cleaned_data[f"cost_{s}"] for s in PRICEABLE}

        return {score: cost for score, cost in costs.items() if cost is not None}


class ChartSection(Section):
    title = "The d6 chart"
    partial = "rules/chart.html"
    is_large = True
    edits = ("reset-chart",)
    faces = FACES

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)

        for bonus in BONUSES:
            for face in FACES:
                field = self.fields[cell_name(bonus, face)] = NumberField(range(3, TOP_SCORE + 1))
                field.widget.attrs["aria-label"] = f"Bonus {signed(bonus)}, d6 shows {face}"

    @classmethod
    def values(cls, rules: HouseRules) -> dict[str, Any]:
        cells = {cell_name(b, face): rules.chart.score(b, face) for b in BONUSES for face in FACES}

        return super().values(rules) | cells

    @classmethod
    def summary(cls, rules: HouseRules) -> str:
        return "the default" if rules.chart == DEFAULT_CHART else "your own"

    @property
    def rows(self) -> list[tuple[int, list[forms.BoundField]]]:
        return [(bonus, [self[cell_name(bonus, face)] for face in FACES]) for bonus in BONUSES]

    def clean(self) -> None:
        for bonus in BONUSES:
            cells = [cell_name(bonus, face) for face in FACES]

            for face, cell in zip(FACES, cells, strict=True):
                self.name_errors(cell, f"The {signed(bonus)} row, on a {face}")

            try:
                if self.errors.keys().isdisjoint(cells):
                    check_row(bonus, tuple(self.cleaned_data[cell] for cell in cells))
            except RuleError as error:
                self.refuse(error)

    def changes(self) -> dict[str, Any]:
        cells = self.cleaned_data

        return super().changes() | {
            "chart": Chart(tuple(tuple(cells[cell_name(b, f)] for f in FACES) for b in BONUSES))
        }
