"""The house-rules form, put together from its sections.

It is always bound: whatever is not sent is filled in from a base set of rules. That is what lets
a name alone create a campaign, and a short address stand for a whole set of rules.
"""

from collections import ChainMap
from dataclasses import replace
from typing import Any, cast

from django.http import QueryDict

from ..rules.errors import RuleError
from ..rules.house import HouseRules
from ..rules.house.ancestry import MAX_ANCESTRIES
from ..rules.house.costs import CUSTOM, TABLES
from ..rules.house.presets import PRESETS
from ..rules.methods import METHODS, check_new_rules, offered
from . import ancestries
from .dice import USE_DICE
from .methods import METHOD_SECTIONS
from .sections import (
    AncestriesSection,
    ChartSection,
    DiceSection,
    MethodsSection,
    PaceSection,
    PlaySection,
    Section,
    TableSection,
    TargetSection,
)

# A browser sends nothing for an empty checkbox. With this field present, silence means "no".
WHOLE_FORM = "whole"
_CHECKBOXES = ("method", "real_dice", "adjustments")

# The name of the buttons that change the form without saving it.
EDIT = "edit"

_SECTIONS: tuple[type[Section], ...] = (
    MethodsSection,
    DiceSection,
    TargetSection,
    TableSection,
    *METHOD_SECTIONS,
    AncestriesSection,
    PaceSection,
    ChartSection,
    PlaySection,
)


def field_values(rules: HouseRules) -> dict[str, list[str]]:
    """What a browser would send for these rules."""
    values = ancestries.BaseAncestries.values(rules)

    for section in _SECTIONS:
        values |= section.values(rules)

    return {name: _as_sent(value) for name, value in values.items()}


def _as_sent(value: Any) -> list[str]:
    if isinstance(value, bool):
        return ["on"] if value else []

    return value if isinstance(value, list) else ["" if value is None else str(value)]


class RulesForm:
    def __init__(self, base: HouseRules, sent: QueryDict | None = None, prefix: str = "") -> None:
        self.base, self.prefix = base, prefix
        self.data = self._filled_in(sent or QueryDict())
        self.edit = self._make_edit()

        self.sections = {kind: kind(self.data, prefix=prefix) for kind in _SECTIONS}
        self.ancestries = ancestries.Ancestries(self.data, prefix=self.key(ancestries.PREFIX))

        self.methods = self.sections[MethodsSection]
        self.dice = cast(DiceSection, self.sections[DiceSection])
        self.target, self.table = self.sections[TargetSection], self.sections[TableSection]
        self.own_sections = [self.sections[kind] for kind in METHOD_SECTIONS]
        self.ancestry_options = self.sections[AncestriesSection]
        self.play = self.sections[PlaySection]
        self.pace, self.chart = self.sections[PaceSection], self.sections[ChartSection]

        self._typed = self._read()

        # The rules, once `check` has found that they can be played.
        self.rules: HouseRules | None = None

    def key(self, name: str = "") -> str:
        return f"{self.prefix}-{name}" if self.prefix else name

    def check(self) -> None:
        """Ask each method whether it can be played. That may take a moment."""
        if self._typed is None:
            return

        try:
            check_new_rules(self._typed)
        except RuleError as error:
            self._refuse(error)
        else:
            self.rules = self._typed

    @property
    def is_preset(self) -> bool:
        return any(self._typed == preset.rules for preset in PRESETS.values())

    @property
    def problems(self) -> list[str]:
        """Every error that stands in the way, for a summary."""
        forms = [*self._in_use, *self.ancestries.kept]
        found = [error for form in forms for errors in form.errors.values() for error in errors]

        return list(dict.fromkeys(map(str, [*found, *self.ancestries.non_form_errors()])))

    @property
    def query(self) -> str:
        """The shortest query from which the odds page gets these rules."""
        query = QueryDict(mutable=True)
        base = field_values(self.base if self.prefix else HouseRules())

        for name, values in field_values(self.rules or self.base).items():
            unused_cost = name.startswith("cost_") and self.data[self.key("table")] != CUSTOM

            if values != base.get(name) and not unused_cost:
                query.setlist(self.key(name), values)

        return query.urlencode()

    def _filled_in(self, sent: QueryDict) -> QueryDict:
        data = sent.copy()

        for name, values in field_values(self.base).items():
            answered = self.key(name) in sent or (WHOLE_FORM in sent and name in _CHECKBOXES)

            if values and not answered:
                data.setlist(self.key(name), values)

        return data

    def _make_edit(self) -> str:
        """Do what a button other than Save asked for, and say which it was."""
        if dice := self.data.get(self.key(USE_DICE)):
            self.data[self.key("dice")] = dice
            return USE_DICE

        edit = str(self.data.get(self.key(EDIT), ""))
        values: dict[str, Any] = {}

        if edit == "reset-chart":
            values = ChartSection.values(HouseRules())
        elif edit == "edit-table" and (table := TABLES.get(str(self.data[self.key("table")]))):
            values = {"table": CUSTOM, **TableSection.cells(table)}
        elif edit == "add-ancestry":
            rows = ancestries.Ancestries(self.data, prefix=self.key(ancestries.PREFIX))
            count = min(rows.total_form_count() + 1, MAX_ANCESTRIES)
            values = {f"{ancestries.PREFIX}-TOTAL_FORMS": count}

        for name, value in values.items():
            self.data.setlist(self.key(name), _as_sent(value))

        return edit

    @property
    def _in_use(self) -> list[Section]:
        """The sections that count. One that is out of sight keeps its last good value."""
        keys = self.methods.changes()["methods"] if self.methods.is_valid() else self.base.methods
        used = {None, *(setting for key in keys for setting in METHODS[key].settings)}

        return [section for section in self.sections.values() if section.needs in used]

    def _read(self) -> HouseRules | None:
        rules = self._from_valid_sections()

        if not (rules and self.ancestries.is_valid() and all(s.is_valid() for s in self._in_use)):
            return None

        # The form says beside the methods that one of them settles the scale.
        scale = next((method.scale for method in offered(rules) if method.scale), rules.scale)

        return replace(rules, scale=scale, ancestries=self.ancestries.listed)

    def _from_valid_sections(self) -> HouseRules | None:
        """Each refusal goes to its section, and the rest are tried again without that one."""
        for _ in self.sections:
            valid = [section for section in self.sections.values() if section.is_valid()]

            try:
                return replace(self.base, **ChainMap(*(section.changes() for section in valid)))
            except RuleError as error:
                self._refuse(error)

        return None

    def _refuse(self, error: RuleError) -> None:
        owners = [s for s in self.sections.values() if error.setting in (*s.fields, *s.owns)]

        (owners or [self.methods])[0].refuse(error)
