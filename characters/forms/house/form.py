"""The house-rules form, put together from its sections. It is always bound."""

from collections import ChainMap
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import cast

from django import forms
from django.http import QueryDict

from ...rules.errors import RuleError
from ...rules.house import HouseRules
from ...rules.house.abilities import USUAL, Abilities, Ability, Scale
from ...rules.house.ancestry import Demihumans
from ...rules.house.costs import BUDGET_NAMES, USUAL_BUDGETS
from ...rules.house.games import Game, game_of
from ...rules.house.house_rules import Chance
from ...rules.methods import METHODS, check_new_rules, check_rules, offered, settings_used
from ...rules.methods.base import Setting
from ...rules.words import listing
from . import ancestries
from .data import SECTIONS, RulesData, query_for
from .grids import TableSection
from .section import Section
from .sections import AncestriesSection, DiceSection


@dataclass(frozen=True)
class Problem:
    text: str

    # The id of the control that it is about.
    control: str


class RulesForm:
    def __init__(
        self,
        base: HouseRules,
        sent: QueryDict | None = None,
        prefix: str = "",
        locked: Abilities | None = None,
    ) -> None:
        """`locked` are the abilities of a campaign that has characters."""
        self.first_base, self.data = base, RulesData(base, sent or QueryDict(), prefix)
        self.key, self.edit = self.data.key, self.data.edit
        self.base = self.data.base.with_abilities(self.data.abilities)

        fields, among = self.data.fields, self.data.abilities

        self.sections = {kind: kind(fields, prefix=prefix, among=among) for kind in SECTIONS}
        self.game, self.methods, *self.folded = self.sections.values()
        self.dice = cast(DiceSection, self.sections[DiceSection])
        self.table = cast(TableSection, self.sections[TableSection])

        self.ancestries = ancestries.Ancestries(
            fields,
            prefix=self.key(ancestries.PREFIX),
            form_kwargs={"among": among, "gone": self._unused_columns()},
        )

        if locked and among != locked:
            self._refuse(
                RuleError(
                    f"This campaign has characters, so its abilities stay {listing(locked.names)}.",
                    "abilities",
                )
            )

        # As much as could be read, for the headings. Then all of it, if it could.
        self.so_far = self._from_valid_sections()
        self.typed = (
            self.so_far
            if all(form.is_valid() for form in self._in_use) and self.ancestries.is_valid()
            else None
        )

        # The rules, once `check` has found that they can be played.
        self.rules: HouseRules | None = None

    def check(self) -> None:
        """Ask each method whether it can be played. That may take a moment."""
        if self.typed is None:
            return

        try:
            (check_rules if self.typed.dice == self.first_base.dice else check_new_rules)(
                self.typed
            )
        except RuleError as error:
            self._refuse(error)
        else:
            self.rules = self.typed

    @property
    def chosen_game(self) -> Game:
        return game_of(self.data.base)

    @property
    def headings(self) -> list[tuple[Section, str]]:
        return [
            (s, "needs mending" if self._is_faulty(s) else s.said(self.so_far)) for s in self.folded
        ]

    @cached_property
    def unfolded(self) -> list[Section]:
        return [s for s in self.folded if self._is_faulty(s) or self.edit in s.edits]

    def _is_faulty(self, section: Section) -> bool:
        has_rows = isinstance(section, AncestriesSection)

        return bool(section.errors) or (has_rows and not self.ancestries.is_valid())

    @property
    def scaled_target(self) -> int | None:
        """The target in proportion to the number of abilities, if that has been changed."""
        origin = self.data.base
        scaled = round(origin.target * self.so_far.count / origin.count)

        return (
            scaled if self.so_far.count != origin.count and scaled != self.so_far.target else None
        )

    @property
    def usual_targets(self) -> list[str]:
        key = self.so_far.table.key
        usual = USUAL_BUDGETS.get(key, ()) if self.so_far.count == len(USUAL) else ()

        return [
            f"{n} (“{name}”)" if (name := BUDGET_NAMES.get((key, n))) else str(n) for n in usual
        ]

    @property
    def caution(self) -> str:
        """What is allowed, but will not do what the GM may expect."""
        rules = self.so_far

        if rules.demihumans is Demihumans.NONE or Setting.BONUSES in settings_used(rules):
            return ""

        return "The demihuman option does nothing until bonus-first is ticked as a method."

    @property
    def fields(self) -> list[forms.BoundField]:
        return [field for form in (*self.sections.values(), *self.ancestries) for field in form]

    @property
    def problems(self) -> list[Problem]:
        """Every error that stands in the way, for a summary."""
        fields = [field for form in (*self._in_use, *self.ancestries.kept) for field in form]
        found = [Problem(str(error), field.auto_id) for field in fields for error in field.errors]

        return found + [
            Problem(str(e), self.key("ancestries")) for e in self.ancestries.non_form_errors()
        ]

    @property
    def query(self) -> str:
        rules = self.typed or self.base
        is_rival = self.data.prefix and not rules.game

        return query_for(rules, self.key(), self.first_base if is_rival else None)

    @property
    def _used(self) -> set[str]:
        keys = self.methods.changes()["methods"] if self.methods.is_valid() else self.base.methods
        used: set[str] = {setting for key in keys for setting in METHODS[key].settings}

        if Setting.CLASSIC in used and Chance.ARRAY in self.data.fields.getlist(
            self.key("second_chances")
        ):
            used.add(Setting.ARRAY)

        return used

    @property
    def _in_use(self) -> list[Section]:
        """The sections that count. One that is out of sight keeps its last good value."""
        used = {None, *self._used}

        return [section for section in self.sections.values() if section.needs in used]

    def _unused_columns(self) -> dict[str, Iterable[Ability]]:
        """An ancestry may go on naming a former ability in a column that changes nothing."""
        demihumans = self.data.get("demihumans") if Setting.BONUSES in self._used else ""
        in_use = {
            "caps": demihumans == Demihumans.CAPS,
            "d6_modifiers": demihumans == Demihumans.D6_MODIFIERS,
            "adjustments": self.data.get("adjustments") and Setting.ADJUSTMENTS in self._used,
        }

        return {
            name: [*USUAL, *self.first_base.abilities] for name, used in in_use.items() if not used
        }

    def _from_valid_sections(self) -> HouseRules:
        """Each refusal goes to its section, and the rest are tried again without that one."""
        rows = {"ancestries": self.ancestries.listed} if self.ancestries.is_valid() else {}

        for _ in self.sections:
            try:
                valid = (
                    section.changes() for section in self.sections.values() if section.is_valid()
                )
                rules = replace(self.base, **ChainMap(rows, *valid))
            except RuleError as error:
                self._refuse(error)
                continue

            # The form says so, beside the scales, where a method settles it. "None" is refused.
            forced = next((method.scale for method in offered(rules) if method.scale), None)

            return (
                replace(rules, scale=forced) if forced and rules.scale is not Scale.NONE else rules
            )

        return self.base

    def _refuse(self, error: RuleError) -> None:
        owners = [s for s in self.sections.values() if error.setting in (*s.fields, *s.owns)]

        (owners or [self.methods])[0].refuse(error)
