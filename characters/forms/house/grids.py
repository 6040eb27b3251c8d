"""The sections that are grids of numbers: the cost table and the d6 chart."""

import re
from collections.abc import Callable
from typing import Any

from django import forms

from ...reading.costs import read_costs
from ...rules.errors import RuleError, require_within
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
from ..fields import ChoiceField, NumberField, as_key
from .section import Section
from .sections import REDRAWS

TABLE_CHOICES = [(key, table.name) for key, table in TABLES.items()]

# 5e's two tables differ only in how far they reach, and so in which rolls are kept.
SCORE_RANGES = {
    "5e": "8 to 15, as point buy allows",
    "5e-expanded": "3 to 18, as the dice fall",
}


def _paste_in(text_of: Callable[[str], str]) -> tuple[str, int | None] | None:
    """The field that holds a whole table and, if it is a score's box, that score."""
    if text_of("costs").strip():
        return "costs", None

    for score in PRICEABLE:
        if len(re.findall(r"\d+", text_of(f"cost_{score}"))) > 2:
            return f"cost_{score}", score

    return None


def _read_paste(text: str, first_score: int | None) -> dict[int, int]:
    prices = read_costs(text, first_score)

    for score in prices:
        require_within(score, PRICEABLE, "A score in a cost table")

    return prices


class TableSection(Section):
    title = "Costs"
    partial = "rules/table.html"
    placed = ("table", "costs")
    is_large = True
    edits = ("edit-table", "fill-boxes")
    needs = Setting.TABLE

    table = ChoiceField(
        label="What each score costs",
        choices=[*TABLE_CHOICES, (CUSTOM, "Your own")],
        widget=forms.Select(REDRAWS),
    )
    costs = forms.CharField(
        label="Or paste a table",
        help_text="Paste scores and their costs, in two columns or two rows.",
        widget=forms.Textarea({"rows": 2, **REDRAWS}),
        required=False,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)

        for score in PRICEABLE:
            field = NumberField(COSTS, label=str(score), required=False)
            field.widget.attrs.update(REDRAWS)
            self.fields[f"cost_{score}"] = field

    @classmethod
    def values(cls, rules: HouseRules) -> dict[str, Any]:
        return super().values(rules) | {"table": rules.table.key, **cls.cells(rules.table)}

    @classmethod
    def summary(cls, rules: HouseRules) -> str:
        return rules.table.name

    @staticmethod
    def cells(table: CostTable) -> dict[str, Any]:
        return {f"cost_{score}": table.prices.get(score) for score in PRICEABLE}

    @staticmethod
    def filled_by_paste(text_of: Callable[[str], str]) -> dict[str, Any]:
        """A pasted table moves into the boxes. One that cannot be read stays, to be refused."""
        if as_key(text_of("table")) != CUSTOM or not (paste := _paste_in(text_of)):
            return {}

        name, first_score = paste

        try:
            prices = _read_paste(text_of(name), first_score)
        except RuleError:
            return {}

        return {"costs": "", **{f"cost_{score}": prices.get(score) for score in PRICEABLE}}

    @property
    def score_ranges(self) -> dict[str, str]:
        return SCORE_RANGES if self["table"].data in SCORE_RANGES else {}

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
        elif key and (paste := _paste_in(self._text_of)):
            self._refuse_paste(*paste)
        elif key:
            self._read_boxes()

    def _text_of(self, name: str) -> str:
        return str(self[name].data or "")

    def _refuse_paste(self, name: str, first_score: int | None) -> None:
        self._forget_cost_errors()

        try:
            _read_paste(self._text_of(name), first_score)
        except RuleError as error:
            self.add_error(name, str(error))

    def _read_boxes(self) -> None:
        for score in PRICEABLE:
            self.name_errors(f"cost_{score}", f"The cost of {score}")

        if self.errors:
            return

        costs = {score: self.cleaned_data[f"cost_{score}"] for score in PRICEABLE}
        prices = {score: cost for score, cost in costs.items() if cost is not None}

        try:
            self.cleaned_data["table"] = custom_table(prices)
        except RuleError as error:
            # A fault of no one cell stands below them all, and not up by the list of tables.
            is_cell = error.setting in self.fields and error.setting != "table"
            self.add_error(error.setting if is_cell else "costs", str(error))

    def _forget_cost_errors(self) -> None:
        for name in ("costs", *(f"cost_{score}" for score in PRICEABLE)):
            self.errors.pop(name, None)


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
