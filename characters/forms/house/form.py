"""The house-rules form, put together from its sections. It is always bound."""

from collections import ChainMap
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import cast

from django import forms
from django.http import QueryDict

from ...rules.errors import RuleError
from ...rules.house import HouseRules
from ...rules.house.abilities import USUAL, Abilities, Ability
from ...rules.house.ancestry import Demihumans
from ...rules.house.costs import BUDGET_NAMES, USUAL_BUDGETS
from ...rules.house.games import Game, game_of
from ...rules.methods import METHODS, check_new_rules, check_rules, offered, settings_used
from ...rules.methods.base import Setting
from ...rules.words import listing
from . import ancestries
from .data import RulesData
from .grids import TableSection
from .section import Section
from .sections import AncestriesSection, DiceSection
from .values import SECTIONS, query_for


@dataclass(frozen=True)
class Problem:
    text: str

    # The id of the control that it is about.
    control: str


@dataclass(frozen=True)
class Fold:
    """A section as the page shows it, under a heading that opens."""

    section: Section
    summary: str
    is_open: bool
    # The values of a section that is not drawn. It is empty for one that is.
    carried: str
    # It is hidden unless a ticked method uses this.
    needs: Setting | None


class RulesForm:
    def __init__(
        self,
        base: HouseRules,
        sent: QueryDict | None = None,
        prefix: str = "",
        locked: Abilities | None = None,
        is_preview: bool = False,
    ) -> None:
        """`locked` are the abilities of a campaign that has characters.

        A preview updates the figures of a form that is already on a page, and draws no inputs.
        """
        self.first_base, self.data = base, RulesData(base, sent or QueryDict(), prefix)
        self.key, self.edit = self.data.key, self.data.edit
        self.is_preview = is_preview

        fields, abilities = self.data.fields, self.data.abilities
        self.base = self.data.base.with_abilities(abilities)
        self.sections = {
            kind: kind(fields, prefix=prefix, abilities=abilities) for kind in SECTIONS
        }
        self.game, self.methods, *others = self.sections.values()
        self.in_front = [section for section in others if section.is_in_front]
        self.folded = [section for section in others if not section.is_in_front]
        self.dice = cast(DiceSection, self.sections[DiceSection])
        self.table = cast(TableSection, self.sections[TableSection])
        self.ancestries = ancestries.Ancestries(
            fields,
            prefix=self.key(ancestries.PREFIX),
            form_kwargs={"abilities": abilities, "gone": self._unused_columns()},
        )

        if locked and abilities != locked:
            names = listing(locked.names)
            message = f"This campaign has characters, so its abilities stay {names}."
            self._refuse(RuleError(message, "abilities"))

        # `so_far` has every section that could be read, and `typed` is set only if all could.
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

        check = check_rules if self.typed.dice == self.first_base.dice else check_new_rules
        try:
            check(self.typed)
        except RuleError as error:
            self._refuse(error)
        else:
            self.rules = self.typed

    @property
    def chosen_game(self) -> Game:
        return game_of(self.data.base)

    @property
    def folds(self) -> list[Fold]:
        return [
            Fold(
                section,
                "something to fix" if self._is_faulty(section) else section.summary(self.so_far),
                self._is_open(section),
                "" if self._is_drawn(section) else self.data.carry([type(section)]),
                self._needs(section),
            )
            for section in self.folded
        ]

    @property
    def is_wanted(self) -> bool:
        """Whether to draw the form on a page where all of it is folded away."""
        return self.data.had_input("game") or (not self.is_preview and self.is_open)

    @property
    def is_open(self) -> bool:
        return bool(self.edit) or self.rules is None

    @property
    def carried(self) -> str:
        return self.data.carry(SECTIONS)

    @property
    def has_table(self) -> bool:
        return self._is_drawn(self.table)

    @property
    def has_ancestries(self) -> bool:
        return self._is_drawn(self.sections[AncestriesSection])

    def _needs(self, section: Section) -> Setting | None:
        """Classic rolls are priced only for their odds, and only in a game that has points."""
        if section is self.table and not self.chosen_game.counts_points:
            return Setting.TARGET

        return section.needs

    def _is_open(self, section: Section) -> bool:
        return self._is_faulty(section) or self.edit in (*section.edits, f"open-{section.slug()}")

    def _is_drawn(self, section: Section) -> bool:
        """A large section is drawn when it is opened, and stays drawn from then on."""
        # An unticked box sends nothing, so the ancestries are known by their rows.
        names = [*section.fields, *self.data.names_in(type(section))]
        if not section.is_large or any(map(self.data.had_input, names)):
            return True

        return not self.is_preview and self._is_open(section)

    def _is_faulty(self, section: Section) -> bool:
        has_rows = isinstance(section, AncestriesSection)

        return bool(section.errors) or (has_rows and not self.ancestries.is_valid())

    @property
    def scaled_target(self) -> int | None:
        """The target in proportion to the number of abilities, if that has been changed."""
        count = self.so_far.count

        return None if count == self.data.base.count else self.data.target_for(count)

    @property
    def usual_targets(self) -> list[str]:
        key = self.so_far.table.key
        is_usual = self.so_far.count == len(USUAL) and self.chosen_game.counts_points
        usual = USUAL_BUDGETS.get(key, ()) if is_usual else ()

        return [
            f"{n} (“{name}”)" if (name := BUDGET_NAMES.get((key, n))) else str(n) for n in usual
        ]

    @property
    def with_own_dice(self) -> list[str]:
        """The abilities that the campaign's dice are not rolled for."""
        rules = self.so_far
        own = rules.ability_dice.by_key if Setting.CLASSIC in settings_used(rules) else {}

        return [ability.label for ability in rules.abilities if ability.key in own]

    @property
    def caution(self) -> str:
        """What is allowed, but will not do what the GM may expect."""
        rules = self.so_far

        if rules.demihumans is Demihumans.NONE or Setting.BONUSES in settings_used(rules):
            return ""

        return "Demihumans roll like everyone else until bonus-first is ticked."

    @property
    def fields(self) -> list[forms.BoundField]:
        """Those that are drawn."""
        sections = filter(self._is_drawn, self.sections.values())
        rows = self.ancestries if self.has_ancestries else []

        return [field for form in (*sections, *rows) for field in form]

    @property
    def problems(self) -> list[Problem]:
        """Every error that stands in the way, for a summary."""
        ancestry_section = self.sections[AncestriesSection]
        parts = [(section, section) for section in self._in_use]
        parts += [(ancestry_section, row) for row in self.ancestries.kept]

        found = []
        for section, form in parts:
            for name in [name for name in form.fields if name in form.errors]:
                is_drawn = self._is_drawn(section)
                control = form[name].auto_id if is_drawn else self.key(section.slug())
                found += [Problem(str(error), control) for error in form.errors[name]]

        fold = self.key(ancestry_section.slug())

        return found + [Problem(str(error), fold) for error in self.ancestries.non_form_errors()]

    @property
    def query(self) -> str:
        rules = self.typed or self.base
        is_rival = self.data.prefix and not rules.game

        return query_for(rules, self.key(), self.first_base if is_rival else None)

    @property
    def _in_use(self) -> list[Section]:
        """The sections that count. One that is out of sight keeps its last good value."""
        used = {None, *settings_used(self.so_far)}

        return [section for section in self.sections.values() if self._needs(section) in used]

    def _unused_columns(self) -> dict[str, Iterable[Ability]]:
        """An ancestry may go on naming a former ability in a column that changes nothing."""
        keys = self.methods.changes()["methods"] if self.methods.is_valid() else self.base.methods
        settings = {setting for key in keys for setting in METHODS[key].settings}
        demihumans = self.data.get("demihumans") if Setting.BONUSES in settings else ""
        in_use = {
            "caps": demihumans == Demihumans.CAPS,
            "d6_modifiers": demihumans == Demihumans.D6_MODIFIERS,
            "adjustments": self.data.get("adjustments") and Setting.ADJUSTMENTS in settings,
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

            # A method that needs one scale overrides the GM's choice, as the form warns. Having no
            # modifiers at all is left as it is, for `check` to refuse.
            forced = next((method.scale for method in offered(rules) if method.scale), None)

            return replace(rules, scale=forced) if forced and rules.scale.has_modifiers else rules

        return self.base

    def _refuse(self, error: RuleError) -> None:
        # The methods' only quarrel with a list of ancestries is over its minimums.
        if error.setting == "ancestries" and (row := self.ancestries.first_with_minimums):
            row.add_error("minimums", str(error))
            return

        owners = [s for s in self.sections.values() if error.setting in (*s.fields, *s.owns)]

        (owners or [self.methods])[0].refuse(error)
